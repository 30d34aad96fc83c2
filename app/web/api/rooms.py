"""Looking at rooms. None of this changes one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.structs import replace

from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials
from app.rooms.model.readers import Readers
from app.rooms.views import messages, shown, wire
from app.web import codes, identity
from app.web.context import site
from app.web.devices import label_of
from app.web.limits import address_of
from app.web.problems import answer
from app.web.slow import packed_answer, while_asked
from engine.game import Json

MAX_LISTED_SPECTATORS = 200
LAST = 2**31 - 1
Before = Annotated[int, Query(ge=0, le=LAST)]

router = APIRouter(prefix="/api", tags=["rooms"])


def count(request: Request) -> None:
    """Count a request toward its address's rate."""
    site(request).limits.requests.spend(address_of(request))


async def any_room(request: Request, room: str) -> LiveRoom:
    """For a route that shows nothing of it until the asker has proved who they are."""
    count(request)
    identity.require_unblocked(request)
    return await site(request).registry.open(room)


async def counted_room(request: Request, room: str) -> LiveRoom:
    """A room that the asker may read, or the finished game of it that the path names."""
    live, number = await any_room(request, room), request.path_params.get("number", "")
    game = int(number) if number.isdecimal() and len(number) < 10 else None
    await identity.require_reader(live, request, game)
    return live


async def door_of(request: Request, live: LiveRoom) -> Json:
    names = await identity.names(live.room, request)
    refusal = Readers(live.room).refusal(names)
    return shown.door(live.refresh(), refusal.code if refusal else None)


def _with_urls(request: Request, rooms: list[wire.Summary]) -> Response:
    url = site(request).room_url
    return answer({"rooms": [replace(room, url=url(request, room.room)) for room in rooms]})


@router.get("/rooms")
async def listed_rooms(request: Request) -> Response:
    """The rooms that their hosts have listed."""
    count(request)
    return _with_urls(request, await site(request).registry.listed(site(request).settings.listing))


@router.get("/me/rooms")
async def my_rooms(request: Request) -> Response:
    """This browser's rooms, those that wait for it first."""
    count(request)
    cookie = identity.cookie_of(request)
    if cookie is None:
        return _with_urls(request, [])
    browser = credentials.cookie_key(cookie)
    await site(request).people.of_browser(browser, label_of(request))
    rooms = await site(request).registry.rooms_of(browser)
    return identity.set_cookie(request, _with_urls(request, rooms), cookie)


@router.get("/rooms/{room}")
async def view(request: Request, room: str) -> Response:
    """A spectator's view."""
    live = await site(request).registry.open(room)
    await identity.require_reader(live, request)
    return answer(live.refresh())


@router.get("/rooms/{room}/door")
async def door(request: Request, room: str) -> Response:
    """The same, or for someone who is `barred` from reading it, only what its door shows."""
    return answer(await door_of(request, await any_room(request, room)))


@router.get("/rooms/{room}/invitation")
async def invitation(request: Request, room: str) -> Response:
    """The link with its QR code and short code, and the home network's if that is needed."""
    return answer(
        await codes.invitation(request, f"/r/{(await counted_room(request, room)).room.id}")
    )


@router.get("/codes/{code}")
async def look_up(request: Request, code: str) -> Response:
    """The page that a short code stands for."""
    return answer({"url": site(request).base_url(request) + await codes.path_of(request, code)})


@router.get("/rooms/{room}/spectators")
async def spectators(request: Request, room: str) -> Response:
    """The named spectators, those connected first."""
    live = await counted_room(request, room)
    people = [
        wire.Spectator(**wire.name_of(person), online=person.id in live.attendance)
        for person in live.room.spectators()
    ]
    people.sort(key=lambda person: not person.online)
    return answer({"spectators": people[:MAX_LISTED_SPECTATORS]})


@router.get("/rooms/{room}/me")
async def me(request: Request, room: str, person: str | None = None) -> Response:
    """Who this credential is here."""
    live = await any_room(request, room)
    who = await identity.of_request(live.room, request, person)
    return answer(shown.me(live.room, who.person, who.key if who.by_cookie else None))


@router.get("/rooms/{room}/chat")
async def earlier_chat(
    request: Request, room: str, before: Before = LAST, person: str | None = None
) -> Response:
    """The messages before a `seq` that the asker may read."""
    live = await any_room(request, room)
    who = await identity.claimed(live.room, request, person)
    await identity.require_reader(live, request)
    found = await live.earlier_chat(who.person if who else None, before)
    return answer(messages.page(live.room, found))


@router.get("/rooms/{room}/log")
async def earlier_steps(request: Request, room: str, before: Before = LAST) -> Response:
    """The steps of the current game before a `ply`."""
    live = await counted_room(request, room)
    work = site(request).reviews.steps(live.room, before, address_of(request))
    return await packed_answer(request, work)


@router.get("/rooms/{room}/hint")
async def hint(request: Request, room: str, person: str | None = None) -> Response:
    """The best action, and its reason."""
    live = await counted_room(request, room)
    who = await identity.of_request(live.room, request, person)
    work = site(request).registry.bots.hint(live, who.person, address_of(request))
    return answer(await while_asked(request, work))
