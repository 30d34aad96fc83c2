"""Telling the operator of a room, a name or a message."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.admin import reporting
from app.admin.tools import Tools
from app.people.cookies import browser_of
from app.people.service import People
from app.platform.http import bodies
from app.platform.http.answers import Nothing
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import site
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.web import identity
from app.rooms.web.routes import LAST, any_room

router = APIRouter(prefix="/api", tags=["reports"])


class Note(Struct):
    note: str = ""
    person: str | None = None


class Complaint(Note):
    seq: Annotated[int, Meta(ge=1, lt=LAST)] | None = None


async def send(
    request: Request, subject: reporting.Subject, note: str, profile: str | None
) -> None:
    """The note belongs to the `profile` of who the asker is there, or else to their browser's."""
    here = site(request)
    profile = profile or await here[People].of_browser(browser_of(request))
    await reporting.report(here[Tools].store, subject, note, profile, here.clock.wall())


async def of_room(
    request: Request, live: LiveRoom, reporter: str | None, complaint: Complaint
) -> None:
    """Someone who may not read a room can still report it as a whole."""
    site(request).limits.reports.spend(address_of(request))
    if complaint.seq or complaint.person:
        await identity.require_reader(live, request)
    subject = await reporting.in_room(live, reporter, complaint.person, complaint.seq)
    profile = await site(request)[Registry].store.members.profile_of(live.room.id, reporter or "")
    await send(request, subject, complaint.note, profile)


@router.post("/rooms/{room}/reports", status_code=201, openapi_extra=bodies.documented(Complaint))
@returns(Nothing)
async def report(request: Request, room: str, person: str | None = None) -> Response:
    """Report a message that the asker can read, or a person's name, or else the room."""
    live, complaint = await any_room(request, room), await bodies.read(request, Complaint)
    who = await identity.claimed(live.room, request, person)
    await of_room(request, live, who.person if who else None, complaint)
    return answer({}, 201)
