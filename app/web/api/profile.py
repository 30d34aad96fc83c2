"""A person across rooms. The cookie says who."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta, Struct

from app.people.ports import Account
from app.results.ports import History
from app.web import bodies, identity
from app.web.api.rooms import count
from app.web.context import site
from app.web.devices import label_of
from app.web.limits import address_of
from app.web.links import links_to
from app.web.problems import answer

router = APIRouter(prefix="/api/me", tags=["profile"])


class Learning(Struct):
    learnt: Annotated[
        list[Annotated[str, Meta(pattern=r"^[\w.:-]{1,64}(?![\s\S])")]], Meta(max_length=200)
    ]


async def profile_if_any(request: Request) -> str | None:
    count(request)
    return await site(request).people.of_browser(identity.browser_of(request), label_of(request))


async def profile_of(request: Request) -> str:
    profile = await profile_if_any(request)
    if profile is None:
        raise identity.unknown()
    return profile


@router.get("")
async def account(request: Request) -> Response:
    """This profile's devices and address. A browser with no profile has no device."""
    profile, browser = await profile_if_any(request), identity.browser_of(request)
    people = site(request).people
    found = await people.account(profile, browser) if profile and browser else Account(devices=[])
    found.mail = site(request).courier.mailer.on
    return answer(found)


@router.delete("", status_code=204)
async def erase(request: Request) -> Response:
    """Erase this person from every room and tournament, and sign them out everywhere."""
    await site(request).people.erase(await profile_of(request))
    return Response(status_code=204)


@router.post("/link")
async def link(request: Request) -> Response:
    """Make a link, good once and for ten minutes, that lets another browser share this profile."""
    token = await site(request).people.link(await profile_of(request))
    return answer({"token": token, **await links_to(request, f"/me#link={token}")})


@router.post("/adopt", openapi_extra=bodies.documented(bodies.Adopting))
async def adopt(request: Request) -> Response:
    """Share the profile of a link. What this browser had is merged in."""
    count(request)
    body = await bodies.read(request, bodies.Adopting)
    asker, cookie = identity.with_cookie(request)
    await site(request).people.sign_in(body.token, asker)
    return identity.set_cookie(request, answer({}), cookie)


@router.delete("/devices", status_code=204)
async def sign_out_others(request: Request) -> Response:
    """Sign out every browser but this one, and end all tokens and private links."""
    kept = [identity.browser_of(request) or ""]
    await site(request).people.keep_only(await profile_of(request), kept)
    return Response(status_code=204)


@router.delete("/devices/{device}", status_code=204)
async def sign_out(request: Request, device: str) -> Response:
    """Sign one browser out, and end all tokens and private links."""
    await site(request).people.sign_out(await profile_of(request), device)
    return Response(status_code=204)


@router.get("/games")
async def history(
    request: Request, limit: Annotated[int, Query(ge=1)] = 20, after: str | None = None
) -> Response:
    """Finished games, the latest first, 100 at most."""
    profile = await profile_if_any(request)
    if profile is None:
        return answer(History(games=[]))
    return answer(await site(request).results.history(profile, after, min(limit, 100)))


@router.get("/record")
async def record(request: Request) -> Response:
    """Ratings, and the record against each friend and each level of bot."""
    return answer(await site(request).results.store.record(await profile_if_any(request) or ""))


@router.get("/progress")
async def progress(request: Request) -> Response:
    """Accuracy game by game, and the kinds of mistake. Asking has the latest games analysed."""
    profile = await profile_if_any(request) or ""
    return answer(await site(request).progress.of(profile, address_of(request)))


@router.get("/learnt")
async def learnt(request: Request) -> Response:
    """The lessons finished, the puzzles solved and the days of the streak."""
    profile = await profile_if_any(request)
    return answer({"learnt": await site(request).people.store.learnt(profile) if profile else []})


@router.post("/learnt", openapi_extra=bodies.documented(Learning))
async def learn(request: Request) -> Response:
    """Add to them. A browser that has no profile gets one."""
    count(request)
    body, (asker, cookie) = await bodies.read(request, Learning), identity.with_cookie(request)
    site(request).limits.stored.spend(address_of(request), 100 * (1 + len(body.learnt)))
    people = site(request).people
    profile = await people.visit(asker)
    await people.store.learn(profile, body.learnt)
    found = answer({"learnt": await people.store.learnt(profile)})
    return identity.set_cookie(request, found, cookie)


@router.get("/export")
async def export(request: Request) -> Response:
    """All that is stored about this person."""
    response = answer(await site(request).people.export(await profile_of(request)))
    response.headers["Content-Disposition"] = 'attachment; filename="tablee.json"'
    return response
