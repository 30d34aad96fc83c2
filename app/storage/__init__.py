"""The database, and the bell between processes."""
