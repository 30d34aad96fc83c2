"""The ways into a room."""

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from app.refusal import require
from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.entering import Create, Entering, Join, Watch
from app.web import bodies, identity
from app.web.api.rooms import counted_room
from app.web.context import site
from app.web.limits import address_of
from app.web.links import links_to
from app.web.problems import answer
from engine.game import Json

router = APIRouter(prefix="/api/rooms", tags=["entering"])


def _place(request: Request, live: LiveRoom, person: str) -> Json:
    room = live.room
    place = {"room": room.id, "url": site(request).room_url(request, room.id), "person": person}
    return {**place, "seat": seat} if (seat := room.seat_of(person)) else place


async def _enter(
    request: Request, live: LiveRoom, command: Entering, status: int = 200
) -> Response:
    person, token = credentials.new_id(), credentials.new_token()
    cookie = identity.cookie_of(request) or credentials.new_token()
    device = credentials.cookie_key(cookie)
    keys = (credentials.token_key(token), device)
    await live.submit(person, replace(command, id=credentials.new_id(), keys=keys), device=device)
    response = answer({**_place(request, live, person), "token": token}, status)
    return identity.set_cookie(request, response, cookie)


@router.post("", status_code=201, openapi_extra=bodies.documented(bodies.NewRoom))
async def create_room(request: Request) -> Response:
    """Create a room, and take a seat in it as its host."""
    registry = site(request).registry
    site(request).limits.new_rooms.spend(address_of(request))
    body = await bodies.read(request, bodies.NewRoom)
    sound = isinstance(body.position, dict | None) and bodies.storable(body.position)
    require(sound, "bad_position", "A position is a plain JSON object.")
    command = Create(**{field: getattr(body, field) for field in body.__struct_fields__})
    live = registry.new_room()
    response = await _enter(request, live, command, 201)
    registry.loaded.setdefault(live.room.id, live)
    return response


@router.post("/{room}/join", openapi_extra=bodies.documented(bodies.Joining))
async def join(request: Request, room: str) -> Response:
    """Take a free seat."""
    body = await bodies.read(request, bodies.Joining)
    live = await counted_room(request, room)
    return await _enter(request, live, Join(name=body.name, seat=body.seat, nonce=body.nonce))


@router.post("/{room}/watch", openapi_extra=bodies.documented(bodies.Named))
async def watch(request: Request, room: str) -> Response:
    """Become a named spectator."""
    body = await bodies.read(request, bodies.Named)
    return await _enter(request, await counted_room(request, room), Watch(name=body.name))


@router.post("/{room}/link")
async def private_link(request: Request, room: str, person: str | None = None) -> Response:
    """Make a link that opens this person's place on another device."""
    live = await counted_room(request, room)
    who, token = identity.of_request(live.room, request, person), credentials.new_token()
    command = AddKey(id=credentials.new_id(), key=credentials.token_key(token))
    await live.submit(who.person, command, who.key)
    return answer({"token": token, **await links_to(request, live.room.id, f"#key={token}")})


@router.post("/{room}/adopt", openapi_extra=bodies.documented(bodies.Adopting))
async def adopt(request: Request, room: str) -> Response:
    """Let this browser's cookie stand for the person of a private link."""
    body = await bodies.read(request, bodies.Adopting)
    live = await counted_room(request, room)
    who = identity.by_token(live.room, body.token)
    cookie = identity.cookie_of(request) or credentials.new_token()
    device = credentials.cookie_key(cookie)
    await live.submit(who.person, AddKey(id=credentials.new_id(), key=device), who.key, device)
    return identity.set_cookie(request, answer(_place(request, live, who.person)), cookie)
