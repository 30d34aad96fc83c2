"""What every command is made of."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar

from msgspec import Meta, Struct

from app.rooms.model.attendance import Attendance
from app.rooms.model.chat import Message
from app.rooms.model.room import Room
from engine.bots.situation import LEVELS
from engine.game import Draw, Json

Nonce = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,64}(?![\s\S])")]
if TYPE_CHECKING:
    Level = str
else:
    Level = Literal[LEVELS]
MIN_CLOCK = 5
MAX_CLOCK = 7 * 24 * 3600

SERVER = ""
"""Stands for the sender of a command that no person sent."""


class CheckContext(NamedTuple):
    """What a check may know besides the room. A replay has none of it."""

    attendance: Attendance
    now: int
    key: str | None = None
    """The credential that the sender used."""


class ApplyContext(Protocol):
    """Time and chance for one entry: fresh when it is played, from the log when it is replayed."""

    seq: int
    now: int
    version: int
    """Of the entry. An older one is applied as its release applied it."""
    checked: bool
    """The command has just passed its `check`. One from a log may be damaged."""

    def draws(self, room: Room) -> Draw:
        """The next draws of the game in `room`."""

    def secret(self) -> str:
        """The secret of a new game."""


class Effect(NamedTuple):
    room: Room
    events: Sequence[Json] = ()


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """The log stores commands, so every later release must apply them with the same result.

    Put whatever may change between releases, or depends on who is connected, in `check`.
    """

    id: str | None = None

    personal: ClassVar[bool] = False
    """It holds text that its sender may want erased."""
    scrubs: ClassVar[bool] = False
    """The commit that stores it makes its sender's earlier entries `anonymous`."""

    @property
    def rewrites_chat(self) -> bool:
        """It changes which of the earlier messages are shown."""
        return False

    def check(self, room: Room, by: str, context: CheckContext) -> "Command":
        """Refuse, or return the command to apply and to store, in its cleanest form."""
        return self

    def says(self, room: Room, by: str) -> Message | None:
        """The line that the checked command adds to the chat."""
        return None

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        """Never refuses."""
        return Effect(room)

    def stored(self) -> Self:
        """The command less what its entry's message already holds."""
        return self

    def anonymous(self) -> Self:
        """The same command without its sender's name or words."""
        return self


SENDABLE: list[type[Command]] = []
_Kind = TypeVar("_Kind", bound=type[Command])


def sendable(kind: _Kind) -> _Kind:
    """A socket may send this command. Any other, its subclasses too, is the server's alone."""
    SENDABLE.append(kind)
    return kind
