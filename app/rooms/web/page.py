"""A room's page. The server writes its link preview, and the script draws the rest."""

from collections.abc import Sequence

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.people.cookies import require_unblocked
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.platform.site import site
from app.rooms.live.audience import Viewer
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.web import identity
from app.rooms.web.routes import door_of
from engine.game import Json

router = APIRouter()
_PAGE = Page("room.html", "rooms/room.page.js", texts=("room",))


class _NoSocket:
    def send_frames(self, frames: Sequence[bytes]) -> None: ...

    def hang_up(self, code: int) -> None: ...


def _first_sight(live: LiveRoom, door: Json, who: identity.Identity | None) -> Json:
    """What the page can draw without waiting for a socket: the door, or a member's table."""
    if who is None:
        return {"view": door}
    if not who.by_cookie:
        return {}  # The socket will give this browser a key.
    viewer = Viewer(_NoSocket(), False, *who)
    snapshot = msgspec.json.decode(live.audience.preview(viewer))
    if seat := snapshot["view"].get("you"):
        snapshot["view"]["seats"][seat]["online"] = True  # Whoever reads this is there.
    return {"snapshot": snapshot}


@router.api_route("/r/{room}", methods=READ)
async def room_page(request: Request, room: str) -> Response:
    try:
        require_unblocked(request)
        live = await site(request)[Registry].open(room)
        view = await door_of(request, live)
        who = await identity.held(live.room, request)
    except RefusalError as refusal:
        return refused(request, refusal)
    if room.lower() != view["room"]:
        return RedirectResponse(f"/r/{view['room']}")
    seats = view["seats"]
    page = _PAGE.render(
        request,
        game=view["game"],
        data={"room": view["room"], "game": view["game"]} | _first_sight(live, view, who),
        host=seats.get(view.get("host"), view.get("organiser", {})).get("name"),
        free=sum(not seat for seat in seats.values()) if view["status"] == "waiting" else 0,
    )
    if who:  # It may hold a hand of cards, and whispers.
        page.headers["Cache-Control"] = "no-store"
    return page
