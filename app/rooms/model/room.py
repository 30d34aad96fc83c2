"""A room as a value. Snapshots hold these structures: add fields with defaults, rename none."""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.refusal import RefusalError
from app.rooms.model.verdict import Unrated, Verdict
from engine.alliances import Diplomacy
from engine.game import Game, Json, State
from engine.registry import load_game

if TYPE_CHECKING:
    GameState = State | None
else:
    GameState = Any  # A snapshot holds the game's own dump here, which msgspec must let through.

Pair = tuple[str, str]
Pace = Literal["live", "slow"]
Speed = Literal["slow", "normal", "fast"]
Status = Literal["waiting", "playing", "over"]
SLOW_CLOCK = 3600
"""Seconds. A room with this clock or a longer one is slow, unless its host says otherwise."""


@functools.lru_cache(maxsize=256)
def _game(name: str, options: tuple[tuple[str, object], ...]) -> Game[Any]:
    return load_game(name, dict(options))


class Person(Struct, frozen=True, omit_defaults=True):
    """Someone named in one room, or a bot."""

    id: str
    name: str
    tag: int = 0
    """2, 3… for a name that was already in use."""
    bot: str | None = None
    keys: dict[str, int] = {}
    """The hash of each credential, with the `seq` that added it."""
    muted: tuple[str, ...] = ()
    wins: int = 0
    kept: int = 0
    """How often they have kept their word in this room."""
    broken: int = 0
    autoplay: bool = False
    """In a slow room, `auto` starts with all its kinds on."""
    auto: dict[str, bool] = {}
    """For each kind of formality, whether the server plays it for this person."""
    watcher: bool = False
    """They came to watch, and have never had a seat."""
    gone: bool = False
    erased: bool = False
    past_keys: tuple[str, ...] = ()
    """The credentials of someone who has gone. They open nothing, but tell their browser."""
    removed: bool = False
    """The host keeps that browser out."""
    hidden: bool = False
    """The host hides their messages from everyone."""
    guest: bool = False
    """They came in on someone else's device."""
    name_locked: bool = False
    """The operator has given them this name."""
    whispers_after: int = 0
    """The entry that gave their seat back. Whoever has it now is not shown earlier whispers."""


class Dice(Struct, frozen=True, omit_defaults=True):
    """What settles a game's draws."""

    secret: str = ""
    nonces: dict[str, str] = {}


class Result(Struct, frozen=True, omit_defaults=True):
    """A finished game. Its actions are the log's entries from `first` to `last`."""

    number: int
    game: str
    seats: dict[str, str]
    dice: Dice
    first: int
    last: int
    position: Json | None = None
    resigned: dict[str, str] = {}
    stood_in: dict[str, int] = {}
    options: Json = {}
    diplomacy: tuple[Json, ...] = ()
    winners_on_the_board: tuple[str, ...] = ()
    """Whoever held those seats. Who has won is the verdict's to say."""
    verdict: Verdict = Verdict({})
    """Only a snapshot of an older version lacks it, and that is worked out again from its log."""

    @property
    def overruled(self) -> bool:
        """The board alone does not tell who has won."""
        return self.verdict.corrected or self.verdict.winners != self.winners_on_the_board

    def player(self, seat: str) -> str:
        """Whose result it is: a bot that finishes for someone who resigned doesn't replace them."""
        return self.resigned.get(seat) or self.seats[seat]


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


class Fixture(Struct, frozen=True, omit_defaults=True):
    """What makes a room one table of a tournament."""

    tournament: str
    round: int
    table: int
    expected: tuple[str, ...] = ()
    """The players who have yet to arrive. No turn of theirs runs out."""
    grace: int = 0
    """The play time at which they forfeit."""
    absent: tuple[str, ...] = ()
    """The seats whose player never came."""


class Room(Struct, frozen=True, omit_defaults=True):
    """All that the log of a room adds up to, except its chat. Never change one in place."""

    id: str
    seq: int = 0
    """The latest entry of the log."""

    people: dict[str, Person] = {}
    seats: dict[str, str | None] = {}
    """Who holds each seat, in playing order."""
    host: str | None = None
    organiser: str | None = None
    """Someone who hosts without needing a seat."""
    title: str = ""
    titled_by: str = ""
    """The person whose words the title is."""
    fixture: Fixture | None = None
    motion: SeatClaim | None = None
    """The host asks the table to replace this person by a bot."""
    ready: tuple[str, ...] = ()
    standins: tuple[str, ...] = ()
    claim: SeatClaim | None = None
    formers: dict[str, str] = {}
    """Who lost which seat to a claim, the latest last. They may take it back in this game."""
    lost_wins: dict[str, int] = {}
    """The points that went with each of their seats."""
    absent_host: str | None = None
    """A host who was replaced while away, and gets the role back on returning."""
    seen: dict[str, int] = {}
    """When each player was last known to be there, in play time. Only a slow room keeps this."""

    clock: int | None = None
    pace: Pace | None = None
    """None while it follows the clock."""
    starter: str | None = None
    """The person who starts, or None for lots."""
    bot_speed: Speed = "normal"
    hints: bool = False
    listed: bool = False
    closed: bool = False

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
    timer: Timer = Timer()
    held: int | None = None
    """When the host paused the game, in play time."""
    holds: int = 0
    """How often, in this game."""
    replaced: tuple[str, ...] = ()
    """Of the seats in `resigned`, those that were taken from their player."""
    diplomacy: Diplomacy = Diplomacy()
    expired: tuple[Pair, ...] = ()
    """Alliances whose end is still to be told in the chat, since an entry holds one message."""
    resigned: dict[str, str] = {}
    """Who resigned from each seat in this game."""
    stood_in: dict[str, int] = {}
    """For each seat, the turns of this game that a bot played in place of a person."""
    vanished: tuple[str, ...] = ()
    """Of the seats in `resigned`, those whose person was erased."""
    turns: dict[str, int] = {}
    """The turns that each seat has played in this game, counted only as far as a rating needs."""
    helped: dict[str, Unrated] = {}
    """The seats that have had a hint or taken a move back in this game, or changed hands."""
    aided: bool = False
    """Any seat may have had hints in this game: entries before version 3 don't say which."""
    bookmarks: tuple[Bookmark, ...] = ()
    """The latest choices of someone who plays against bots alone."""
    results: tuple[Result, ...] = ()

    opened: int = 0
    """Players may read the spectators' channel up to this entry."""
    player_messages: int = 0
    spectator_commands: int = 0
    spent: dict[str, int] = {}
    """Of those, each person's that were more than coming in."""

    @property
    def rules(self) -> Game[Any]:
        return _game(self.game, tuple(self.options.items()))

    @property
    def status(self) -> Status:
        if self.state is None:
            return "waiting"
        return "playing" if self.state.winner is None else "over"

    @property
    def actor(self) -> str | None:
        return None if self.state is None else self.state.actor

    @property
    def current(self) -> State:
        """The state of a game that has started."""
        assert self.state is not None
        return self.state

    @property
    def slow(self) -> bool:
        return self.pace == "slow" if self.pace else (self.clock or 0) >= SLOW_CLOCK

    @property
    def hints_open(self) -> bool:
        return self.fixture is None and (self.hints or len(self.humans()) == 1)

    @property
    def against_bots(self) -> bool:
        """One person plays, and no other has a result at stake."""
        return self.fixture is None and not self.resigned and len(self.humans()) == 1

    @property
    def host_is_temporary(self) -> bool:
        """The real host is away, and will get the role back."""
        return self.absent_host not in (None, self.host) and not self.people[self.absent_host].gone

    def seat_of(self, person: str | None) -> str | None:
        if person is not None:
            for seat, holder in self.seats.items():
                if holder == person:
                    return seat
        return None

    def player_seat(self, person: str) -> str:
        """The seat of `person`, or a refusal."""
        seat = self.seat_of(person)
        if seat is None:
            raise RefusalError("not_allowed", "Only a player can do that.")
        return seat

    def holder(self, seat: str | None) -> Person | None:
        person = None if seat is None else self.seats.get(seat)
        return None if person is None else self.people[person]

    def humans(self) -> dict[str, str]:
        """The seats that people hold, each with its person."""
        return {seat: who for seat, who in self.seats.items() if who and not self.people[who].bot}

    def spectators(self) -> list[Person]:
        """Those who are named and hold no seat, connected or not."""
        seated = set(self.seats.values())
        return [p for p in self.people.values() if not p.gone and p.id not in seated]

    def holding(self, key: str) -> list[Person]:
        """The people that a credential opens, the latest last."""
        found = [person for person in self.people.values() if key in person.keys]
        return sorted(found, key=lambda person: person.keys[key])

    def present(self, people: Iterable[str | None]) -> list[Person]:
        """Those of these who are in the room, the seated last."""
        found = (self.people[who] for who in people if who in self.people)
        return sorted((p for p in found if not p.gone), key=lambda p: bool(self.seat_of(p.id)))

    def with_person(self, person: Person) -> "Room":
        return replace(self, people={**self.people, person.id: person})

    def changing(self, person: str, **changes: Any) -> "Room":
        """This room, with some fields of one person changed."""
        return self.with_person(replace(self.people[person], **changes))
