"""The ways into a room."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request, Response

from app.people.cookies import require_unblocked, set_cookie, with_cookie
from app.platform import credentials
from app.platform.http import bodies
from app.platform.http.answers import Link
from app.platform.http.limits import address_of
from app.platform.http.links import links_to
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import require
from app.platform.site import site
from app.rooms.live.registry import Registry
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.entering import Create, Join, Watch
from app.rooms.people import RoomPeople
from app.rooms.rows import Also
from app.rooms.web import identity, responses
from app.rooms.web.admission import Newcomer, place, require_password
from app.rooms.web.forms import Entering, Joining, NewRoom, Watching
from app.rooms.web.routes import any_room
from engine.game import Json

router = APIRouter(prefix="/api/rooms", tags=["entering"])


class Creating:
    """Each step may refuse a new room, or give what to store with its first entry."""

    def __init__(self) -> None:
        self.steps: list[Callable[[Request, NewRoom, str], Awaitable[Also | None]]] = []

    async def also(self, request: Request, body: NewRoom, room: str) -> Also:
        found = [await step(request, body, room) for step in self.steps]

        def store(db: Any) -> None:
            for also in filter(None, found):
                also(db)

        return store


def _newcomer(body: Entering) -> Json:
    return {field: getattr(body, field) for field in Entering.__struct_fields__}


@router.post("", status_code=201, openapi_extra=bodies.documented(NewRoom))
@returns(responses.Place)
async def create_room(request: Request) -> Response:
    """Create a room, and take a seat in it as its host."""
    site(request).limits.new_rooms.spend(address_of(request))
    body = await bodies.read(request, NewRoom)
    require_password(request, body.password)
    sound = isinstance(body.position, dict | None) and bodies.storable(body.position)
    require(sound, "bad_position", "A position is a plain JSON object.")
    fields = set(body.__struct_fields__).intersection(Create.__struct_fields__)
    command = Create(**{field: getattr(body, field) for field in fields})
    live = site(request)[Registry].new_room()
    also = await site(request)[Creating].also(request, body, live.room.id)
    asked = " ".join(filter(None, (body.circle, *body.invite))), command
    return await Newcomer(request, live, command, also, asked).admit(status=201)


@router.post("/{room}/join", openapi_extra=bodies.documented(Joining))
@returns(responses.Place)
async def join(request: Request, room: str) -> Response:
    """Take a free seat."""
    body = await bodies.read(request, Joining)
    live = await any_room(request, room)
    command = Join(**_newcomer(body), seat=body.seat, nonce=body.nonce, program=body.program)
    return await Newcomer(request, live, command).admit(body.unless_here)


@router.post("/{room}/watch", openapi_extra=bodies.documented(Watching))
@returns(responses.Place)
async def watch(request: Request, room: str) -> Response:
    """Become a named spectator."""
    body = await bodies.read(request, Watching)
    live = await any_room(request, room)
    return await Newcomer(request, live, Watch(**_newcomer(body))).admit(body.unless_here)


@router.post("/{room}/link")
@returns(Link)
async def private_link(request: Request, room: str, person: str | None = None) -> Response:
    """Make a link that opens this person's place on another device."""
    live = await any_room(request, room)
    who = await identity.keyed(live, request, await identity.of_request(live.room, request, person))
    token = credentials.new_token()
    command = AddKey(id=credentials.new_id(), key=credentials.token_key(token))
    await live.submit(who.person, command, who.key)
    return answer({"token": token, **await links_to(request, f"/r/{live.room.id}#key={token}")})


@router.post("/{room}/adopt", openapi_extra=bodies.documented(bodies.Adopting))
@returns(responses.Place)
async def adopt(request: Request, room: str) -> Response:
    """Let this browser's cookie stand for the person of a private link."""
    body = await bodies.read(request, bodies.Adopting)
    live = await any_room(request, room)
    who = identity.by_token(live.room, body.token)
    require_unblocked(request, who.key)
    asker, cookie = with_cookie(request)
    await site(request)[RoomPeople].open_link(live, who.person, who.key, asker)
    return set_cookie(request, answer(place(request, live, who.person)), cookie)
