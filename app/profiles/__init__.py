"""A person across rooms: their browsers, their history and their ratings."""
