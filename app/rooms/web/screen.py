"""A room's shared screen."""

from fastapi import APIRouter, Request, Response

from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.rooms.web.routes import any_room, door_of

router = APIRouter()
_PAGE = Page("tv.html", "rooms/tv/tv.page.js", texts=("tv", "chat"))


@router.api_route("/r/{room}/tv", methods=READ)
async def room_screen(request: Request, room: str) -> Response:
    try:
        view = await door_of(request, await any_room(request, room))
    except RefusalError as refusal:
        return refused(request, refusal)
    return _PAGE.render(request, game=view["game"], data={"room": view["room"]})
