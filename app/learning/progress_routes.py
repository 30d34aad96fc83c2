"""What a profile has learnt, and how well it plays."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.learning import responses
from app.learning.learnt import Learnt
from app.learning.progress import Progress
from app.learning.values import Improvement
from app.people.cookies import profile_if_any, set_cookie, with_cookie
from app.people.service import People
from app.platform.http import bodies
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import count, site

router = APIRouter(prefix="/api/me", tags=["profile"])


class Learning(Struct):
    learnt: Annotated[
        list[Annotated[str, Meta(pattern=r"^[\w.:-]{1,64}(?![\s\S])")]], Meta(max_length=200)
    ]


@router.get("/progress")
@returns(Improvement)
async def progress(request: Request) -> Response:
    """Accuracy game by game, and the kinds of mistake. Asking has the latest games analysed."""
    profile = await profile_if_any(request) or ""
    return answer(await site(request)[Progress].of(profile, address_of(request)))


@router.get("/learnt")
@returns(responses.Learnt)
async def learnt(request: Request) -> Response:
    """The lessons finished, the puzzles solved and the days of the streak."""
    profile = await profile_if_any(request)
    return answer({"learnt": await site(request)[Learnt].of(profile) if profile else []})


@router.post("/learnt", openapi_extra=bodies.documented(Learning))
@returns(responses.Learnt)
async def learn(request: Request) -> Response:
    """Add to them. A browser that has no profile gets one."""
    count(request)
    body, (asker, cookie) = await bodies.read(request, Learning), with_cookie(request)
    site(request).limits.stored.spend(address_of(request), 100 * (1 + len(body.learnt)))
    profile, store = await site(request)[People].visit(asker), site(request)[Learnt]
    await store.add(profile, body.learnt)
    return set_cookie(request, answer({"learnt": await store.of(profile)}), cookie)
