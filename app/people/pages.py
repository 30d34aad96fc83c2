"""The profile's page. It is the same for everyone: its script asks for what is private."""

from fastapi import APIRouter, Request, Response

from app.people.cookies import cookie_of, set_cookie, with_cookie
from app.platform.pages.page import READ, Page

router = APIRouter()
_PAGE = Page(
    "profile.html", "people/profile.page.js", texts=("profile", "push", "room", "house", "coach")
)


@router.api_route("/me", methods=READ)
async def profile_page(request: Request) -> Response:
    page = _PAGE.render(request, installing="install" in request.query_params)
    if cookie_of(request):
        return page
    # A link is good for one browser, which must have its cookie even if an answer is lost.
    page.headers["Cache-Control"] = "no-store"
    return set_cookie(request, page, with_cookie(request)[1])
