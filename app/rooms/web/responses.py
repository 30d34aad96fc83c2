"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from typing import Literal

from msgspec import Struct

from app.rooms.views import wire
from engine.game import Json


class Place(Struct, omit_defaults=True):
    room: str
    url: str
    person: str
    token: str = ""
    seat: str = ""


class Rooms(Struct):
    rooms: list[wire.Summary]


class Spectators(Struct):
    spectators: list[wire.Spectator]


class Door(wire.View, kw_only=True):
    barred: Literal["removed", "room_closed"] | None = None


class Hint(Struct):
    ply: int
    action: Json
    reason: Json


class Rules(Struct):
    board: Json
    boards: Json
    options: Json
    presets: Json
    presets_for: Json
    turns: Json
    expert_turns: Json
    minutes: Json
    seconds_a_turn: int


class BoardFile(Struct):
    file: Json
    board: Json
