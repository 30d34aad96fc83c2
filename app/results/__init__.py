"""What is kept of finished games: histories and ratings."""
