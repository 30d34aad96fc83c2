"""The profile's page. It is the same for everyone: its script asks for what is private."""

from fastapi import APIRouter, Request, Response

from app.web.pages.page import READ, Page

router = APIRouter()
_PAGE = Page(
    "profile.html",
    "js/profile/main.js",
    styles=("css/lobby.css", "css/profile.css"),
    texts=("profile", "push", "room", "house", "coach"),
)


@router.api_route("/me", methods=READ)
async def profile_page(request: Request) -> Response:
    return _PAGE.render(request, installing="install" in request.query_params)
