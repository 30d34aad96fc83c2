"""Circles: the lasting place of a family or a club."""
