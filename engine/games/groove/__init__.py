"""Groove: a dice race for two or four, with captures, bombs and alliances."""
