"""A room's page. The server writes its link preview, and the script draws the rest."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.refusal import RefusalError
from app.rooms.model.room import Room
from app.web import identity
from app.web.context import site
from app.web.pages.page import READ, Page
from app.web.pages.trouble import refused

router = APIRouter()
_PAGE = Page(
    "room.html",
    "js/room/main.js",
    styles=("css/table.css", "css/lobby.css", "css/room.css", "css/chat.css"),
    texts=("room",),
    rest="js/room/table.js",
)


async def _may_knock(request: Request, room: Room) -> bool:
    """The page can then show its door without waiting for a socket."""
    welcome = not room.closed and not room.keeps_out(identity.browser_of(request))
    return welcome and await identity.held(room, request) is None


@router.api_route("/r/{room}", methods=READ)
async def room_page(request: Request, room: str) -> Response:
    try:
        live = await site(request).registry.open(room)
        stranger = await _may_knock(request, live.room)
    except RefusalError as refusal:
        return refused(request, refusal)
    view = live.refresh()
    if room.lower() != view["room"]:
        return RedirectResponse(f"/r/{view['room']}")
    seats = view["seats"]
    return _PAGE.render(
        request,
        game=view["game"],
        data={"room": view["room"], "game": view["game"]} | ({"view": view} if stranger else {}),
        host=seats.get(view.get("host"), view.get("organiser", {})).get("name"),
        free=sum(not seat for seat in seats.values()) if view["status"] == "waiting" else 0,
    )
