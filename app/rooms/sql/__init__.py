"""How rooms are stored."""
