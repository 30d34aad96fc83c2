"""What accuracy needs from storage, and the shapes of what it shows."""

from collections.abc import Awaitable
from typing import NamedTuple, Protocol

from app.rooms.views.wire import Wire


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


class ProgressStore(Protocol):
    def unreviewed(
        self, profile: str | None, ended_by: int, limit: int, /
    ) -> Awaitable[list[tuple[str, int]]]:
        """The room and number of games that one profile, or any, waits for. The latest first."""

    def keep(self, room: str, number: int, reviews: dict[str, Review], /) -> Awaitable[None]:
        """By seat. A seat that is left out made no choice."""

    def accuracy(self, profile: str, /) -> Awaitable[dict[str, Accuracy]]: ...
