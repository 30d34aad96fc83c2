"""The values that pass between a room in memory and its storage."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from app.platform.durations import MINUTE

REMEMBERED = 10 * MINUTE
"""How long an `Idempotency-Key` counts."""


class DirectoryRow(NamedTuple):
    """What must be known of a room without loading it."""

    started: bool
    listed: bool
    due: int | None
    """When the server must next act in it, in play time."""
    running: bool
    awaited: str | None
    """The person for whom it waits, if they may not know."""
    waiting: bool
    pool: str | None
    """Of those who ask to play, which it would seat."""


class Listed(NamedTuple):
    room: str
    attended: int | None
    """When one of its people was last known to be there, in play time. A slow room has none."""
    approved: bool | None


class Unrecorded(NamedTuple):
    """What the directory may lack of a live room that was listed before it noted attendance."""

    room: str
    seq: int
    waiting: bool
    pool: str | None


class Arrival(NamedTuple):
    """A browser that now opens a person. It gets a profile if it has none."""

    browser: str
    label: str
    how: Literal["owner", "guest", "link", "profile"] = "link"
    """The person is its profile's from now on, or a guest with a profile of their own. Or else
    they stay whose they were: it opens them by a private link, or through its profile."""


class Admission(NamedTuple):
    """What came of a request with an `Idempotency-Key`."""

    request: str
    room: str
    person: str
    key: str
    """Of the token that it was given."""
    expires: int


Also = Callable[[Any], object]
"""SQL to commit with an entry, given the connection. It may raise `OvertakenError`."""


class Write(Struct, frozen=True, kw_only=True):
    """One entry, and all that must be committed with it."""

    room: str
    seq: int
    person: str
    command_id: str | None
    channel: str | None
    personal: bool
    body: str
    at: int
    row: DirectoryRow | None = None
    snapshot: str | None = None
    arrival: Arrival | None = None
    lister: str | None = None
    """The address that has just listed this room."""
    vanishes: bool = False
    """This person belongs to no profile any more."""
    also: Sequence[Also] = ()
    """What other features store with it."""
    admission: Admission | None = None
    scrub: Callable[[str], tuple[str, str | None]] | None = None
    """Rewrites each earlier personal entry of this person, and gives its channel."""


class Stored(NamedTuple):
    snapshot: str | None
    messages: list[str]
    """The latest entries of each chat channel, up to the snapshot."""
    tail: list[str]
    """The entries after the snapshot."""


class News(NamedTuple):
    seq: int
    presence: dict[str, str]
    """By process, for the other processes that are alive."""


class Wakeups(Protocol):
    """Tells the other processes to look at a room now. It may lose anything."""

    def send(self, room: str, seq: int) -> None:
        """A `seq` of 0 says that the room's attendance has changed."""

    def follow(self, room: str, wanted: bool) -> None:
        """A process hears only of the rooms that it follows."""

    async def run(self, hear: Callable[[str, int], None]) -> None: ...
