"""A person across rooms. The cookie says who."""

from fastapi import APIRouter, Request, Response

from app.people import responses
from app.people.cookies import browser_of, profile_if_any, profile_of, set_cookie, with_cookie
from app.people.service import People
from app.people.values import Account
from app.platform.http import bodies
from app.platform.http.answers import Link, Nothing
from app.platform.http.links import links_to
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import count, site

router = APIRouter(prefix="/api/me", tags=["profile"])


@router.get("")
@returns(Account)
async def account(request: Request) -> Response:
    """This profile's devices and address. A browser with no profile has no device."""
    profile, browser = await profile_if_any(request), browser_of(request)
    return answer(await site(request)[People].account(profile, browser))


@router.delete("", status_code=204)
async def erase(request: Request) -> Response:
    """Erase this person from every room and tournament, and sign them out everywhere."""
    await site(request)[People].erase(await profile_of(request))
    return Response(status_code=204)


@router.post("/link")
@returns(Link)
async def link(request: Request) -> Response:
    """Make a link, good once and for ten minutes, that lets another browser share this profile."""
    token = await site(request)[People].link(await profile_of(request))
    return answer({"token": token, **await links_to(request, f"/me#link={token}")})


@router.post("/adopt", openapi_extra=bodies.documented(bodies.Adopting))
@returns(Nothing)
async def adopt(request: Request) -> Response:
    """Share the profile of a link. What this browser had is merged in."""
    count(request)
    body = await bodies.read(request, bodies.Adopting)
    asker, cookie = with_cookie(request)
    await site(request)[People].sign_in(body.token, asker)
    return set_cookie(request, answer({}), cookie)


@router.delete("/devices", status_code=204)
async def sign_out_others(request: Request) -> Response:
    """Sign out every browser but this one, and end all tokens and private links."""
    kept = [browser_of(request) or ""]
    await site(request)[People].keep_only(await profile_of(request), kept)
    return Response(status_code=204)


@router.delete("/devices/{device}", status_code=204)
async def sign_out(request: Request, device: str) -> Response:
    """Sign one browser out, and end all tokens and private links."""
    await site(request)[People].sign_out(await profile_of(request), device)
    return Response(status_code=204)


@router.get("/export")
@returns(responses.Export)
async def export(request: Request) -> Response:
    """All that is stored about this person."""
    response = answer(await site(request)[People].export(await profile_of(request)))
    response.headers["Content-Disposition"] = 'attachment; filename="tablee.json"'
    return response
