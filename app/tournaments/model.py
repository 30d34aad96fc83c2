"""A tournament as a value. It is stored whole: add fields with defaults, and rename none."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.platform.clean_text import clean_name, free_tag, look_alike
from app.platform.durations import SECOND
from app.platform.refusal import RefusalError, require
from app.rooms.model.parts import Pace
from app.rooms.model.roster import ERASED_NAME
from app.rooms.model.verdict import Verdict
from engine.game import Json

VERSION = 2
ORGANISER = "organiser"
"""The organiser's id among the people of a tournament."""
MAX_ENTRANTS = 512
MAX_ROUNDS = 30
KEPT_ACTS = 200
Status = Literal["waiting", "playing", "over"]


class Entrant(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    tag: int = 0
    keys: tuple[str, ...] = ()
    """Of tokens, and of the browser whose guest they are. Their own profile needs none."""
    withdrawn: bool = False
    erased: bool = False
    locked: bool = False
    """The operator has given them this name."""
    earlier: float = 0
    """Points from the season's earlier tournaments."""
    request: tuple[str, int] | None = None
    """The request with an `Idempotency-Key` that made this entrant, and until when it counts."""


class Table(Struct, frozen=True, omit_defaults=True):
    """The protocol shows all its fields. Its result is a copy of its room's verdict."""

    room: str
    seats: dict[str, str]
    """The entrant in each seat. A bot's seat is left out."""
    first: str
    places: dict[str, int] | None = None
    winners: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    """Seats whose entrant never came. They score nothing."""
    called: bool = False
    corrected: bool = False


class Round(Struct, frozen=True, omit_defaults=True):
    tables: tuple[Table, ...]
    began: int
    """In play time, like `ended`."""
    seated: bool = False
    """All its rooms exist, and their games have started."""
    calling: bool = False
    """Its games are being ended by their current places."""
    ended: int | None = None

    @property
    def shown(self) -> tuple[Table, ...]:
        """Its tables, once their rooms exist."""
        return self.tables if self.seated else ()


class Act(Struct, frozen=True, omit_defaults=True):
    """Something that the organiser did, for all to see."""

    at: int
    act: Literal["add", "withdraw", "return", "rename", "give_back", "call", "correct", "finish"]
    entrant: str | None = None
    round: int | None = None
    table: int | None = None


class Correction(Struct, frozen=True):
    id: str
    room: str
    places: dict[str, int]


class Tournament(Struct, frozen=True, omit_defaults=True):
    v: int
    id: str
    title: str
    organiser: Entrant
    game: str
    seats: tuple[str, ...]
    planned: int
    """How many rounds."""
    pace: Pace
    limit: int
    """Seconds after which a round ends by the current places."""
    options: Json = {}
    clock: int | None = None
    bots: str = "medium"
    auto: bool = False
    interval: int = 0
    """Seconds between rounds that start by themselves."""
    entrants: dict[str, Entrant] = {}
    rounds: tuple[Round, ...] = ()
    acts: tuple[Act, ...] = ()
    edition: int = 1
    previous: str | None = None
    following: str | None = None
    corrections: tuple[Correction, ...] = ()
    """Those that have yet to reach their rooms."""
    version: int = 0
    """Of the row that it was read from. It is not stored in the body."""

    @property
    def people(self) -> list[Entrant]:
        return [self.organiser, *self.entrants.values()]

    @property
    def tables(self) -> list[Table]:
        return [table for played in self.rounds for table in played.tables]

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].ended is None else None

    @property
    def status(self) -> Status:
        if not self.rounds:
            return "waiting"
        return "playing" if self.open_round or len(self.rounds) < self.planned else "over"

    @property
    def round_ends(self) -> int | None:
        """In play time, like `next_round`."""
        current = self.open_round
        return None if current is None else current.began + self.limit * SECOND

    @property
    def next_round(self) -> int | None:
        ended = self.rounds[-1].ended if self.status == "playing" else None
        by_itself = self.auto and len(self.active) > 1
        return ended + self.interval * SECOND if ended and by_itself else None

    @property
    def active(self) -> list[str]:
        return [entrant.id for entrant in self.entrants.values() if not entrant.withdrawn]

    def entrant(self, entrant: str) -> Entrant:
        if entrant not in self.entrants:
            raise RefusalError("not_found", "This tournament has no such entrant.")
        return self.entrants[entrant]

    def person(self, person: str) -> Entrant:
        return self.organiser if person == ORGANISER else self.entrant(person)

    def rooms_of(self, entrant: str | None) -> list[str]:
        """Of an entrant's tables, or of all."""
        return [t.room for t in self.tables if entrant is None or entrant in t.seats.values()]

    def table_of(self, entrant: str) -> Table | None:
        """Where an entrant is still playing."""
        current = self.open_round
        tables = current.shown if current else ()
        return next((t for t in tables if entrant in t.seats.values() and t.places is None), None)

    def with_entrant(self, entrant: Entrant) -> "Tournament":
        if entrant.id == ORGANISER:
            return replace(self, organiser=entrant)
        return replace(self, entrants={**self.entrants, entrant.id: entrant})

    def with_round(self, number: int, changed: Round) -> "Tournament":
        return replace(self, rounds=(*self.rounds[: number - 1], changed, *self.rounds[number:]))

    def with_table(self, changed: Table) -> "Tournament":
        def put(played: Round) -> Round:
            tables = (changed if table.room == changed.room else table for table in played.tables)
            return replace(played, tables=tuple(tables))

        return replace(self, rounds=tuple(map(put, self.rounds)))

    def noting(self, act: Act) -> "Tournament":
        return replace(self, acts=(*self.acts[1 - KEPT_ACTS :], act))

    def require_not_over(self) -> None:
        require(self.status != "over", "tournament_over", "This tournament is over.")


def named(tournament: Tournament, entrant: Entrant, typed: object) -> Entrant:
    """With a cleaned name, and a number after it if it looks like another's."""
    name = clean_name(typed)
    others = (other for other in tournament.entrants.values() if other.id != entrant.id)
    tag = free_tag({other.tag for other in others if look_alike(other.name, name)})
    return replace(entrant, name=name, tag=tag)


def admit(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Someone who comes late plays from the next round."""
    tournament.require_not_over()
    last = len(tournament.rounds) == tournament.planned
    require(not last, "tournament_over", "The last round has begun.")
    require(len(tournament.entrants) < MAX_ENTRANTS, "limit_reached", "This tournament is full.")
    return tournament.with_entrant(named(tournament, entrant, entrant.name))


def unnamed(person: Entrant) -> Entrant:
    """Someone who erased their name at a table plays on without it."""
    return replace(person, name=ERASED_NAME, tag=0)


def erased(person: Entrant) -> Entrant:
    return Entrant(person.id, ERASED_NAME, withdrawn=True, erased=True, earlier=person.earlier)


def judged(table: Table, verdict: Verdict) -> Table:
    return replace(
        table,
        places=verdict.places,
        winners=verdict.winners,
        absent=tuple(seat for seat, how in verdict.endings.items() if how == "absent"),
        called=verdict.called,
        corrected=verdict.corrected,
    )


def verdict_at(table: Table) -> Verdict:
    """As far as the table has kept it, for when its room is gone. Such a game is not rated."""
    assert table.places is not None
    return Verdict(
        places=table.places,
        winners=table.winners,
        endings=dict.fromkeys(table.absent, "absent"),
        called=table.called,
        uncounted=dict.fromkeys(table.places, "unknown"),
    )


def correcting(tournament: Tournament, correction: Correction, at: int) -> Tournament:
    """With a correction to make to a finished table, or a refusal."""
    for number, played in enumerate(tournament.rounds, 1):
        for index, table in enumerate(played.tables, 1):
            if table.room == correction.room:
                require(table.places, "not_over", "That game is still being played.")
                verdict_at(table).with_places(correction.places)
                waiting = replace(tournament, corrections=(*tournament.corrections, correction))
                return waiting.noting(Act(at, "correct", round=number, table=index))
    raise RefusalError("not_found", "This tournament has no such table.")
