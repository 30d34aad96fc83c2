"""How well a person chooses, game after game."""
