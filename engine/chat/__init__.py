"""What a message can hold besides free text."""
