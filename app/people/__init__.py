"""Who someone is: one identity for each human, and all that hangs from it."""
