"""A package for each game."""
