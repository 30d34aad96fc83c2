"""Looking at rooms. None of this changes one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.structs import replace

from app.invitations import codes
from app.people.cookies import cookie_of, require_unblocked, set_cookie
from app.people.devices import label_of
from app.people.service import People
from app.platform import credentials
from app.platform.http.answers import Link
from app.platform.http.limits import address_of
from app.platform.http.long_requests import while_asked
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import count, site
from app.rooms.live.listing import Listing
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model.access import Readers
from app.rooms.views import messages, shown, wire
from app.rooms.web import identity, responses
from engine.game import Json

MAX_LISTED_SPECTATORS = 200
LAST = 2**31 - 1
Before = Annotated[int, Query(ge=0, le=LAST)]

router = APIRouter(prefix="/api", tags=["rooms"])


async def any_room(request: Request, room: str) -> LiveRoom:
    """For a route that shows nothing of it until the asker has proved who they are."""
    count(request)
    require_unblocked(request)
    return await site(request)[Registry].open(room)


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
    base = site(request).base_url(request)
    return answer({"rooms": [replace(room, url=f"{base}/r/{room.room}") for room in rooms]})


@router.get("/rooms")
@returns(responses.Rooms)
async def listed_rooms(request: Request) -> Response:
    """The rooms that their hosts have listed, less the abandoned ones."""
    count(request)
    return _with_urls(request, await site(request)[Listing].summaries())


@router.get("/me/rooms")
@returns(responses.Rooms)
async def my_rooms(request: Request) -> Response:
    """This browser's rooms, those that wait for it first."""
    count(request)
    cookie = cookie_of(request)
    if cookie is None:
        return _with_urls(request, [])
    browser = credentials.cookie_key(cookie)
    await site(request)[People].of_browser(browser, label_of(request))
    rooms = await site(request)[Registry].rooms_of(browser)
    return set_cookie(request, _with_urls(request, rooms), cookie)


@router.get("/rooms/{room}")
@returns(wire.View)
async def view(request: Request, room: str) -> Response:
    """A spectator's view."""
    live = await site(request)[Registry].open(room)
    await identity.require_reader(live, request)
    return answer(live.refresh())


@router.get("/rooms/{room}/door")
@returns(responses.Door)
async def door(request: Request, room: str) -> Response:
    """The same, or for someone who is `barred` from reading it, only what its door shows."""
    return answer(await door_of(request, await any_room(request, room)))


@router.get("/rooms/{room}/invitation")
@returns(Link)
async def invitation(request: Request, room: str) -> Response:
    """The link with its QR code and short code, and the home network's if that is needed."""
    return answer(
        await codes.invitation(request, f"/r/{(await counted_room(request, room)).room.id}")
    )


@router.get("/rooms/{room}/spectators")
@returns(responses.Spectators)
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
@returns(wire.Me)
async def me(request: Request, room: str, person: str | None = None) -> Response:
    """Who this credential is here."""
    live = await any_room(request, room)
    who = await identity.of_request(live.room, request, person)
    return answer(shown.me(live.room, who.person, who.key if who.by_cookie else None))


@router.get("/rooms/{room}/chat")
@returns(wire.ChatPage)
async def earlier_chat(
    request: Request, room: str, before: Before = LAST, person: str | None = None
) -> Response:
    """The messages before a `seq` that the asker may read."""
    live = await any_room(request, room)
    who = await identity.claimed(live.room, request, person)
    await identity.require_reader(live, request)
    found = await live.earlier_chat(who.person if who else None, before)
    return answer(messages.page(live.room, found))


@router.get("/rooms/{room}/hint")
@returns(responses.Hint)
async def hint(request: Request, room: str, person: str | None = None) -> Response:
    """The best action, and its reason."""
    live = await counted_room(request, room)
    who = await identity.of_request(live.room, request, person)
    work = site(request)[Registry].bots.hint(live, who.person, address_of(request))
    return answer(await while_asked(request, work))
