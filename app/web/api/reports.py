"""Telling the operator of a room, a tournament, a name or a message."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.admin import reporting
from app.rooms.live.room import LiveRoom
from app.tournaments.model import Tournament
from app.web import bodies, identity
from app.web.api.rooms import LAST, any_room
from app.web.api.tournaments import found
from app.web.context import site
from app.web.limits import address_of
from app.web.problems import answer

router = APIRouter(prefix="/api", tags=["reports"])


class Note(Struct):
    note: str = ""
    person: str | None = None


class Complaint(Note):
    seq: Annotated[int, Meta(ge=1, lt=LAST)] | None = None


async def _send(
    request: Request, subject: reporting.Subject, note: str, sender: str | None
) -> None:
    """`sender` is who the asker is there, if anyone. The note belongs to their profile."""
    here, place = site(request), subject.room or subject.tournament or ""
    profile = await here.people.store.of_person(place, sender) if sender else None
    profile = profile or await here.people.of_browser(identity.browser_of(request))
    await reporting.report(here.tools.store, subject, note, profile, here.registry.clock.wall())


async def of_room(
    request: Request, live: LiveRoom, reporter: str | None, complaint: Complaint
) -> None:
    """Someone who may not read a room can still report it as a whole."""
    site(request).limits.reports.spend(address_of(request))
    if complaint.seq or complaint.person:
        await identity.require_reader(live, request)
    subject = await reporting.in_room(live, reporter, complaint.person, complaint.seq)
    await _send(request, subject, complaint.note, reporter)


async def of_tournament(request: Request, tournament: Tournament, complaint: Note) -> None:
    site(request).limits.reports.spend(address_of(request))
    held = await site(request).tournaments.entrants.held(tournament, identity.asker_of(request))
    subject = reporting.in_tournament(tournament, complaint.person)
    await _send(request, subject, complaint.note, held[0] if held else None)


@router.post("/rooms/{room}/reports", status_code=201, openapi_extra=bodies.documented(Complaint))
async def report(request: Request, room: str, person: str | None = None) -> Response:
    """Report a message that the asker can read, or a person's name, or else the room."""
    live, complaint = await any_room(request, room), await bodies.read(request, Complaint)
    who = await identity.claimed(live.room, request, person)
    await of_room(request, live, who.person if who else None, complaint)
    return answer({}, 201)


@router.post(
    "/tournaments/{tournament}/reports", status_code=201, openapi_extra=bodies.documented(Note)
)
async def report_tournament(request: Request, tournament: str) -> Response:
    """Report an entrant's name or the organiser's, or else the tournament."""
    await of_tournament(request, await found(request, tournament), await bodies.read(request, Note))
    return answer({}, 201)
