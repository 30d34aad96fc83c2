"""A circle's members, and the shapes of what it shows."""

from typing import Literal, NamedTuple

from app.platform.wire import Wire
from app.rooms.views.wire import Summary
from engine.game import Json

MAX_MEMBERS = 1000
MAX_CIRCLES = 50
"""Of one profile."""
TABLES_SHOWN = 100

Role = Literal["member", "organiser", "removed", "left"]
"""Someone who has left is remembered only if the operator has named them."""
INSIDE = ("member", "organiser")


class Member(NamedTuple):
    circle: str
    member: str
    profile: str
    name: str
    tag: int
    role: Role
    locked: bool
    """The operator has given them this name."""
    joined: int

    @property
    def id(self) -> str:
        return self.member

    @property
    def erased(self) -> bool:
        """Never: an erased member has no row."""
        return False


class Circle(NamedTuple):
    id: str
    title: str
    profile: str | None
    closed: bool


class Named(Wire, kw_only=True):
    member: str
    name: str
    tag: int = 0


class Standing(Named, kw_only=True):
    played: int
    won: int
    points: float | None = None
    organiser: bool = False


class CircleTable(Summary, kw_only=True):
    your_name: str
    """The asker's in that circle."""
    invited: tuple[str, ...] = ()


class Season(NamedTuple):
    """What another feature adds to a circle."""

    tournaments: list[Json]
    points: dict[str, float]
    """By profile."""


class CircleView(Wire, kw_only=True):
    circle: str
    title: str
    you: str
    members: list[Standing]
    tables: list[CircleTable]
    tournaments: tuple[Json, ...] = ()
    removed: tuple[Named, ...] = ()
    closed: bool = False


class Founded(Wire, kw_only=True):
    circle: str
    url: str
    code: str
    member: str


class Joined(Wire, kw_only=True):
    member: str


class CircleLine(Wire, kw_only=True):
    circle: str
    url: str
    title: str


class OwnCircles(Wire, kw_only=True):
    circles: list[CircleLine]
    invitations: list[CircleTable]
