"""The named parts of a `Room`. Snapshots hold them: add fields with defaults, and rename none."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from app.rooms.model.verdict import Unrated
from engine.alliances import Diplomacy
from engine.chat.deals.meaning import Meaning, Pledge
from engine.game import Json, State

if TYPE_CHECKING:
    GameState = State | None
else:
    GameState = Any  # A snapshot holds the game's own dump here, which msgspec must let through.

Pair = tuple[str, str]
Pace = Literal["live", "slow"]
Speed = Literal["slow", "normal", "fast"]
SLOW_CLOCK = 3600
"""Seconds. A room with this clock or a longer one is slow, unless its host says otherwise."""


class Dice(Struct, frozen=True, omit_defaults=True):
    """What settles a game's draws."""

    secret: str = ""
    nonces: dict[str, str] = {}


class Timer(Struct, frozen=True, omit_defaults=True):
    """How long the table has waited. Times are in play time (see `Clock`)."""

    acted: int = 0
    """The latest action, or the game's end."""
    began: int = 0
    """When the actor's allowance began."""
    ply: int = 0
    """The ply at which the actor got the hand."""
    expired: bool = False
    """The allowance ran out, and a stand-in is finishing the turn."""
    misses: int = 0
    """Timeouts since a person last acted."""
    paused: bool = False
    undos: int = 0
    """In this turn."""
    covered: bool = False
    """A bot has played in this turn in place of a person."""


class Bookmark(Struct, frozen=True, omit_defaults=True):
    """The game just before a choice that can be taken back."""

    state: Json
    """The game's own dump."""
    diplomacy: Diplomacy | None = None
    words: dict[str, tuple[int, int]] = {}
    """How often each person had kept their word and broken it, if ever."""


class SeatClaim(Struct, frozen=True, omit_defaults=True):
    seat: str
    person: str
    agreed: tuple[str, ...] = ()
    holder: str | None = None
    """Who had the seat when it was claimed."""


class Request(Struct, frozen=True, omit_defaults=True):
    """A line that asked something of another seat, and has had no answer."""

    seat: str
    meaning: Meaning
    people: tuple[str | None, str | None]
    """Who held the two seats."""
    seq: int
    round: int
    pledge: Pledge | None = None
    """What a bot promises in return, once it has what it asked for."""

    @property
    def seats(self) -> Pair:
        return self.seat, self.meaning.other


class Holiday(Struct, frozen=True):
    """While it lasts, its person's clock stands still. Both are in play time."""

    began: int
    ends: int


class LongerClock(Struct, frozen=True):
    """A proposal, with the people who want it."""

    seconds: int
    agreed: tuple[str, ...]


class Hosting(Struct, frozen=True, omit_defaults=True):
    """Who is in charge, and what they have decided."""

    host: str | None = None
    organiser: str | None = None
    """Someone who hosts without needing a seat."""
    absent_host: str | None = None
    """A host who was replaced while away, and gets the role back on returning."""
    motion: SeatClaim | None = None
    """The host asks the table to replace this person by a bot."""
    title: str = ""
    titled_by: str = ""
    """The person whose words the title is."""
    listed: bool = False
    closed: bool = False
    hints: bool = False
    starter: str | None = None
    """The person who starts, or None for lots."""
    bot_speed: Speed = "normal"
    matched: bool = False
    """It was made for strangers who asked to play, and looks after itself."""


class Seating(Struct, frozen=True, omit_defaults=True):
    """Who is ready, who is away, and who asks for a seat."""

    ready: tuple[str, ...] = ()
    standins: tuple[str, ...] = ()
    claim: SeatClaim | None = None
    formers: dict[str, str] = {}
    """Who lost which seat to a claim, the latest last. They may take it back in this game."""
    lost_wins: dict[str, int] = {}
    """The points that went with each of their seats."""
    seen: dict[str, int] = {}
    """When each player was last known to be there, in play time. Only a slow room keeps this."""


class Play(Struct, frozen=True, omit_defaults=True):
    """The game in hand."""

    game: str = ""
    options: Json = {}
    """The house rules that are not at their first value."""
    number: int = 1
    position: Json | None = None
    dice: Dice = Dice()
    drawn: int = 0
    played: int = 0
    """Actions in this game. A position may start at any `ply`."""
    first: int = 0
    """The entry that started this game."""
    state: GameState = None
    steps: tuple[Json, ...] = ()
    """The latest events, for those who arrive late."""
    bookmarks: tuple[Bookmark, ...] = ()
    """The latest choices of someone who plays against bots alone."""


class Alliances(Struct, frozen=True, omit_defaults=True):
    """Offers, pacts and promises in that game."""

    diplomacy: Diplomacy = Diplomacy()
    expired: tuple[Pair, ...] = ()
    """Alliances whose end is still to be told in the chat, since an entry holds one message."""
    requests: tuple[Request, ...] = ()
    said: dict[str, dict[str, int]] = {}
    """For each wording, how often each bot has used it."""


class Timing(Struct, frozen=True, omit_defaults=True):
    """The clock, and the host's pauses."""

    clock: int | None = None
    pace: Pace | None = None
    """None while it follows the clock."""
    timer: Timer = Timer()
    held: int | None = None
    """When the host paused the game, in play time."""
    holds: int = 0
    """How often, in this game."""
    holidays: dict[str, Holiday] = {}
    days_off: dict[str, int] = {}
    """The days of holiday that each person has asked for in this game."""
    longer: LongerClock | None = None

    @property
    def slow(self) -> bool:
        return self.pace == "slow" if self.pace else (self.clock or 0) >= SLOW_CLOCK


class Conduct(Struct, frozen=True, omit_defaults=True):
    """How each seat has played the game in hand, for its verdict."""

    resigned: dict[str, str] = {}
    """Who resigned from each seat in this game."""
    replaced: tuple[str, ...] = ()
    """Of the seats in `resigned`, those that were taken from their player."""
    vanished: tuple[str, ...] = ()
    """Of the seats in `resigned`, those whose person was erased."""
    turns: dict[str, int] = {}
    """The turns that each seat has played in this game, counted only as far as a rating needs."""
    helped: dict[str, Unrated] = {}
    """The seats that have had a hint or taken a move back in this game, or changed hands."""
    aided: bool = False
    """Any seat may have had hints in this game: entries before version 3 don't say which."""
    stood_in: dict[str, int] = {}
    """For each seat, the turns of this game that a bot played in place of a person."""
    words: dict[str, tuple[int, int]] = {}
    """How often each person has kept their word in this game, and broken it."""


class Usage(Struct, frozen=True, omit_defaults=True):
    """How much the chat and the log hold."""

    opened: int = 0
    """Players may read the spectators' channel up to this entry."""
    player_messages: int = 0
    spectator_commands: int = 0
    spent: dict[str, int] = {}
    """Of those, each person's that were more than coming in."""
