"""Who is asking: a token, or the browser's cookie."""

from typing import NamedTuple

from fastapi import Request
from starlette.requests import HTTPConnection

from app.people.cookies import asker_of, bearer_of, browser_of, require_unblocked, unknown
from app.people.devices import label_of
from app.platform import credentials
from app.platform.site import site
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model.access import Readers
from app.rooms.model.commands.account import AddKey
from app.rooms.model.room import Room
from app.rooms.rows import Arrival


class Identity(NamedTuple):
    person: str
    key: str
    by_cookie: bool
    """The cookie opens that person by itself, and not only through its profile."""


async def owned(room: Room, connection: HTTPConnection) -> list[str]:
    """The people of a room who belong to the cookie's profile."""
    browser, directory = browser_of(connection), site(connection)[Registry].store.directory
    return await directory.owned(room.id, browser) if browser and room.seq else []


async def names(room: Room, connection: HTTPConnection) -> set[str]:
    """What the asker goes by, for `Readers`."""
    return {*filter(None, asker_of(connection)[:2]), *await owned(room, connection)}


async def require_reader(
    live: LiveRoom, connection: HTTPConnection, game: int | None = None
) -> None:
    require_unblocked(connection)
    known = await names(live.room, connection)
    Readers(live.room).require(known, game)


def by_token(room: Room, token: str) -> Identity:
    key = credentials.token_key(token.strip())
    if people := room.holding(key):
        return Identity(people[0].id, key, by_cookie=False)
    raise unknown()


async def held(
    room: Room, connection: HTTPConnection, person: str | None = None
) -> Identity | None:
    """The latest person that the cookie opens, unless its profile has a seat that it lacks."""
    browser = browser_of(connection)
    if browser is None:
        return None
    direct = [p.id for p in room.holding(browser) if person in (None, p.id)]
    if not direct or not (person or room.seat_of(direct[-1])):
        theirs = room.present(await owned(room, connection))
        others = [p.id for p in theirs if person in (None, p.id) and p.id not in direct]
        if others and (not direct or room.seat_of(others[-1])):
            return Identity(others[-1], browser, by_cookie=False)
    return Identity(direct[-1], browser, by_cookie=True) if direct else None


async def by_cookie(room: Room, connection: HTTPConnection, person: str | None) -> Identity | None:
    """None if the browser is nobody here, and did not say that it was."""
    found = await held(room, connection, person)
    if found is None and person is not None:
        raise unknown()
    return found


async def keyed(live: LiveRoom, connection: HTTPConnection, who: Identity) -> Identity:
    """A browser that comes in through its profile gets a key of its own, to send commands with."""
    if who.by_cookie or who.key != browser_of(connection):
        return who
    arrival = Arrival(who.key, label_of(connection), "profile")
    await live.submit(who.person, AddKey(key=who.key), arrival=arrival)
    return who._replace(by_cookie=True)


async def claimed(room: Room, request: Request, person: str | None) -> Identity | None:
    """None for a request that doesn't say who it is."""
    token = bearer_of(request)
    return await by_cookie(room, request, person) if token is None else by_token(room, token)


async def of_request(room: Room, request: Request, person: str | None) -> Identity:
    found = await claimed(room, request, person)
    if found is None:
        Readers(room).require_welcome(await names(room, request))
        raise unknown()
    return found
