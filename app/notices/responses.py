"""The shapes of the routes' answers, for OpenAPI. A test holds the routes to them."""

from msgspec import Struct


class Confirmed(Struct):
    signed_in: bool = False


class PushKey(Struct):
    key: str
