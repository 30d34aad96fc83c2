"""Lessons, exercises and the analysis of a game, for every game."""
