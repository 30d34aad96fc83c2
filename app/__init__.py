"""The Tablée server."""
