"""What profiles need from storage, and the shapes of what they show."""

from collections.abc import Awaitable
from typing import NamedTuple, Protocol

from app.rooms.views.wire import Player, Wire
from engine.game import Json


class Device(Wire, kw_only=True):
    id: str
    label: str
    seen: int
    current: bool = False


class Email(Wire, kw_only=True):
    address: str
    turns: bool


class Account(Wire, kw_only=True):
    devices: list[Device]
    email: Email | None = None
    push: bool = False
    """This browser has a subscription."""
    mail: bool = False
    """This server sends e-mail."""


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


class Accuracy(Wire, kw_only=True):
    """Over the latest games of one kind."""

    points: list[tuple[int, int, int]]
    """For each game: its time, how many choices were as good as the best, and of how many."""
    mistakes: dict[str, int]
    """How many there were of each kind, the most frequent first."""


class Improvement(Wire, kw_only=True):
    games: dict[str, Accuracy]
    pending: int = 0
    """Of the latest games, how many are still to be analysed."""


class Review(NamedTuple):
    """One person's own choices in one game."""

    decisions: int
    best: int
    mistakes: dict[str, int]


class Cursor(NamedTuple):
    ended: int
    room: str
    number: int
    seat: str


class Holdings(NamedTuple):
    """Where a profile is known."""

    browsers: list[str]
    people: list[tuple[str, str]]
    """Each room, with a person that the profile owns there."""


class ProfileStore(Protocol):
    def of_browser(self, browser: str, /) -> Awaitable[tuple[str, int] | None]:
        """Its profile, and when it was last seen."""

    def visit(self, browser: str, label: str, now: int, /) -> Awaitable[str]:
        """Note a visit, and give the browser's profile, which is made if need be."""

    def account(self, profile: str, browser: str, /) -> Awaitable[Account]: ...

    def holdings(self, profile: str, /) -> Awaitable[Holdings]: ...

    def opened_by(self, browser: str, /) -> Awaitable[dict[str, list[str]]]:
        """The rooms that a browser has entered, each with its people who have a profile."""

    def add_link(self, key: str, profile: str, expires: int, /) -> Awaitable[None]: ...

    def adopt(self, key: str, browser: str, label: str, now: int, /) -> Awaitable[bool]:
        """Use up a link, and merge all that the browser had into its profile."""

    def forget_browser(self, browser: str, /) -> Awaitable[None]: ...

    def delete(self, profile: str, /) -> Awaitable[None]: ...

    def export(self, profile: str, /) -> Awaitable[dict[str, list[Json]]]:
        """Its rows in every table, less the secrets."""

    def own_entries(self, room: str, person: str, /) -> Awaitable[list[str]]: ...

    def tidy(self, now: int, seen_before: int | None, /) -> Awaitable[int]:
        """Delete what has expired, and profiles that are empty or long unseen. Gives how many."""


class ResultStore(Protocol):
    def history(
        self, profile: str, after: Cursor | None, limit: int, /
    ) -> Awaitable[list[PastGame]]: ...

    def record(self, profile: str, /) -> Awaitable[Record]: ...


class ProgressStore(Protocol):
    def unreviewed(
        self, profile: str | None, ended_by: int, limit: int, /
    ) -> Awaitable[list[tuple[str, int]]]:
        """The room and number of games that one profile, or any, waits for. The latest first."""

    def keep(self, room: str, number: int, reviews: dict[str, Review], /) -> Awaitable[None]:
        """By seat. A seat that is left out made no choice."""

    def accuracy(self, profile: str, /) -> Awaitable[dict[str, Accuracy]]: ...
