"""The values that pass between a tournament and its storage."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple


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
    also: Callable[[Any], object] | None = None
    """SQL to commit with it, given the connection."""
