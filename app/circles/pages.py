"""The pages of a circle: making one, its own, and reporting it."""

from fastapi import APIRouter, Request, Response

from app.admin.report_page import form_page
from app.circles import routes
from app.circles.service import Circles
from app.circles.values import INSIDE, Circle
from app.people.cookies import require_unblocked
from app.platform.http.language import catalogue_for
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.platform.site import count, site

router = APIRouter()

_PAGE = Page("circle.html", "circles/circle.page.js", ("circle", "home", "push"))


async def _found(request: Request, circle: str) -> Circle:
    count(request)
    require_unblocked(request)
    return await site(request)[Circles].members.circle(routes.circle_id(circle))


@router.api_route("/c/new", methods=READ)
async def new_circle(request: Request) -> Response:
    return _PAGE.render(request, title=catalogue_for(request).say("page.circle"))


@router.api_route("/c/{circle}", methods=READ)
async def circle_page(request: Request, circle: str) -> Response:
    try:
        found = await _found(request, circle)
    except RefusalError as refusal:
        return refused(request, refusal)
    title = found.title or catalogue_for(request).say("ui.circle")
    return _PAGE.render(request, data={"circle": found.id}, title=title)


@router.api_route("/c/{circle}/report", methods=[*READ, "POST"])
async def report_page(request: Request, circle: str) -> Response:
    circles = site(request)[Circles]
    try:
        found = await _found(request, circle)
        you = await circles.member_if_any(request, found.id)
        people = await circles.members.everyone(found.id) if you else []
    except RefusalError as refusal:
        return refused(request, refusal)
    return await form_page(
        request,
        lambda complaint: routes.complain(request, found.id, complaint),
        [who for who in people if who.role in INSIDE and who != you],
        kind="circle",
        back=f"/c/{found.id}",
    )
