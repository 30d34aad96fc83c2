"""A finished game as a picture, which messengers show with its link."""
