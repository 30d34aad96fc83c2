"""What the operator's tools need from storage."""

from collections.abc import Awaitable, Collection
from typing import NamedTuple, Protocol


class Report(NamedTuple):
    id: str
    room: str | None
    at: int
    person: str | None
    name: str | None
    quote: str | None
    """The message that its reporter chose to send."""
    note: str
    tournament: str | None = None
    """In place of a room."""
    profile: str | None = None
    """Whose words the note is."""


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


class AdminStore(Protocol):
    def rooms(
        self, prefix: str, listed: bool, limit: int | None, /
    ) -> Awaitable[list[RoomRow]]: ...

    def tournaments(self, prefix: str, /) -> Awaitable[list[str]]:
        """Two at most."""

    def judge(self, room: str, verdict: bool, /) -> Awaitable[None]: ...

    def delete_room(self, room: str, /) -> Awaitable[None]: ...

    def add_report(self, report: Report, most: int, /) -> Awaitable[bool]: ...

    def reports(self) -> Awaitable[list[Report]]: ...

    def dismiss(self, report: str, /) -> Awaitable[bool]: ...

    def block(self, keys: Collection[str], expires: int, /) -> Awaitable[None]: ...

    def blocks(self, now: int, /) -> Awaitable[dict[str, int]]: ...

    def note(self, at: int, act: str, room: str | None, detail: str, /) -> Awaitable[None]: ...

    def acts(self, after: int, limit: int, /) -> Awaitable[list[Act]]:
        """The latest first."""

    def add_key(self, key: str, expires: int, /) -> Awaitable[None]: ...

    def use_key(self, key: str, now: int, /) -> Awaitable[bool]: ...

    def has_key(self, key: str, now: int, /) -> Awaitable[bool]: ...

    def count_day(self, now: int, /) -> Awaitable[list[Day]]:
        """Bring today's and yesterday's figures up to date, and give the latest 90 days."""

    def address(self) -> Awaitable[str]:
        """Where a server last listened, as its own machine would say it."""

    def totals(self) -> Awaitable[dict[str, int]]: ...

    def tidy(self, now: int, before: int, /) -> Awaitable[None]: ...
