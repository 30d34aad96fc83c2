"""The database: its connections, its threads, and what all tables share."""
