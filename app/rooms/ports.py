"""What rooms need from the outside. `app.storage` provides it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from app.durations import MINUTE
from app.rooms.model.notices import Notice
from app.rooms.model.outcomes import Outcome
from app.rooms.model.room import Person

REMEMBERED = 10 * MINUTE
"""How long an `Idempotency-Key` counts."""


class Card(NamedTuple):
    """What must be known of a room without loading it."""

    started: bool
    listed: bool
    due: int | None
    """When the server must next act in it, in play time."""
    running: bool
    awaited: str | None
    """The person for whom it waits, if they may not know."""


class Arrival(NamedTuple):
    """A browser that now opens a person. It gets a profile if it has none."""

    browser: str
    label: str
    how: Literal["owner", "guest", "link", "profile"] = "link"
    """The person is its profile's from now on, or a guest with a profile of their own. Or else
    they stay whose they were: it opens them by a private link, or through its profile."""


class Letter(NamedTuple):
    """A notice for the outbox."""

    notice: Notice
    keys: tuple[str, ...]
    """Its person's credentials, which tell the browsers that may be sent it."""
    due: int
    by_mail: bool


class Admission(NamedTuple):
    """What came of a request with an `Idempotency-Key`."""

    request: str
    room: str
    person: str
    key: str
    """Of the token that it was given."""
    expires: int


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
    card: Card | None = None
    snapshot: str | None = None
    arrival: Arrival | None = None
    seating: tuple[str, int] | None = None
    """A tournament, and the version that it must still have. A person is its entrant."""
    lister: str | None = None
    """The address that has just listed this room."""
    renamed: Person | None = None
    """This person, if their name has changed."""
    vanishes: bool = False
    """This person belongs to no profile any more."""
    outcome: Outcome | None = None
    letters: Sequence[Letter] = ()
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


class Logs(Protocol):
    def append(self, write: Write, /) -> Awaitable[None]:
        """Done once committed. One at a time for each room. Raises `ConflictError`."""

    def load(self, room: str, messages: int, /) -> Awaitable[Stored]: ...

    def entries(self, room: str, after: int, upto: int | None, /) -> Awaitable[list[str]]: ...

    def messages(
        self, room: str, upto: dict[str, int], limit: int, /
    ) -> Awaitable[list[list[str]]]:
        """The latest entries of each channel, up to a `seq`."""

    def admission(self, request: str, now: int, /) -> Awaitable[Admission | None]: ...

    def has(self, room: str, person: str, command_id: str, /) -> Awaitable[bool]: ...


class Directory(Protocol):
    def listed(self, visited_since: int, approved: bool, limit: int, /) -> Awaitable[list[str]]: ...

    def of_device(self, key: str, limit: int, /) -> Awaitable[list[tuple[str, str | None]]]:
        """A browser's rooms, those that wait first, then its profile's people in each."""

    def owned(self, room: str, browser: str, /) -> Awaitable[list[str]]:
        """The people of a room that belong to a browser's profile."""

    def note_awaited(self, awaited: dict[str, str], /) -> Awaitable[None]: ...

    def due(self, now: int, limit: int, /) -> Awaitable[list[str]]: ...

    def visit(self, rooms: Collection[str], now: int, /) -> Awaitable[None]: ...

    def retire(
        self, started: bool, visited_before: int, seen_after: int, now: int, /
    ) -> Awaitable[list[str]]:
        """Take one small step with the rooms that nobody visits, and give those that it touched.

        A room is deleted, or only loses its chat if it has a game in the history of a profile that
        has been `seen_after` a time.
        """

    def compact(self) -> Awaitable[None]:
        """Give deleted pages back to the disk, and leave none of them in a journal."""

    def forget_expired(self, now: int, /) -> Awaitable[int]: ...

    def analysis(self, room: str, number: int, /) -> Awaitable[str | None]: ...

    def keep_analysis(self, room: str, number: int, body: str, /) -> Awaitable[None]: ...


class Processes(Protocol):
    def lost(self) -> Awaitable[int]:
        """The total of all outages."""

    def beat(self, now: int, outage: int, rest: int, /) -> Awaitable[int]:
        """Say that a server is up, and may be silent for `rest`. Gives the total of all outages.

        A gap that is `outage` longer than the last promise was one.
        """

    def announce(self, process: str, now: int, rooms: dict[str, str | None], /) -> Awaitable[bool]:
        """Say that a process is alive, and who is connected to it. False if it was forgotten."""

    def news(
        self, process: str, rooms: Collection[str], alive_since: int, /
    ) -> Awaitable[dict[str, News]]: ...

    def forget(self, process: str | None, seen_before: int, /) -> Awaitable[None]: ...


class Store(NamedTuple):
    """Any call can raise `UnavailableError`."""

    logs: Logs
    directory: Directory
    processes: Processes
    shared: bool
    """Other processes may be serving the same rooms."""


class Wakeups(Protocol):
    """Tells the other processes to look at a room now. It may lose anything."""

    def send(self, room: str, seq: int) -> None:
        """A `seq` of 0 says that the room's attendance has changed."""

    def follow(self, room: str, wanted: bool) -> None:
        """A process hears only of the rooms that it follows."""

    async def run(self, hear: Callable[[str, int], None]) -> None: ...
