"""A room as a value. Snapshots hold these structures: add fields with defaults, rename none."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.platform.refusal import RefusalError
from app.rooms.model.parts import Alliances, Conduct, Dice, Hosting, Play, Seating, Timing, Usage
from app.rooms.model.verdict import Verdict
from engine.game import Game, Json, State
from engine.registry import trusted_game

Status = Literal["waiting", "playing", "over"]


_MOST_KEPT = 8192
_games: dict[int, tuple[Json, Game[Any]]] = {}


def _game(name: str, options: Json) -> Game[Any]:
    """A move asks a dozen times, so it is kept by the identity of the unchanging options."""
    kept = _games.get(id(options))
    if kept is None or kept[1].name != name:
        if len(_games) >= _MOST_KEPT:
            _games.clear()
        kept = _games[id(options)] = options, trusted_game(name, options)
    return kept[1]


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
    auto: dict[str, bool] = {}
    """For each kind of formality, whether the server plays it. In a slow room, it does at first."""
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
    temper: str | None = None
    betrayed_by: tuple[tuple[str, int], ...] = ()
    """Who has betrayed this bot, and in which game."""
    program: bool = False
    """They said, as they joined, that they are a program."""


class Result(Struct, frozen=True, omit_defaults=True):
    """A finished game. Its actions are the log's entries from `first` to `last`."""

    number: int
    game: str
    seats: dict[str, str]
    dice: Dice
    first: int
    last: int
    verdict: Verdict
    position: Json | None = None
    resigned: dict[str, str] = {}
    stood_in: dict[str, int] = {}
    options: Json = {}
    diplomacy: tuple[Json, ...] = ()
    winners_on_the_board: tuple[str, ...] = ()
    """Whoever held those seats. Who has won is the verdict's to say."""
    words: dict[str, tuple[int, int]] = {}
    revealed: dict[str, int] = {}
    """Who has opened their whispers, with the entry that did."""

    @property
    def overruled(self) -> bool:
        """The board alone does not tell who has won."""
        return self.verdict.corrected or self.verdict.winners != self.winners_on_the_board

    def player(self, seat: str) -> str:
        """Whose result it is: a bot that finishes for someone who resigned doesn't replace them."""
        return self.resigned.get(seat) or self.seats[seat]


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
    fixture: Fixture | None = None
    results: tuple[Result, ...] = ()

    hosting: Hosting = Hosting()
    seating: Seating = Seating()
    play: Play = Play()
    alliances: Alliances = Alliances()
    timing: Timing = Timing()
    conduct: Conduct = Conduct()
    usage: Usage = Usage()

    @property
    def rules(self) -> Game[Any]:
        return _game(self.play.game, self.play.options)

    @property
    def status(self) -> Status:
        if self.play.state is None:
            return "waiting"
        return "playing" if self.play.state.winner is None else "over"

    @property
    def actor(self) -> str | None:
        return None if self.play.state is None else self.play.state.actor

    @property
    def current(self) -> State:
        """The state of a game that has started."""
        assert self.play.state is not None
        return self.play.state

    @property
    def slow(self) -> bool:
        return self.timing.slow

    @property
    def hints_open(self) -> bool:
        return self.fixture is None and (self.hosting.hints or len(self.humans()) == 1)

    @property
    def against_bots(self) -> bool:
        """One person plays, and no other has a result at stake."""
        return self.fixture is None and not self.conduct.resigned and len(self.humans()) == 1

    @property
    def host_is_temporary(self) -> bool:
        """The real host is away, and will get the role back."""
        return (
            self.hosting.absent_host not in (None, self.hosting.host)
            and not self.people[self.hosting.absent_host].gone
        )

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

    def with_hosting(self, **changes: Any) -> "Room":
        return replace(self, hosting=replace(self.hosting, **changes))

    def with_seating(self, **changes: Any) -> "Room":
        return replace(self, seating=replace(self.seating, **changes))

    def with_play(self, **changes: Any) -> "Room":
        return replace(self, play=replace(self.play, **changes))

    def with_alliances(self, **changes: Any) -> "Room":
        return replace(self, alliances=replace(self.alliances, **changes))

    def with_timing(self, **changes: Any) -> "Room":
        return replace(self, timing=replace(self.timing, **changes))

    def with_conduct(self, **changes: Any) -> "Room":
        return replace(self, conduct=replace(self.conduct, **changes))

    def with_usage(self, **changes: Any) -> "Room":
        return replace(self, usage=replace(self.usage, **changes))
