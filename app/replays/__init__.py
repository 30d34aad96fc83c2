"""A finished game's record, replay and analysis."""
