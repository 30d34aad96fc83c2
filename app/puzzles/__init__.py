"""The puzzles that ship with Tablée. `python -m training.puzzles` writes their files."""
