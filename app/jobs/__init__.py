"""Slow work, done in worker processes."""
