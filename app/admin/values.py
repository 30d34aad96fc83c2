"""The rows that the operator's tools read and write."""

from typing import NamedTuple


class Report(NamedTuple):
    id: str
    room: str | None
    at: int
    person: str | None
    name: str | None
    quote: str | None
    """The message that its reporter chose to send."""
    note: str
    place: str | None = None
    """Where it is not a room."""
    profile: str | None = None
    """Whose words the note is."""
    circle: str | None = None


class Act(NamedTuple):
    """One line of the operator's log. Running servers follow it."""

    id: int
    at: int
    act: str
    room: str | None
    detail: str


class Day(NamedTuple):
    day: int
    """Since 1970, in UTC."""
    games: int
    players: int
    bytes: int


class RoomRow(NamedTuple):
    room: str
    visited: int
    listed: bool
    verdict: bool | None
    """The operator has approved its listing, or forbidden it."""
