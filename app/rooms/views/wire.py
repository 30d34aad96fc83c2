"""The shapes of all that a room sends. `docs/protocol.md` says what each field means.

A field at its default is left out, so nothing is ever null.
"""

from collections.abc import Sequence
from typing import TypedDict

from app.platform.wire import Wire
from app.rooms.model.parts import Pace, Pair, Speed
from app.rooms.model.room import Person, Status
from app.rooms.model.verdict import Ending, Unrated
from engine.game import Json


class Name(TypedDict):
    person: str
    name: str
    tag: int
    erased: bool
    bot: str | None
    temper: str | None
    program: bool


def name_of(person: Person) -> Name:
    """How a person appears, anywhere: the fields of a `Named`."""
    return Name(
        person=person.id,
        name=person.name,
        tag=person.tag,
        erased=person.erased,
        bot=person.bot,
        temper=person.temper,
        program=person.program,
    )


class Named(Wire, kw_only=True):
    person: str
    name: str
    tag: int = 0
    erased: bool = False
    bot: str | None = None
    temper: str | None = None
    program: bool = False


def named(person: Person) -> Named:
    return Named(**name_of(person))


class Word(Wire, kw_only=True):
    kept: int
    broken: int


class Seat(Wire, kw_only=True):
    """An empty seat has no field."""

    person: str | None = None
    name: str | None = None
    tag: int = 0
    erased: bool = False
    bot: str | None = None
    temper: str | None = None
    program: bool = False
    online: bool | None = None
    holiday: int | None = None
    ready: bool = False
    standin: bool = False
    wins: int = 0
    word: Word | None = None
    claimable: bool = False
    former: Named | None = None


class Player(Named, kw_only=True):
    stood_in: int
    resigned: bool = False
    replaced: bool = False
    absent: bool = False
    unrated: Unrated | None = None


def ended(ending: Ending | None) -> Json:
    """How a seat ended, as the fields of a `Player`."""
    return {ending: True} if ending else {}


class FinishedGame(Wire, kw_only=True):
    number: int
    game: str
    winner: str
    winners: Sequence[str]
    places: dict[str, int]
    rules: Json
    seats: dict[str, Player]
    corrected: bool = False
    word: dict[str, Word] = {}
    revealed: list[str] = []


class Scorer(Named, kw_only=True):
    seat: str
    """In the latest game that they won."""
    wins: int


class Claim(Named, kw_only=True):
    seat: str
    agreed: Sequence[str]


class Removed(Named, kw_only=True):
    hidden: bool = False
    readmitted: bool = False


class Spectator(Named, kw_only=True):
    online: bool


class Fair(Wire, kw_only=True):
    commitment: str
    nonces: dict[str, str]


class Clock(Wire, kw_only=True):
    seconds: int
    deadline: int | None = None
    paused: bool = False


class LongerClock(Wire, kw_only=True):
    seconds: int
    agreed: list[str]


class Offer(Wire, kw_only=True, rename={"by": "from"}):
    by: str
    to: str
    rounds: int | None = None
    strikes: dict[str, str] = {}


class Promise(Wire, kw_only=True, rename={"by": "from"}):
    by: str
    to: str
    hit: str | None = None
    spare: str | None = None
    until: int


class AtStake(Wire, kw_only=True):
    to: str
    hit: str | None = None
    spare: str | None = None
    allied: bool = False
    broken_by: list[int]


class Meaning(Wire, kw_only=True, rename={"other": "with"}):
    intent: str
    other: str
    seat: str | None = None
    rounds: int | None = None


class Pledge(Wire, kw_only=True):
    to: str
    hit: str | None = None
    spare: str | None = None
    rounds: int | None = None


class Request(Meaning, kw_only=True, rename={"by": "from", "other": "with"}):
    by: str
    seq: int


class Fixture(Wire, kw_only=True):
    id: str
    round: int
    table: int
    expected: list[str] = []
    grace: int | None = None
    absent: Sequence[str] = ()


class Own(Wire, kw_only=True):
    """The fields of a view that depend on the viewer."""

    you: str | None = None
    legal: list[Json]
    offers: list[Offer]
    promises: list[Promise] = []
    requests: list[Request] = []
    autoplay: dict[str, bool] = {}
    terms: Json | None = None
    keeps: list[int] = []
    betrays: dict[str, str] = {}
    at_stake: list[AtStake] = []
    neighbours: tuple[str, ...] = ()
    removed: list[Removed] = []
    guide: Json | None = None
    undos_spent: bool = False
    take_back: int | None = None
    holiday_days: int = 0


class View(Own, kw_only=True):
    room: str
    game: str
    number: int
    status: Status
    pace: Pace
    rules: Json
    order: list[str]
    seats: dict[str, Seat]
    spectators: int
    alliances: Sequence[Pair]
    allied_since: dict[str, int]
    round: int | None = None
    sharing: list[str] = []
    leaders: list[str] = []
    fair: Fair
    host: str | None = None
    temporary_host: bool = False
    organiser: Named | None = None
    title: str = ""
    tournament: Fixture | None = None
    motion: Claim | None = None
    held: bool = False
    bot_speed: Speed = "normal"
    starter: str | None = None
    games: list[FinishedGame] = []
    past_winners: list[Scorer] = []
    claim: Claim | None = None
    hints: bool = False
    custom: bool = False
    listed: bool = False
    closed: bool = False
    matched: bool = False
    state: Json | None = None
    clock: Clock | None = None
    longer_clock: LongerClock | None = None
    stalled: bool = False
    proposers: list[str] = []


class OnDevice(Named, kw_only=True):
    seat: str | None = None


class Me(Named, kw_only=True):
    muted: list[Named]
    device: list[OnDevice]
    former: str | None = None
    removed: list[Removed] = []


class Summary(Wire, kw_only=True):
    room: str
    url: str = ""
    title: str = ""
    tournament: str | None = None
    game: str
    number: int
    status: Status
    pace: Pace
    rules: Json
    seats: dict[str, Json]
    spectators: int
    you: str | None = None
    actor: str | None = None
    your_turn: bool = False
    clock: int | None = None
    closed: bool = False
    matched: bool = False


class ChatMessage(Named, kw_only=True):
    seq: int
    to: str
    text: str
    at: str
    seat: str | None = None
    recipient: Named | None = None
    phrase: str | None = None
    line: str | None = None
    about: str | None = None
    about_person: Named | None = None
    ends: tuple[Pair, ...] = ()
    terms: Json = {}
    counter: bool = False
    promise: bool = False
    standin: bool = False
    announcement: bool = False
    meaning: Meaning | None = None
    pledge: Pledge | None = None
    in_full: Meaning | None = None
    understood: Meaning | None = None
    again: int = 0
    revealed: bool = False
    others: Sequence[str] = ()
    wordless: bool = False
    marks: list[Json] | None = None
    ply: int | None = None
    number: int | None = None
    game: str | None = None
    state: Json | None = None


class ChatPage(Wire, kw_only=True):
    chat: list[ChatMessage]
    earlier: bool = False
    before: int = 0


class Frame(Wire, kw_only=True, tag_field="type"):
    """What goes down a socket."""


class Snapshot(Frame, kw_only=True, tag="snapshot"):
    view: Json
    chat: list[ChatMessage]
    earlier_chat: bool = False
    log: Sequence[Json]
    log_from: int | None = None
    me: Me | None = None
    now: int


class Update(Frame, kw_only=True, tag="update"):
    patch: Json
    events: Sequence[Json]


class Said(Frame, kw_only=True, tag="chat"):
    message: ChatMessage


class Ack(Frame, kw_only=True, tag="ack"):
    id: str
    meaning: Meaning | None = None
    in_full: Meaning | None = None
    pledge: Pledge | None = None


class Error(Frame, kw_only=True, tag="error"):
    id: str | None = None
    code: str
    detail: str


class Restart(Frame, kw_only=True, tag="restart"):
    at: int


class Pong(Frame, tag="pong"):
    pass
