"""The operator's page, and the privacy page. They need no script."""

from datetime import UTC, datetime

from babel.numbers import format_decimal
from babel.units import format_unit
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.admin.tools import KEPT, SESSION_LIFE, Tools
from app.admin.values import Act
from app.platform.durations import DAY, SECOND
from app.platform.http import bodies
from app.platform.http.language import catalogue_for
from app.platform.http.problems import answer
from app.platform.pages.error_pages import not_found
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.platform.site import count, is_secure, site
from app.platform.texts import Catalogue
from app.rooms.live.room import NAMED_BY

router = APIRouter()
_COOKIE = "tablee_operator"
_ADMIN, _PRIVACY = (
    Page("admin.html", "admin/admin.page.js"),
    Page("privacy.html", "admin/admin.page.js"),
)


def _when(at: int) -> str:
    return datetime.fromtimestamp(at // SECOND, UTC).strftime("%Y-%m-%d %H:%M UTC")


def _size(count: int, language: str) -> str:
    return format_unit(count / 1e6, "digital-megabyte", "short", "#,##0.0", language)


def _told(act: Act, catalogue: Catalogue) -> str:
    """A line of the operator's log, in words. An act of a newer release is given as stored."""
    name, values = act.act, {"room": (act.room or "")[:NAMED_BY], "who": act.detail}
    if name == "block":
        who, hours, _ = act.detail.split()
        name = ("block" if float(hours) else "unblock") + ("" if act.room else "_address")
        values |= {"who": who, "hours": format_decimal(hours, locale=catalogue.language)}
    elif name == "announce":
        values["time"] = _when(int(act.detail))
    elif name == "rename" and act.detail:
        name = "rename_person"
    if f"admin.did.{name}" not in catalogue.texts:
        return " ".join(filter(None, (name, values["room"], act.detail)))
    return catalogue.say(f"admin.did.{name}", **values)


def _unstored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@router.api_route("/admin/enter/{token}", methods=[*READ, "POST"])
async def enter(request: Request, token: str) -> Response:
    """A GET only shows a button, so that a messenger's preview doesn't use the link up."""
    count(request)
    if request.method != "POST":
        return _unstored(_ADMIN.render(request, entering=True))
    session = await site(request)[Tools].sign_in(token)
    if session is None:
        return not_found(request)
    response = RedirectResponse("/admin", 303)
    life, secure = SESSION_LIFE // SECOND, is_secure(request)
    response.set_cookie(
        _COOKIE, session, life, path="/admin", httponly=True, samesite="strict", secure=secure
    )
    return response


def _number(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        raise RefusalError("bad_request", "That is not a number.") from None


async def _act(tools: Tools, form: dict[str, str]) -> None:
    room, person, value = (form.get(field, "") for field in ("room", "person", "value"))
    acts = {
        "unlist": lambda: tools.unlist(room),
        "approve": lambda: tools.approve(room),
        "delete": lambda: tools.delete(room),
        "rename": lambda: tools.rename(room, value, person),
        "erase": lambda: tools.erase(room, person),
        "block": lambda: tools.block_person(room, person, _number(value)),
        "block_address": lambda: tools.block_address(form.get("address", ""), _number(value)),
        "announce": lambda: tools.announce(_number(value)),
        "dismiss": lambda: tools.dismiss(value),
    }
    if form.get("act") not in acts:
        raise RefusalError("bad_request", "There is no such act.")
    await acts[form["act"]]()


async def _export(tools: Tools, form: dict[str, str]) -> Response:
    response = answer(await tools.export_public(form.get("room", ""), form.get("person", "")))
    response.headers["Content-Disposition"] = 'attachment; filename="person.json"'
    return response


@router.api_route("/admin", methods=[*READ, "POST"])
async def admin(request: Request, room: str = "", done: bool = False) -> Response:
    count(request)
    tools, problem = site(request)[Tools], None
    if not await tools.signed_in(request.cookies.get(_COOKIE, "")):
        return not_found(request)
    try:
        if request.method == "POST":
            form = await bodies.form(request)
            if form.get("act") == "export":
                return await _export(tools, form)
            await _act(tools, form)
            return RedirectResponse("/admin?done=1", 303)
        rooms = [await tools.look_up(room)] if room.strip() else None
    except RefusalError as refusal:
        problem, rooms = refusal.code, None
    catalogue = catalogue_for(request)
    page = _ADMIN.render(
        request,
        status=422 if problem else 200,
        entering=False,
        done=done and not problem,
        problem=problem,
        one=rooms is not None,
        rooms=rooms or await tools.rooms(listed=True, limit=50),
        reports=await tools.store.reports(),
        days=await tools.days(),
        acts=[(act.at, _told(act, catalogue)) for act in await tools.store.acts(0, 30)],
        when=_when,
        size=_size,
        day=DAY,
    )
    return _unstored(page)


@router.api_route("/privacy", methods=READ)
async def privacy(request: Request) -> Response:
    return _PRIVACY.render(request, settings=site(request).settings, reports_days=KEPT // DAY)
