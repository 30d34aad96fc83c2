"""Asking to play with whoever is waiting."""

import asyncio
from collections import defaultdict
from functools import partial

from fastapi import APIRouter, Request, Response

from app.matching import sql
from app.matching.sql import Ticket, Tickets
from app.people.cookies import set_cookie, with_cookie
from app.platform import credentials
from app.platform.clean_text import clean_name
from app.platform.http import bodies
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import OvertakenError, RefusalError, UnavailableError
from app.platform.site import count, site
from app.rooms.live.listing import Listing
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import pool, waiting
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.matching import CreateMatch, JoinMatch, SitForMatch
from app.rooms.model.setup import game_named, seatings_for
from app.rooms.web import identity, responses
from app.rooms.web.admission import Newcomer, place, require_password

MAX_ATTEMPTS = 50
_NOT_THIS_ROOM = ("room_full", "removed", "limit_reached", "no_such_room")

router = APIRouter(prefix="/api", tags=["entering"])


class Wish(bodies.Named, kw_only=True):
    game: str
    players: int | None = None
    password: str = ""


class Queues:
    """A process serves each pool's askers in turn, so that they don't race each other."""

    def __init__(self) -> None:
        self.of: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


async def _again(request: Request, live: LiveRoom, who: identity.Identity) -> Response:
    """A new token for someone whom the cookie opens."""
    who, token = await identity.keyed(live, request, who), credentials.new_token()
    await live.submit(who.person, AddKey(key=credentials.token_key(token)), who.key)
    found = answer({**place(request, live, who.person), "token": token})
    return set_cookie(request, found, with_cookie(request)[1])


def _goes_on(live: LiveRoom, person: str, name: str) -> bool:
    """Their seat still answers that wish: its room waits, or someone there waits for them."""
    room, now = live.room, live.context().now
    if not room.seat_of(person) or pool.pool_name(room.play.game, len(room.seats)) != name:
        return False
    others = (who for who in room.humans().values() if who != person)
    awaited = any(live.attendance.gone_for(who, now) < waiting.PATIENCE for who in others)
    return room.status == "waiting" or (room.status == "playing" and awaited)


async def _sit(request: Request, live: LiveRoom, wish: Wish, ticket: Ticket) -> Response:
    use = partial(sql.use, ticket, live.room.id, False)
    who = await identity.held(live.room, request)
    if who is None:
        command = JoinMatch(name=wish.name, pool=ticket.pool)
        return await Newcomer(request, live, command, use, ("play", wish)).admit(unless_here=True)
    if not live.room.seat_of(who.person):
        await live.submit(who.person, SitForMatch(pool=ticket.pool), also=use)
    return await _again(request, live, who)


async def _seat(request: Request, wish: Wish, ticket: Ticket) -> Response:
    here = site(request)
    for live in await here[Registry].all([ticket.room] if ticket.room else []):
        who = await identity.held(live.room, request)
        if who and _goes_on(live, who.person, ticket.pool):
            return await _again(request, live, who)
    async for live in here[Listing].waiting_in(ticket.pool):
        try:
            return await _sit(request, live, wish, ticket)
        except RefusalError as refusal:
            if refusal.code not in _NOT_THIS_ROOM:
                raise
    require_password(request, wish.password)
    here.limits.new_rooms.spend(address_of(request))
    live = here[Registry].new_room()
    command = CreateMatch(
        name=wish.name,
        game=wish.game,
        players=wish.players,
        clock=pool.STRANGERS_CLOCK,
        listed=True,
    )
    use = partial(sql.use, ticket, live.room.id, True)
    return await Newcomer(request, live, command, use, ("play", wish)).admit()


@router.post("/play", openapi_extra=bodies.documented(Wish))
@returns(responses.Place)
async def play(request: Request) -> Response:
    """Take a seat in the listed room that has waited longest, or else in a new one."""
    count(request)
    wish, here = await bodies.read(request, Wish), site(request)
    game, _ = game_named(wish.game, "bad_request"), clean_name(wish.name)
    players = len(game.seatings[0]) if wish.players is None else wish.players
    seatings_for(game, players, None, "bad_request")
    name, browser = pool.pool_name(game.name, players), with_cookie(request)[0].browser
    assert browser is not None
    async with here[Queues].of[name]:
        for _attempt in range(MAX_ATTEMPTS):
            try:
                return await _seat(request, wish, await here[Tickets].get(browser, name))
            except RefusalError as refusal:
                if not isinstance(refusal, OvertakenError) and refusal.code != "already_here":
                    raise
    raise UnavailableError("Too many are asking at once. Try again.")
