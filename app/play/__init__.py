"""Rooms, seats, alliances, chat, clocks and views. No web framework and no database."""
