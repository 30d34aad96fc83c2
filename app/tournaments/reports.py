"""Reporting a tournament, or a name in it, to the operator."""

from fastapi import APIRouter, Request, Response

from app.admin import reporting
from app.admin.report_page import form_page
from app.admin.report_routes import Note, send
from app.people.cookies import asker_of
from app.platform.http import bodies
from app.platform.http.answers import Nothing
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ
from app.platform.refusal import RefusalError
from app.platform.site import site
from app.tournaments.model import Tournament
from app.tournaments.routes import found
from app.tournaments.service import Tournaments

router, pages = APIRouter(tags=["reports"]), APIRouter()


async def of_tournament(request: Request, tournament: Tournament, complaint: Note) -> None:
    site(request).limits.reports.spend(address_of(request))
    held = await site(request)[Tournaments].entrants.held(tournament, asker_of(request))
    store, person = site(request)[Tournaments].ledger.store, complaint.person
    subject = reporting.Subject(
        None, tournament.id, person, person and tournament.person(person).name
    )
    await send(
        request, subject, complaint.note, await store.profile_of(tournament.id, [*held, ""][0])
    )


@router.post(
    "/api/tournaments/{tournament}/reports", status_code=201, openapi_extra=bodies.documented(Note)
)
@returns(Nothing)
async def report_tournament(request: Request, tournament: str) -> Response:
    """Report an entrant's name or the organiser's, or else the tournament."""
    await of_tournament(request, await found(request, tournament), await bodies.read(request, Note))
    return answer({}, 201)


@pages.api_route("/t/{tournament}/report", methods=[*READ, "POST"])
async def report_page(request: Request, tournament: str) -> Response:
    try:
        known = await found(request, tournament)
    except RefusalError as refusal:
        return refused(request, refusal)
    return await form_page(
        request,
        lambda complaint: of_tournament(request, known, complaint),
        known.people,
        kind="tournament",
        back=f"/t/{known.id}",
    )
