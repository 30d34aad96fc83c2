"""A profile's past games and ratings."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.people.cookies import profile_if_any
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import site
from app.results.service import Results
from app.results.values import History, Record

router = APIRouter(prefix="/api/me", tags=["profile"])


@router.get("/games")
@returns(History)
async def history(
    request: Request, limit: Annotated[int, Query(ge=1)] = 20, after: str | None = None
) -> Response:
    """Finished games, the latest first, 100 at most."""
    profile = await profile_if_any(request)
    if profile is None:
        return answer(History(games=[]))
    return answer(await site(request)[Results].history(profile, after, min(limit, 100)))


@router.get("/record")
@returns(Record)
async def record(request: Request) -> Response:
    """Ratings, and the record against each friend and each level of bot."""
    return answer(await site(request)[Results].store.record(await profile_if_any(request) or ""))
