"""Telling the operator of a room, a name or a message."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.admin import reporting
from app.rooms.live.room import LiveRoom
from app.web import bodies, identity
from app.web.api.rooms import LAST, counted_room
from app.web.context import site
from app.web.limits import address_of
from app.web.problems import answer

router = APIRouter(prefix="/api/rooms", tags=["reports"])


class Complaint(Struct):
    note: str = ""
    person: str | None = None
    seq: Annotated[int, Meta(ge=1, lt=LAST)] | None = None


async def send(
    request: Request, live: LiveRoom, reporter: str | None, complaint: Complaint
) -> None:
    here = site(request)
    here.limits.reports.spend(address_of(request))
    about = (complaint.note, complaint.person, complaint.seq)
    await reporting.report(here.tools.store, live, reporter, here.registry.clock.wall(), *about)


@router.post("/{room}/reports", status_code=201, openapi_extra=bodies.documented(Complaint))
async def report(request: Request, room: str, person: str | None = None) -> Response:
    """Report a message that the asker can read, or a person's name, or else the room."""
    live, complaint = await counted_room(request, room), await bodies.read(request, Complaint)
    who = await identity.claimed(live.room, request, person)
    await send(request, live, who.person if who else None, complaint)
    return answer({}, 201)
