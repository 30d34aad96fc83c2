"""Rooms: their pure model, what each viewer is shown, and the machinery that keeps them live."""
