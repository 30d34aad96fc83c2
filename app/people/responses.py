"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from msgspec import Struct

from engine.game import Json


class Export(Struct):
    """And a list of rows for each table that holds something about this person."""

    rooms: list[Json]
