"""Templates, and the files that pages load."""
