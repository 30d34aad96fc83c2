"""Who is asking: a token, or the browser's cookie."""

from typing import NamedTuple

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app.refusal import RefusalError
from app.rooms.model import credentials, roster
from app.rooms.model.room import Room
from app.web.context import is_secure

COOKIE = "tablee"
_LIFETIME = 400 * 24 * 3600  # The most that browsers allow.


class Identity(NamedTuple):
    person: str
    key: str
    by_cookie: bool


def cookie_of(connection: HTTPConnection) -> str | None:
    cookie = connection.cookies.get(COOKIE, "")
    return cookie if credentials.TOKEN.fullmatch(cookie) else None


def browser_of(connection: HTTPConnection) -> str | None:
    """The key of the cookie."""
    cookie = cookie_of(connection)
    return cookie and credentials.cookie_key(cookie)


def set_cookie(request: Request, response: Response, cookie: str) -> Response:
    response.set_cookie(
        COOKIE, cookie, _LIFETIME, httponly=True, samesite="lax", secure=is_secure(request)
    )
    return response


def unknown() -> RefusalError:
    return RefusalError("bad_token", "This credential opens nothing here. It may be revoked.")


def by_token(room: Room, token: str) -> Identity:
    key = credentials.token_key(token.strip())
    if people := room.holding(key):
        return Identity(people[0].id, key, by_cookie=False)
    raise unknown()


def by_cookie(room: Room, connection: HTTPConnection, person: str | None) -> Identity | None:
    """None if the browser is nobody here, and did not say that it was."""
    cookie = cookie_of(connection)
    key = credentials.cookie_key(cookie or "")
    people = [p.id for p in room.holding(key) if person in (None, p.id)] if cookie else []
    if people:
        return Identity(people[-1], key, by_cookie=True)
    if person is not None:
        raise unknown()
    return None


def claimed(room: Room, request: Request, person: str | None) -> Identity | None:
    """None for a request that doesn't say who it is."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return by_token(room, token) if scheme.lower() == "bearer" else by_cookie(room, request, person)


def of_request(room: Room, request: Request, person: str | None) -> Identity:
    found = claimed(room, request, person)
    if found is None:
        roster.require_welcome(room, browser_of(request))
        raise unknown()
    return found
