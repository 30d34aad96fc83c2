"""Circles: making one, joining it, looking at it and looking after it."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.admin import reporting
from app.admin.report_routes import Note, send
from app.circles import values
from app.circles.members import no_such_circle
from app.circles.service import Circles
from app.circles.values import Member
from app.invitations import codes
from app.people.cookies import profile_if_any, set_cookie, with_cookie
from app.platform import credentials
from app.platform.clean_text import clean_name, clean_title
from app.platform.durations import DAY
from app.platform.http import bodies
from app.platform.http.answers import Link, Nothing
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import require
from app.platform.site import count, site
from app.rooms.web.admission import require_password

CODE_LIFE = 30 * DAY

router = APIRouter(prefix="/api", tags=["circles"])


class NewCircle(bodies.Named, kw_only=True):
    title: str
    password: str = ""


class CircleChange(Struct):
    title: str | None = None
    closed: bool | None = None


class MemberChange(Struct):
    name: Annotated[Any, Meta(extra_json_schema={"type": "string"})] = None
    organiser: bool | None = None


def circle_id(pasted: str) -> str:
    if found := credentials.room_id_in(pasted):
        return found
    raise no_such_circle()


def _title(typed: str) -> str:
    title = clean_title(typed, "bad_request")
    require(title, "bad_request", "A circle needs a title.")
    return title


async def member_of(request: Request, circle: str) -> Member:
    count(request)
    return await site(request)[Circles].member(request, circle)


@router.post("/circles", status_code=201, openapi_extra=bodies.documented(NewCircle))
@returns(values.Founded)
async def found(request: Request) -> Response:
    """Make a circle, as its first member and organiser."""
    here = site(request)
    here.limits.new_rooms.spend(address_of(request))
    body, (asker, cookie) = await bodies.read(request, NewCircle), with_cookie(request)
    require_password(request, body.password)
    circle, name, title = credentials.new_room_id(), clean_name(body.name), _title(body.title)
    member = await here[Circles].members.found(circle, title, asker, name, here.clock.wall())
    path = f"/c/{circle}"
    code = await codes.code_for(request, path, CODE_LIFE)
    made = values.Founded(
        circle=circle, url=here.base_url(request) + path, code=code, member=member
    )
    return set_cookie(request, answer(made, 201), cookie)


@router.post("/circles/{circle}/join", openapi_extra=bodies.documented(bodies.Named))
@returns(values.Joined)
async def join(request: Request, circle: str) -> Response:
    """Become a member. Someone who is one already stays who they are."""
    count(request)
    name = clean_name((await bodies.read(request, bodies.Named)).name)
    here, (asker, cookie) = site(request), with_cookie(request)
    member = await here[Circles].members.join(circle_id(circle), asker, name, here.clock.wall())
    return set_cookie(request, answer({"member": member}), cookie)


@router.get("/me/circles")
@returns(values.OwnCircles)
async def mine(request: Request) -> Response:
    """This profile's circles, and the challenges that wait for it."""
    profile, circles = await profile_if_any(request), site(request)[Circles]
    if profile is None:
        return answer(values.OwnCircles(circles=[], invitations=[]))
    base = site(request).base_url(request)
    lines = [
        values.CircleLine(circle=each.id, url=f"{base}/c/{each.id}", title=each.title)
        for each in await circles.members.circles_of(profile)
    ]
    tables = await circles.tables(await circles.games.challenges(profile), profile, base)
    waiting = [table for table in tables if not table.you and not all(table.seats.values())]
    return answer(values.OwnCircles(circles=lines, invitations=waiting))


@router.get("/circles/{circle}")
@returns(values.CircleView)
async def view(request: Request, circle: str) -> Response:
    """Its members with their results, and its tables that wait or play."""
    you, here = await member_of(request, circle), site(request)
    return answer(await here[Circles].view(you, here.base_url(request)))


@router.get("/circles/{circle}/invitation")
@returns(Link)
async def invitation(request: Request, circle: str) -> Response:
    """The link with its QR code and its short code."""
    you = await member_of(request, circle)
    return answer(await codes.invitation(request, f"/c/{you.circle}", CODE_LIFE))


@router.patch("/circles/{circle}", status_code=204, openapi_extra=bodies.documented(CircleChange))
async def edit(request: Request, circle: str) -> Response:
    """Give it another title, or close it to new members."""
    you, body = await member_of(request, circle), await bodies.read(request, CircleChange)
    require(you.role == "organiser", "not_host", "Only an organiser can do that.")
    changes: dict[str, object] = {} if body.closed is None else {"closed": body.closed}
    if body.title is not None:
        changes |= {"title": _title(body.title), "profile": you.profile}
    if changes:
        await site(request)[Circles].members.edit(you.circle, **changes)
    return Response(status_code=204)


@router.patch(
    "/circles/{circle}/members/{member}",
    status_code=204,
    openapi_extra=bodies.documented(MemberChange),
)
async def change(request: Request, circle: str, member: str) -> Response:
    """Change one's own name, or say whether a member is an organiser."""
    you, body = await member_of(request, circle), await bodies.read(request, MemberChange)
    name = None if body.name is None else clean_name(body.name)
    await site(request)[Circles].members.change(you, member, name, body.organiser)
    return Response(status_code=204)


@router.delete("/circles/{circle}/members/{member}", status_code=204)
async def remove(request: Request, circle: str, member: str) -> Response:
    """Leave, or remove a member, who then stays out."""
    await site(request)[Circles].members.remove(await member_of(request, circle), member)
    return Response(status_code=204)


@router.post("/circles/{circle}/members/{member}/readmit", status_code=204)
async def readmit(request: Request, circle: str, member: str) -> Response:
    """Let someone who was removed join again."""
    await site(request)[Circles].members.readmit(await member_of(request, circle), member)
    return Response(status_code=204)


@router.post("/circles/{circle}/tables/{room}/decline", status_code=204)
async def decline(request: Request, circle: str, room: str) -> Response:
    """Turn a challenge down. Its table stays open to the circle."""
    you = await member_of(request, circle)
    await site(request)[Circles].games.decline(you, credentials.room_id_in(room) or "")
    return Response(status_code=204)


async def complain(request: Request, circle: str, complaint: Note) -> None:
    """Anyone can report a circle, and a member can report a name in it."""
    site(request).limits.reports.spend(address_of(request))
    members, name = site(request)[Circles].members, None
    circle = (await members.circle(circle_id(circle))).id
    if complaint.person:
        await member_of(request, circle)
        name = {who.member: who.name for who in await members.everyone(circle)}.get(
            complaint.person
        )
        require(name, "not_found", "This circle has no such member.")
    subject = reporting.Subject(person=complaint.person or None, name=name, circle=circle)
    await send(request, subject, complaint.note, None)


@router.post("/circles/{circle}/reports", status_code=201, openapi_extra=bodies.documented(Note))
@returns(Nothing)
async def report(request: Request, circle: str) -> Response:
    """Tell the operator of a member's name, or else of the circle."""
    await complain(request, circle, await bodies.read(request, Note))
    return answer({}, 201)
