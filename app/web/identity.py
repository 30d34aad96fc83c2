"""Who is asking: a token, or the browser's cookie."""

from typing import NamedTuple

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app.refusal import RefusalError
from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials, roster
from app.rooms.model.commands.account import AddKey
from app.rooms.model.room import Room
from app.rooms.ports import Arrival
from app.web.context import is_secure, site
from app.web.devices import label_of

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


def bearer_of(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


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


def arrival(connection: HTTPConnection, browser: str, anchor: str | None) -> Arrival:
    return Arrival(browser, label_of(connection), anchor)


async def held(
    room: Room, connection: HTTPConnection, person: str | None = None
) -> Identity | None:
    """The latest person that the cookie opens, by itself or else through its profile."""
    browser = browser_of(connection)
    if browser is None:
        return None
    if people := [p.id for p in room.holding(browser) if person in (None, p.id)]:
        return Identity(people[-1], browser, by_cookie=True)
    for anchor in await site(connection).registry.store.directory.anchors(room.id, browser):
        if people := [p.id for p in room.holding(anchor) if person in (None, p.id)]:
            return Identity(people[0], anchor, by_cookie=False)
    return None


async def by_cookie(room: Room, connection: HTTPConnection, person: str | None) -> Identity | None:
    """None if the browser is nobody here, and did not say that it was."""
    found = await held(room, connection, person)
    if found is None and person is not None:
        raise unknown()
    return found


async def of_socket(live: LiveRoom, socket: HTTPConnection, person: str | None) -> Identity | None:
    """A browser that comes in through its profile gets a key of its own, which can be revoked."""
    found, browser = await by_cookie(live.room, socket, person), browser_of(socket)
    if found is None or found.by_cookie or browser is None:
        return found
    new = arrival(socket, browser, None)
    await live.submit(found.person, AddKey(key=browser), found.key, arrival=new)
    return Identity(found.person, browser, by_cookie=True)


async def claimed(room: Room, request: Request, person: str | None) -> Identity | None:
    """None for a request that doesn't say who it is."""
    token = bearer_of(request)
    return await by_cookie(room, request, person) if token is None else by_token(room, token)


async def of_request(room: Room, request: Request, person: str | None) -> Identity:
    found = await claimed(room, request, person)
    if found is None:
        roster.require_welcome(room, browser_of(request))
        raise unknown()
    return found
