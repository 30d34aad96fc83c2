"""Groove, compiled."""
