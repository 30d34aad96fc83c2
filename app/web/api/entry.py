"""The ways into a room."""

from fastapi import APIRouter, Request, Response

from app.refusal import require
from app.rooms.model import credentials
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.entering import Create, Join, Watch
from app.web import bodies, identity
from app.web.admission import Newcomer, place, require_password
from app.web.api.rooms import any_room
from app.web.context import site
from app.web.limits import address_of
from app.web.links import links_to
from app.web.problems import answer
from engine.game import Json

router = APIRouter(prefix="/api/rooms", tags=["entering"])


def _newcomer(body: bodies.Entering) -> Json:
    return {field: getattr(body, field) for field in bodies.Entering.__struct_fields__}


@router.post("", status_code=201, openapi_extra=bodies.documented(bodies.NewRoom))
async def create_room(request: Request) -> Response:
    """Create a room, and take a seat in it as its host."""
    site(request).limits.new_rooms.spend(address_of(request))
    body = await bodies.read(request, bodies.NewRoom)
    require_password(request, body.password)
    sound = isinstance(body.position, dict | None) and bodies.storable(body.position)
    require(sound, "bad_position", "A position is a plain JSON object.")
    command = Create(
        **{field: getattr(body, field) for field in body.__struct_fields__ if field != "password"}
    )
    return await Newcomer(request, site(request).registry.new_room(), command).admit(status=201)


@router.post("/{room}/join", openapi_extra=bodies.documented(bodies.Joining))
async def join(request: Request, room: str) -> Response:
    """Take a free seat."""
    body = await bodies.read(request, bodies.Joining)
    live = await any_room(request, room)
    command = Join(**_newcomer(body), seat=body.seat, nonce=body.nonce)
    return await Newcomer(request, live, command).admit(body.unless_here)


@router.post("/{room}/watch", openapi_extra=bodies.documented(bodies.Watching))
async def watch(request: Request, room: str) -> Response:
    """Become a named spectator."""
    body = await bodies.read(request, bodies.Watching)
    live = await any_room(request, room)
    return await Newcomer(request, live, Watch(**_newcomer(body))).admit(body.unless_here)


@router.post("/{room}/link")
async def private_link(request: Request, room: str, person: str | None = None) -> Response:
    """Make a link that opens this person's place on another device."""
    live = await any_room(request, room)
    who = await identity.keyed(live, request, await identity.of_request(live.room, request, person))
    token = credentials.new_token()
    command = AddKey(id=credentials.new_id(), key=credentials.token_key(token))
    await live.submit(who.person, command, who.key)
    return answer({"token": token, **await links_to(request, f"/r/{live.room.id}#key={token}")})


@router.post("/{room}/adopt", openapi_extra=bodies.documented(bodies.Adopting))
async def adopt(request: Request, room: str) -> Response:
    """Let this browser's cookie stand for the person of a private link."""
    body = await bodies.read(request, bodies.Adopting)
    live = await any_room(request, room)
    who = identity.by_token(live.room, body.token)
    identity.require_unblocked(request, who.key)
    asker, cookie = identity.with_cookie(request)
    await site(request).people.open_link(live, who.person, who.key, asker)
    return identity.set_cookie(request, answer(place(request, live, who.person)), cookie)
