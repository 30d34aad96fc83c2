"""Short codes, and where a pasted link leads."""
