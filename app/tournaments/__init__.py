"""Tournaments: rounds of rooms, with pairings and standings."""
