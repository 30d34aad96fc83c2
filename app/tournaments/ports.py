"""What tournaments and short codes need from storage."""

from collections.abc import Awaitable, Collection
from typing import NamedTuple, Protocol


class Owner(NamedTuple):
    """Whose profile an entrant, or the organiser, belongs to from now on."""

    entrant: str
    profile: str | None
    """None for someone who is erased."""
    rooms: Collection[str] = ()
    """Their tables, which follow."""


class Saving(NamedTuple):
    id: str
    version: int
    """The one that was read, or 0 for a new tournament."""
    body: str
    now: int
    due: int | None
    """When it must next be looked at, in play time."""
    owner: Owner | None = None
    following: tuple[str, str] | None = None
    """The id and body of the season's next edition, which is made with it and has its people."""


class TournamentStore(Protocol):
    def load(self, tournament: str, /) -> Awaitable[tuple[int, str] | None]:
        """Its version and its body."""

    def save(self, saving: Saving, /) -> Awaitable[bool]:
        """False if it has changed since it was read."""

    def versions(self, tournaments: Collection[str], /) -> Awaitable[dict[str, int]]: ...

    def due(self, now: int, /) -> Awaitable[list[str]]: ...

    def finished(self, rooms: Collection[str], /) -> Awaitable[set[str]]:
        """Those of these rooms that have a result, or have been deleted."""

    def owned(self, tournament: str, browser: str, /) -> Awaitable[list[str]]:
        """The people of a tournament that a browser's profile owns."""

    def of_profile(self, profile: str, /) -> Awaitable[list[tuple[str, str]]]:
        """Each tournament with a person of this profile, the latest first."""

    def delete(self, tournament: str, /) -> Awaitable[bool]: ...

    def forget_unchanged(self, since: int, /) -> Awaitable[int]: ...


class Codes(Protocol):
    def code_for(self, path: str, now: int, expires: int, /) -> Awaitable[str]:
        """A page's code, which is made if it has none, and lasts until `expires`."""

    def path_of(self, code: str, now: int, /) -> Awaitable[str | None]: ...

    def forget_expired(self, now: int, /) -> Awaitable[int]: ...
