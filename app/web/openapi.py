"""The OpenAPI file: FastAPI's own, with the answers, refusals and credentials that it can't see."""

from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from msgspec import Struct

from app.profiles.ports import Account, History, Record
from app.rooms.views import wire
from app.tournaments import views
from engine.game import Json


class Problem(Struct):
    type: str
    title: str
    status: int
    code: str
    detail: str


class Place(Struct, omit_defaults=True):
    room: str
    url: str
    person: str
    token: str = ""
    seat: str = ""


class Link(Struct, omit_defaults=True):
    url: str
    qr: str
    token: str = ""
    code: str = ""
    loopback: bool = False
    network: dict[str, str] = {}


class Rooms(Struct):
    rooms: list[wire.Summary]


class Spectators(Struct):
    spectators: list[wire.Spectator]


_ANSWERS: dict[str, Any] = {
    **dict.fromkeys(
        ("rooms", "rooms/{room}/join", "rooms/{room}/watch", "rooms/{room}/adopt"), Place
    ),
    **dict.fromkeys(("rooms/{room}/link", "rooms/{room}/invitation", "me/link"), Link),
    "get rooms": Rooms,
    "me/rooms": Rooms,
    "rooms/{room}": wire.View,
    "rooms/{room}/me": wire.Me,
    "rooms/{room}/chat": wire.ChatPage,
    "rooms/{room}/spectators": Spectators,
    "me": Account,
    "me/games": History,
    "me/record": Record,
    "tournaments/{tournament}/invitation": Link,
    **{
        f"tournaments/{{tournament}}{end}": views.View
        for end in ("", "/rounds", "/call", "/finish", "/tables/{room}")
    },
}
"""By path, or by method and path. The other routes' answers are plain objects."""
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": "tablee"},
}


def _describe(app: FastAPI) -> Json:
    spec = get_openapi(title=app.title, version=app.version, routes=app.routes)
    # Two modules have a class named View, which msgspec tells apart by their full names.
    kinds = [Problem, *dict.fromkeys(_ANSWERS.values())]
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    known = dict(zip(kinds, references, strict=True))
    refusal = {
        "description": "A refusal",
        "content": {"application/problem+json": {"schema": known[Problem]}},
    }
    for path, methods in spec["paths"].items():
        short = path.removeprefix("/api/")
        for method, operation in methods.items():
            kind = _ANSWERS.get(f"{method} {short}", _ANSWERS.get(short))
            answers = {s: each for s, each in operation["responses"].items() if s.startswith("2")}
            for each in answers.values():
                if "application/json" in each.get("content", {}):
                    each["content"]["application/json"]["schema"] = known.get(
                        kind, {"type": "object"}
                    )
            operation["responses"] = answers | {"4XX": refusal, "503": refusal}
    spec["components"] = {"schemas": schemas, "securitySchemes": _SECURITY}
    return spec | {"security": [{}, {"token": []}, {"cookie": []}]}


def install(app: FastAPI) -> None:
    def described() -> Json:
        app.openapi_schema = app.openapi_schema or _describe(app)
        return app.openapi_schema

    app.openapi = described  # type: ignore[method-assign]
