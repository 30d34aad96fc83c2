"""The database, and the wake-ups between processes."""
