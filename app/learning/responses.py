"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from typing import Literal

from msgspec import Struct

from engine.game import Json


class Learnt(Struct):
    learnt: list[str]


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
