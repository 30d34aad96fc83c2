"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from msgspec import Struct

from app.rooms.views import wire
from engine.game import Json


class Steps(Struct):
    log: list[Json]
    earlier: bool = False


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


class Talk(Struct):
    talk: list[wire.ChatMessage]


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
    rough: bool = False


class Progress(Struct):
    done: int
    total: int
