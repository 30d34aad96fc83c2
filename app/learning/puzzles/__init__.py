"""The puzzles, as data."""
