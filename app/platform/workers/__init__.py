"""Worker processes, shared fairly between those who ask."""
