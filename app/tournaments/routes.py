"""Tournaments: making one, looking at one, and running its rounds."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.circles.service import Circles
from app.invitations import codes
from app.people.cookies import (
    asker_of,
    profile_if_any,
    require_unblocked,
    set_cookie,
    unknown,
    with_cookie,
)
from app.people.service import People
from app.platform import credentials
from app.platform.clean_text import clean_name, clean_title
from app.platform.http import bodies
from app.platform.http.answers import Link
from app.platform.http.language import catalogue_for
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import RefusalError, require
from app.platform.site import count, site
from app.rooms.live.registry import Registry
from app.rooms.model.commands.base import MAX_CLOCK, MIN_CLOCK, Level
from app.rooms.model.parts import Pace, Timing
from app.rooms.model.setup import game_named, house_rules, seatings_for
from app.rooms.web.admission import require_password
from app.tournaments import model, responses, seasons, views
from app.tournaments.audience import Followers
from app.tournaments.model import ORGANISER, Entrant, Tournament
from app.tournaments.seasons import Seasons
from app.tournaments.service import Tournaments
from app.tournaments.stored import Owner
from engine.game import Json

ROUND_LIMITS = {"live": 2 * 3600, "slow": 30 * 24 * 3600}
LISTED = 20

router = APIRouter(prefix="/api", tags=["tournaments"])


class NewTournament(bodies.Named, kw_only=True):
    title: str
    game: str
    password: str = ""
    rounds: Annotated[int, Meta(ge=1, le=model.MAX_ROUNDS)]
    players: int | None = None
    clock: Annotated[int, Meta(ge=MIN_CLOCK, le=MAX_CLOCK)] | None = None
    pace: Pace | None = None
    rules: Annotated[Any, Meta(extra_json_schema={"type": "object"})] = None
    bots: Level = "medium"
    auto: bool = False
    interval: Annotated[int, Meta(ge=0, le=MAX_CLOCK)] = 0
    limit: Annotated[int, Meta(ge=60, le=90 * 24 * 3600)] | None = None
    circle: str | None = None


class Correction(Struct):
    places: dict[str, int]


def _reading(request: Request) -> Followers:
    count(request)
    require_unblocked(request)
    return site(request)[Tournaments].followers


async def found(request: Request, tournament: str) -> Tournament:
    return await _reading(request).tournament(tournament)


async def holders(request: Request, tournament: Tournament) -> list[str]:
    held = await site(request)[Tournaments].entrants.held(tournament, asker_of(request))
    if not held:
        raise unknown()
    return held


async def organises(request: Request, tournament: Tournament) -> bool:
    """Its circle's organisers are its organisers too. A token counts alone."""
    asker, here = asker_of(request), site(request)
    if ORGANISER in await here[Tournaments].entrants.held(tournament, asker):
        return True
    member = None if asker.token else await here[Seasons].member(request, tournament.id)
    return member is not None and member.role == "organiser"


async def organised(request: Request, name: str) -> str:
    """The id of a tournament whose organiser is asking."""
    tournament = await found(request, name)
    if not await organises(request, tournament):
        await holders(request, tournament)
        raise RefusalError("not_host", "Only the organiser can do that.")
    return tournament.id


def shown(request: Request, tournament: Tournament, status: int = 200) -> Response:
    return answer(views.view(tournament, site(request).clock.lost), status)


async def _place(request: Request, tournament: Tournament) -> Json:
    path = f"/t/{tournament.id}"
    url = site(request).base_url(request) + path
    return {"tournament": tournament.id, "url": url, "code": await codes.code_for(request, path)}


@router.post("/tournaments", status_code=201, openapi_extra=bodies.documented(NewTournament))
@returns(responses.NewTournament)
async def create(request: Request) -> Response:
    """Make a tournament. Its organiser plays only if they also join it."""
    site(request).limits.new_rooms.spend(address_of(request))
    body = await bodies.read(request, NewTournament)
    require_password(request, body.password)
    game, title = game_named(body.game, "bad_request"), clean_title(body.title, "bad_request")
    require(title, "bad_request", "A tournament needs a title.")
    here = site(request)
    member = None if body.circle is None else await here[Circles].member(request, body.circle)
    players = len(game.seatings[0]) if body.players is None else body.players
    pace: Pace = "slow" if Timing(body.clock, body.pace).slow else "live"
    token, (asker, cookie) = credentials.new_token(), with_cookie(request)
    tournament = Tournament(
        v=model.VERSION,
        id=credentials.new_room_id(),
        title=title,
        organiser=Entrant(ORGANISER, clean_name(body.name), keys=(credentials.token_key(token),)),
        game=game.name,
        seats=tuple(seatings_for(game, players, None, "bad_request")[0]),
        planned=body.rounds,
        pace=pace,
        limit=body.limit or ROUND_LIMITS[pace],
        options=house_rules(game.name, body.rules, players),
        clock=body.clock,
        bots=body.bots,
        auto=body.auto,
        interval=body.interval,
    )
    owner = Owner(ORGANISER, await site(request)[People].visit(asker))
    also = member and partial(seasons.hold, member, tournament.id, here.clock.wall())
    await here[Tournaments].ledger.add(tournament, owner, also)
    response = answer({**await _place(request, tournament), "token": token}, 201)
    return set_cookie(request, response, cookie)


@router.get("/me/tournaments")
@returns(responses.Tournaments)
async def mine(request: Request) -> Response:
    """This profile's latest tournaments."""
    profile, ledger = await profile_if_any(request), site(request)[Tournaments].ledger
    names = dict.fromkeys(name for name, _ in await ledger.store.of_profile(profile or ""))
    tournaments = [await ledger.get(name) for name in list(names)[:LISTED]]
    base = site(request).base_url(request)
    lines = [views.line(t) | {"url": f"{base}/t/{t.id}"} for t in tournaments]
    return answer({"tournaments": lines})


@router.get("/tournaments/{tournament}")
@returns(views.View)
async def view(request: Request, tournament: str) -> Response:
    """The current round's tables, and the standings."""
    return answer(await _reading(request).view(tournament))


@router.get("/tournaments/{tournament}/invitation")
@returns(Link)
async def invitation(request: Request, tournament: str) -> Response:
    """The link with its QR code and its short code."""
    return answer(await codes.invitation(request, f"/t/{(await found(request, tournament)).id}"))


@router.get(
    "/tournaments/{tournament}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
)
async def spreadsheet(request: Request, tournament: str) -> Response:
    """The standings, for a spreadsheet in the asker's language."""
    body = await _reading(request).spreadsheet(tournament, catalogue_for(request))
    headers = {
        "Content-Disposition": 'attachment; filename="standings.csv"',
        "Cache-Control": "no-store",
    }
    return Response(body, headers=headers, media_type="text/csv")


@router.get("/tournaments/{tournament}/boards")
@returns(responses.Boards)
async def boards(request: Request, tournament: str) -> Response:
    """The public state of each table of the current round."""
    rounds = (await found(request, tournament)).rounds
    rooms = [table.room for table in rounds[-1].shown] if rounds else []
    states = {
        live.room.id: live.refresh().get("state")
        for live in await site(request)[Registry].all(rooms)
    }
    return answer({"boards": states})


@router.get("/tournaments/{tournament}/rounds/{number}")
@returns(responses.Tables)
async def earlier_round(request: Request, tournament: str, number: int) -> Response:
    """The tables of one round."""
    rounds = (await found(request, tournament)).rounds
    if not 1 <= number <= len(rounds):
        raise RefusalError("not_found", "This tournament has had no such round.")
    return answer({"tables": rounds[number - 1].shown})


@router.post("/tournaments/{tournament}/rounds", status_code=201)
@returns(views.View)
async def next_round(request: Request, tournament: str, round: int | None = None) -> Response:
    """Pair the next round and start its games. With `round`, only if it is that one."""
    name = await organised(request, tournament)
    return shown(request, await site(request)[Tournaments].rounds.start_next(name, round), 201)


@router.post("/tournaments/{tournament}/call")
@returns(views.View)
async def call_round(request: Request, tournament: str, round: int | None = None) -> Response:
    """End the round by the current places."""
    name = await organised(request, tournament)
    return shown(request, await site(request)[Tournaments].call_round(name, round))


@router.put("/tournaments/{tournament}/tables/{room}", openapi_extra=bodies.documented(Correction))
@returns(views.View)
async def correct(request: Request, tournament: str, room: str) -> Response:
    """Correct a table's places."""
    name, body = await organised(request, tournament), await bodies.read(request, Correction)
    return shown(request, await site(request)[Tournaments].correct(name, room, body.places))


@router.post("/tournaments/{tournament}/finish")
@returns(views.View)
async def finish(request: Request, tournament: str) -> Response:
    """Make the current round the last."""
    return shown(
        request, await site(request)[Tournaments].finish(await organised(request, tournament))
    )


@router.post("/tournaments/{tournament}/again", status_code=201)
@returns(responses.NewTournament)
async def again(request: Request, tournament: str) -> Response:
    """Make its circle's next tournament, with the same people and the same credentials."""
    name, here = await organised(request, tournament), site(request)
    also = partial(seasons.carry_on, await here[Seasons].member(request, name), here.clock.wall())
    following = await here[Tournaments].again(name, also)
    return answer(await _place(request, following), 201)
