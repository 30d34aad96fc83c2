"""The shapes of a history and of a record."""

from typing import NamedTuple

from app.platform.wire import Wire
from app.rooms.views.wire import Player
from engine.game import Json


class PastGame(Wire, kw_only=True):
    room: str
    number: int
    game: str
    ended: int
    seat: str
    place: int
    rules: Json
    seats: dict[str, Player]
    places: dict[str, int]
    won: bool = False
    corrected: bool = False
    rated: bool = False
    rating: int | None = None
    replay: bool = False
    """Its room still exists."""


class History(Wire, kw_only=True):
    games: list[PastGame]
    next: str | None = None


class Tally(Wire, kw_only=True):
    """Against one friend or one level of bot: the games that ended ahead, level and behind."""

    game: str
    name: str | None = None
    bot: str | None = None
    erased: bool = False
    ahead: int
    level: int
    behind: int


class RatingGraph(Wire, kw_only=True):
    rating: int
    provisional: bool = False
    points: list[tuple[int, int]]
    """The time and the rating after each of the latest rated games."""


class Record(Wire, kw_only=True):
    ratings: dict[str, RatingGraph]
    opponents: list[Tally]
    marks: dict[str, int]
    """The fixed rating of each level of bot."""


class Cursor(NamedTuple):
    ended: int
    room: str
    number: int
    seat: str
