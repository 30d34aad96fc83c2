"""Loufok: a race of cards and dice for two."""
