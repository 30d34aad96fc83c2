"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from msgspec import Struct

from app.platform.http.answers import Address, Link
from app.tournaments.model import Status, Table
from engine.game import Json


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


class Entrants(Struct, omit_defaults=True):
    entrants: list[str]
    organiser: bool = False
    circle: str | None = None
