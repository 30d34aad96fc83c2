"""The operator's queries."""

from collections.abc import Collection
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, true, update

from app.admin import tables
from app.admin.tables import days, operator_acts, operator_keys, reports
from app.admin.values import Act, Day, Report, RoomRow
from app.people.holding import Claim, claim
from app.platform.db.database import Queries, add, deleting, put, reading, writing
from app.platform.db.tables import facts, metadata
from app.platform.durations import DAY
from app.results.tables import results
from app.rooms.live import writes
from app.rooms.sql import retention
from app.rooms.tables import rooms

_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def _rooms(db: Connection, prefix: str, listed: bool, limit: int | None) -> list[RoomRow]:
    query = select(rooms.c.id, rooms.c.visited, rooms.c.listed, rooms.c.verdict)
    query = query.where(rooms.c.id.startswith(prefix, autoescape=True))
    query = query.where(rooms.c.listed == true()) if listed else query
    return [
        RoomRow(*row) for row in db.execute(query.order_by(rooms.c.visited.desc()).limit(limit))
    ]


def _judge(db: Connection, room: str, verdict: bool) -> None:
    db.execute(update(rooms).where(rooms.c.id == room).values(verdict=verdict))


@writes.committing.add
def _with_an_entry(change: writes.Change) -> partial[None] | None:
    return (
        partial(_unname, change.room.id, change.entry.by) if change.entry.command.scrubs else None
    )


def _unname(room: str, person: str, db: Connection) -> None:
    db.execute(update(reports).filter_by(room=room, person=person).values(name=None, quote=None))


def _erasing(db: Connection, ids: Collection[str], erased: bool) -> bool:
    if erased:
        db.execute(update(reports).where(reports.c.profile.in_(ids)).values(note=""))
    return False


claim(reports, Claim(deleting=_erasing))


def _add_report(db: Connection, report: Report, most: int) -> bool:
    there = select(func.count()).select_from(reports)
    full = (
        db.scalar(there.filter_by(room=report.room, place=report.place, circle=report.circle)) or 0
    ) >= most
    if not full:
        db.execute(insert(reports), report._asdict())
    return not full


def _reports(db: Connection) -> list[Report]:
    return [
        Report(*row) for row in db.execute(select(reports).order_by(reports.c.at.desc()).limit(200))
    ]


def _dismiss(db: Connection, report: str) -> bool:
    return bool(db.execute(delete(reports).where(reports.c.id == report)).rowcount)


def _note(db: Connection, at: int, act: str, room: str | None, detail: str) -> None:
    """Ids come in order with no gap, so that a server which follows them misses none."""
    row, latest = (
        {"at": at, "act": act, "room": room, "detail": detail},
        func.max(operator_acts.c.id),
    )
    while not add(db, operator_acts, {**row, "id": (db.scalar(select(latest)) or 0) + 1}):
        pass


def _acts(db: Connection, after: int, limit: int) -> list[Act]:
    """The latest first."""
    query = select(operator_acts).where(operator_acts.c.id > after)
    return [Act(*row) for row in db.execute(query.order_by(operator_acts.c.id.desc()).limit(limit))]


def _add_key(db: Connection, key: str, expires: int) -> None:
    db.execute(insert(operator_keys), {"key": key, "expires": expires})


def _use_key(db: Connection, key: str, now: int) -> bool:
    valid = (operator_keys.c.key == key, operator_keys.c.expires > now)
    return bool(db.execute(delete(operator_keys).where(*valid)).rowcount)


def _has_key(db: Connection, key: str, now: int) -> bool:
    valid = (operator_keys.c.key == key, operator_keys.c.expires > now)
    return db.scalar(select(operator_keys.c.key).where(*valid)) is not None


def _size(db: Connection) -> int:
    return int(db.exec_driver_sql(_SIZE[db.dialect.name]).scalar_one())


def _count_days(db: Connection, today: int) -> list[dict[str, Any]]:
    counted = []
    for day in (today - 1, today):
        ended = results.c.ended.between(day * DAY, (day + 1) * DAY - 1)
        played = select(results.c.room, results.c.number).where(ended).distinct().subquery()
        games = db.scalar(select(func.count()).select_from(played))
        players = db.scalar(select(func.count(results.c.profile.distinct())).where(ended))
        then = db.scalar(select(days.c.bytes).where(days.c.day == day)) if day < today else None
        counted.append({"day": day, "games": games, "players": players, "bytes": then or _size(db)})
    return counted


def _keep_days(db: Connection, today: int, counted: list[dict[str, Any]]) -> list[Day]:
    put(db, days, counted)
    latest = select(days).where(days.c.day.between(today - 89, today)).order_by(days.c.day)
    return [Day(*row) for row in db.execute(latest)]


def _address(db: Connection) -> str:
    """Where a server last listened, as its own machine would say it."""
    port = db.scalar(select(facts.c.value).where(facts.c.name == "port"))
    return f"http://127.0.0.1:{port or 8000}"


def note_port(db: Connection, port: int) -> None:
    put(db, facts, [{"name": "port", "value": str(port)}])


def _totals(db: Connection) -> dict[str, int]:
    counted = (table for table in metadata.tables.values() if "counted" in table.info)
    counts = {t.name: db.scalar(select(func.count()).select_from(t)) or 0 for t in counted}
    return counts | {"bytes": _size(db)}


def _old_act(before: int) -> ColumnElement[bool]:
    """The latest stays, since the next id follows it."""
    latest = select(func.max(operator_acts.c.id)).correlate(None).scalar_subquery()
    return (operator_acts.c.at < before) & (operator_acts.c.id < latest)


class AdminStore(Queries):
    rooms = reading(_rooms)
    judge = writing(_judge)
    delete_room = writing(retention.delete_room)
    add_report = writing(_add_report)
    reports = reading(_reports)
    dismiss = writing(_dismiss)
    note = writing(_note)
    acts = reading(_acts)
    add_key = writing(_add_key)
    use_key = writing(_use_key)
    has_key = reading(_has_key)
    address = reading(_address)
    totals = reading(_totals)
    _count_days = reading(_count_days)
    _keep_days = writing(_keep_days)
    _forget_keys = deleting(operator_keys, lambda now: operator_keys.c.expires <= now)
    _forget_reports = deleting(tables.reports, lambda before: reports.c.at < before)
    _forget_acts = deleting(operator_acts, _old_act)

    async def count_day(self, now: int) -> list[Day]:
        return await self._keep_days(now // DAY, await self._count_days(now // DAY))

    async def tidy(self, now: int, before: int) -> None:
        await self._forget_keys(now)
        await self._forget_reports(before)
        await self._forget_acts(before)
