"""The form that reports to the operator. It needs no script."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from fastapi import APIRouter, Request, Response

from app.admin import report_routes
from app.platform.http import bodies
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.rooms.model.access import Readers
from app.rooms.views import messages, wire
from app.rooms.web import identity
from app.rooms.web.routes import any_room

router = APIRouter()
_PAGE = Page("report.html", "admin/admin.page.js")
SHOWN = 30


async def form_page(
    request: Request,
    send: Callable[[report_routes.Complaint], Awaitable[None]],
    people: Sequence[Any],
    said: Sequence[wire.ChatMessage] = (),
    **about: Any,
) -> Response:
    form, problem = {}, None
    if request.method == "POST":
        try:
            form = await bodies.form(request)
            kind, _, which = form.get("about", "").partition(":")
            seq = int(which) if kind == "seq" and which.isdecimal() and len(which) < 10 else None
            named = which if kind == "person" else None
            await send(report_routes.Complaint(form.get("note", ""), named, seq))
        except RefusalError as refusal:
            problem = refusal.code
    page = _PAGE.render(
        request,
        status=422 if problem else 200,
        sent=request.method == "POST" and not problem,
        problem=problem,
        note=form.get("note", ""),
        said=said,
        people=[who for who in people if not who.erased],
        **about,
    )
    page.headers["Cache-Control"] = "no-store"
    return page


@router.api_route("/r/{room}/report", methods=[*READ, "POST"])
async def of_room(request: Request, room: str, person: str | None = None) -> Response:
    try:
        live = await any_room(request, room)
        who = await identity.claimed(live.room, request, person)
        names = await identity.names(live.room, request)
    except RefusalError as refusal:
        return refused(request, refusal)
    reader, people, said = who.person if who else None, [], []
    if not Readers(live.room).refusal(names):
        people = [p for p in live.room.people.values() if not p.bot and p.id != reader]
        # On a shared device, whispers are listed only for the person whom the room's page named.
        said = [
            m
            for m in messages.page(live.room, live.chat.read(live.room, reader)).chat
            if not (m.line or m.phrase) and m.person != reader and (person or not m.recipient)
        ]
    return await form_page(
        request,
        lambda complaint: report_routes.of_room(request, live, reader, complaint),
        people[:SHOWN],
        said[-SHOWN:][::-1],
        kind="room",
        back=f"/r/{live.room.id}",
    )
