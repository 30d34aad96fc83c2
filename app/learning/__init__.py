"""Lessons, puzzles, the rules pages, and how well a person chooses."""
