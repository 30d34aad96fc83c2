"""A finished game's record: reading it, its draws, its alliances and its result."""
