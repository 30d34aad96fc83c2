"""The people of a tournament."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.people.cookies import asker_of, require_unblocked, set_cookie, unknown, with_cookie
from app.people.values import Asker
from app.platform import credentials
from app.platform.http import bodies
from app.platform.http.links import links_to
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import require
from app.platform.site import count, site
from app.rooms.web.admission import request_name
from app.rooms.web.forms import Watching
from app.tournaments import responses
from app.tournaments.model import ORGANISER, Entrant
from app.tournaments.routes import found, holders, organised, organises
from app.tournaments.seasons import Seasons
from app.tournaments.service import Tournaments

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["tournaments"])


class Adopting(bodies.Adopting):
    exclusive: bool = False


class Change(Struct):
    name: Annotated[Any, Meta(extra_json_schema={"type": "string"})] = None
    withdrawn: bool | None = None


def _newcomer(name: Any) -> tuple[Entrant, str]:
    token = credentials.new_token()
    keys = (credentials.token_key(token),)
    return Entrant(credentials.new_id(), name, keys=keys), token


async def _link(
    request: Request, tournament: str, entrant: str, token: str, status: int
) -> Response:
    links = await links_to(request, f"/t/{tournament}#key={token}")
    return answer({"entrant": entrant, "token": token, **links}, status)


async def _by_organiser(request: Request, tournament: str, entrant: str) -> bool:
    """False if the entrant is asking for themselves. Anyone else is refused."""
    known = await found(request, tournament)
    if await organises(request, known):
        return True
    require(entrant in await holders(request, known), "not_host", "Only the organiser can do that.")
    return False


@router.post("/join", openapi_extra=bodies.documented(Watching))
@returns(responses.Entered)
async def join(request: Request, tournament: str) -> Response:
    """Enter. The token opens the entrant's seat in each of their rooms."""
    count(request)
    body, (asker, cookie) = (
        await bodies.read(request, Watching),
        with_cookie(request),
    )
    wanted, token = _newcomer(body.name)
    name, people = request_name(request, tournament, body), site(request)[Tournaments].entrants
    entrant = await people.join(tournament, wanted, asker, name, body.unless_here)
    return set_cookie(request, answer({"entrant": entrant, "token": token}), cookie)


@router.get("/me")
@returns(responses.Entrants)
async def me(request: Request, tournament: str) -> Response:
    """Who this credential is here."""
    known, here = await found(request, tournament), site(request)
    organiser, home = await organises(request, known), await here[Seasons].home(known.id)
    held = await here[Tournaments].entrants.held(known, asker_of(request))
    if not (held or organiser):
        raise unknown()
    welcome = home and (home.founding or await here[Seasons].member(request, known.id))
    entrants = [who for who in held if who != ORGANISER]
    return answer(
        responses.Entrants(entrants, organiser, home.circle if home and welcome else None)
    )


@router.post("/adopt", openapi_extra=bodies.documented(Adopting))
@returns(responses.Entered)
async def adopt(request: Request, tournament: str) -> Response:
    """Let this browser stand for the person of a private link."""
    body, people = await bodies.read(request, Adopting), site(request)[Tournaments].entrants
    known, (asker, cookie) = await found(request, tournament), with_cookie(request)
    key = credentials.token_key(body.token.strip())
    held = await people.held(known, Asker(key, None))
    if not held:
        raise unknown()
    require_unblocked(request, key)
    await people.adopt(known, held[0], asker, body.exclusive)
    return set_cookie(request, answer({"entrant": held[0]}), cookie)


@router.post("/entrants", status_code=201, openapi_extra=bodies.documented(bodies.Named))
@returns(responses.EntrantLink)
async def add(request: Request, tournament: str) -> Response:
    """Enter someone else, who then opens the private link."""
    name, body = await organised(request, tournament), await bodies.read(request, bodies.Named)
    entrant, token = _newcomer(body.name)
    await site(request)[Tournaments].entrants.add(name, entrant)
    return await _link(request, name, entrant.id, token, 201)


@router.patch("/entrants/{entrant}", status_code=204, openapi_extra=bodies.documented(Change))
async def change(request: Request, tournament: str, entrant: str) -> Response:
    """Rename, withdraw or bring back an entrant. Only the organiser renames."""
    noted, body = (
        await _by_organiser(request, tournament, entrant),
        await bodies.read(request, Change),
    )
    people = site(request)[Tournaments].entrants
    if body.name is not None:
        require(noted, "not_host", "Only the organiser can do that.")
        await people.change_name(tournament, entrant, body.name, locked=False)
    if body.withdrawn is not None:
        await people.withdraw(tournament, entrant, body.withdrawn, noted)
    return Response(status_code=204)


@router.delete("/entrants/{entrant}", status_code=204)
async def erase(request: Request, tournament: str, entrant: str) -> Response:
    """Erase oneself from this tournament and its rooms."""
    held = await holders(request, await found(request, tournament))
    require(entrant in held, "not_allowed", "Only an entrant can erase themselves.")
    await site(request)[Tournaments].entrants.remove(tournament, entrant)
    return Response(status_code=204)


@router.post("/entrants/{entrant}/link")
@returns(responses.EntrantLink)
async def give_back(request: Request, tournament: str, entrant: str) -> Response:
    """Give a seat back: a new private link, which ends the entrant's other credentials."""
    name = await organised(request, tournament)
    token = await site(request)[Tournaments].entrants.give_back(name, entrant)
    return await _link(request, name, entrant, token, 200)
