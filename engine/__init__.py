"""Rules and bots for Tablée's games: pure Python, with no I/O, clock or global randomness."""
