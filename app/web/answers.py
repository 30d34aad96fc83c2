"""The shape of each route's JSON answer, for the OpenAPI file. A test holds the routes to them."""

from typing import Any, Literal

from msgspec import Struct

from app.people.ports import Account
from app.profiles.ports import Improvement
from app.results.ports import History, Record
from app.rooms.views import wire
from app.tournaments import views
from app.tournaments.model import Status, Table
from engine.game import Json


class Problem(Struct):
    type: str
    title: str
    status: int
    code: str
    detail: str


class Place(Struct, omit_defaults=True):
    room: str
    url: str
    person: str
    token: str = ""
    seat: str = ""


class Link(Struct, omit_defaults=True):
    url: str
    qr: str
    token: str = ""
    code: str = ""
    loopback: bool = False
    network: dict[str, str] = {}


class Rooms(Struct):
    rooms: list[wire.Summary]


class Spectators(Struct):
    spectators: list[wire.Spectator]


class Door(wire.View, kw_only=True):
    barred: Literal["removed", "room_closed"] | None = None


class Confirmed(Struct):
    signed_in: bool = False


class Learnt(Struct):
    learnt: list[str]


class Nothing(Struct):
    pass


class Address(Struct):
    url: str


class Echo(Address):
    client: str
    forwarded: str


class Health(Struct):
    status: str


class PushKey(Struct):
    key: str


class Export(Struct):
    """And a list of rows for each table that holds something about this person."""

    rooms: list[Json]


class Hint(Struct):
    ply: int
    action: Json
    reason: Json


class Steps(Struct):
    log: list[Json]
    earlier: bool = False


class Rules(Struct):
    board: Json
    options: Json
    presets: Json


class GameRecord(Struct):
    format: int
    game: str
    room: str
    number: int
    seats: dict[str, wire.Player]
    winner: str
    winners: list[str]
    places: dict[str, int]
    rules: Json
    diplomacy: list[Json]
    fair: Json
    log: list[Json]
    position: Json = {}
    corrected: bool = False


class Frames(Struct):
    frames: list[Json]


class Analysis(Struct):
    model: str
    chances: list[dict[str, float]]
    turning_points: list[Json]
    mistakes: list[Json]
    seats: dict[str, Json]
    choices: list[Json]
    betrayals: list[Json] = []


class Progress(Struct):
    done: int
    total: int


class _Played(Struct):
    seat: str
    state: Json
    events: list[Json]
    actions: list[Json]
    legal: list[Json]
    guide: Json = {}
    ally: str = ""
    keeps: list[Json] = []


class Practice(_Played):
    task: str = ""
    hint: Json = {}
    missed: bool = False
    done: bool = False


class CoachMark(Struct, kw_only=True, rename={"origin": "from"}):
    origin: str = ""
    to: str
    kind: Literal["played", "better", "threat"]


class Solution(Struct, kw_only=True):
    kind: str = ""
    facts: list[Json]
    lines: dict[str, list[Json]]
    marks: list[CoachMark]


class Exercise(_Played):
    right: bool = False
    cost: float = 0
    solution: Solution | None = None


class Listed(Struct, kw_only=True):
    id: str
    grade: int
    theme: str


class Puzzles(Struct, kw_only=True):
    daily: str
    puzzles: list[Listed]


class NewTournament(Address):
    tournament: str
    code: str
    token: str = ""


class TournamentLine(Address):
    tournament: str
    title: str
    game: str
    status: Status
    round: int
    rounds: int


class Tournaments(Struct):
    tournaments: list[TournamentLine]


class Boards(Struct):
    boards: dict[str, Json]


class Tables(Struct):
    tables: list[Table]


class Entered(Struct):
    entrant: str
    token: str = ""


class EntrantLink(Link, kw_only=True):
    entrant: str


class Entrants(Struct):
    entrants: list[str]
    organiser: bool = False


_ROOM, _GAME, _TOURNAMENT = (
    "rooms/{room}",
    "rooms/{room}/games/{number}",
    "tournaments/{tournament}",
)
ANSWERS: dict[str, Any] = {
    "/healthz": Health,
    "echo": Echo,
    "codes/{code}": Address,
    "rules/{game}": Rules,
    "practice": Practice,
    "puzzles/{game}": Puzzles,
    **dict.fromkeys(("puzzles/{game}/{puzzle}", f"{_GAME}/retry/{{frame}}"), Exercise),
    "get rooms": Rooms,
    **dict.fromkeys(("rooms", f"{_ROOM}/join", f"{_ROOM}/watch", f"{_ROOM}/adopt"), Place),
    **dict.fromkeys((f"{_ROOM}/link", f"{_ROOM}/invitation", "me/link"), Link),
    _ROOM: wire.View,
    f"{_ROOM}/me": wire.Me,
    f"{_ROOM}/chat": wire.ChatPage,
    f"{_ROOM}/spectators": Spectators,
    f"{_ROOM}/log": Steps,
    f"{_ROOM}/hint": Hint,
    f"{_ROOM}/door": Door,
    **dict.fromkeys((f"{_ROOM}/reports", f"{_TOURNAMENT}/reports"), Nothing),
    _GAME: GameRecord,
    f"{_GAME}/frames": Frames,
    f"{_GAME}/analysis": Analysis,
    f"202 {_GAME}/analysis": Progress,
    "me": Account,
    "me/rooms": Rooms,
    "me/games": History,
    "me/record": Record,
    "me/progress": Improvement,
    "me/export": Export,
    "me/tournaments": Tournaments,
    "push": PushKey,
    **dict.fromkeys(("me/adopt", "me/push", "me/email", "mail/signin"), Nothing),
    "mail/confirm": Confirmed,
    "me/learnt": Learnt,
    **dict.fromkeys(("tournaments", f"{_TOURNAMENT}/again"), NewTournament),
    **{_TOURNAMENT + end: views.View for end in ("", "/rounds", "/call", "/finish")},
    f"{_TOURNAMENT}/tables/{{room}}": views.View,
    f"{_TOURNAMENT}/invitation": Link,
    f"{_TOURNAMENT}/boards": Boards,
    f"{_TOURNAMENT}/rounds/{{number}}": Tables,
    f"{_TOURNAMENT}/me": Entrants,
    **dict.fromkeys((f"{_TOURNAMENT}/join", f"{_TOURNAMENT}/adopt"), Entered),
    f"{_TOURNAMENT}/entrants": EntrantLink,
    f"{_TOURNAMENT}/entrants/{{entrant}}/link": EntrantLink,
}
"""By path under `/api/`, with a method or a status in front where the answer depends on it."""
