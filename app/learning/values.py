"""What accuracy needs from storage, and the shapes of what it shows."""

from typing import NamedTuple

from app.platform.wire import Wire


class Accuracy(Wire, kw_only=True):
    """Over the latest games of one kind."""

    points: list[tuple[int, int, int]]
    """For each game: its time, how many choices were as good as the best, and of how many."""
    mistakes: dict[str, int]
    """How many there were of each kind, the most frequent first."""


class Improvement(Wire, kw_only=True):
    games: dict[str, Accuracy]
    pending: int = 0
    """Of the latest games, how many are still to be analysed."""


class Review(NamedTuple):
    """One person's own choices in one game."""

    decisions: int
    best: int
    mistakes: dict[str, int]
