"""The shape of each route's JSON answer, for the OpenAPI file. A test holds the routes to them."""

from msgspec import Struct


class Problem(Struct):
    type: str
    title: str
    status: int
    code: str
    detail: str
    fault: dict[str, str | int] = {}
    """What is wrong with a board's file: a `code`, and its values."""


class Link(Struct, omit_defaults=True):
    url: str
    qr: str
    token: str = ""
    code: str = ""
    loopback: bool = False
    network: dict[str, str] = {}


class Nothing(Struct):
    pass


class Address(Struct):
    url: str


class Echo(Address):
    client: str
    forwarded: str


class Health(Struct):
    status: str
