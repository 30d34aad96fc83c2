"""Loufok, compiled."""
