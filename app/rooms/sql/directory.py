"""What is known of rooms without loading them."""

from collections.abc import Awaitable, Collection
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    bindparam,
    case,
    exists,
    false,
    func,
    null,
    select,
    true,
    union_all,
    update,
)

from app.people.tables import browsers
from app.platform.db import engines
from app.platform.db.database import Queries, deleting, reading, writing
from app.rooms.rows import Listed, Unrecorded
from app.rooms.sql import retention
from app.rooms.tables import admissions, devices, entries, members, rooms

LISTED_BY_ONE = 5
"""Rooms of one address on the home page."""


_LISTED = (rooms.c.id, rooms.c.attended, rooms.c.verdict)


def _listed(
    db: Connection, visited_since: int, attended_since: int, approved: bool, limit: int
) -> list[Listed]:
    latest = rooms.c.visited.desc()
    turn = func.row_number().over(
        partition_by=func.coalesce(rooms.c.lister, rooms.c.id),
        order_by=(rooms.c.waiting.desc(), latest),
    )
    allowed = rooms.c.verdict == true() if approved else rooms.c.verdict.is_not(false())
    kept_up = rooms.c.attended.is_(None) | (rooms.c.attended >= attended_since)
    wanted = (rooms.c.listed == true(), rooms.c.visited >= visited_since, allowed, kept_up)
    found = (
        select(*_LISTED, rooms.c.visited, rooms.c.waiting, turn.label("turn"))
        .where(*wanted)
        .subquery()
    )
    query = select(found.c.id, found.c.attended, found.c.verdict).where(
        found.c.turn <= LISTED_BY_ONE
    )
    query = query.order_by(found.c.waiting.desc(), found.c.turn, found.c.visited.desc())
    return [Listed(*row) for row in db.execute(query.limit(limit))]


def _pooled(db: Connection, pool: str, attended_since: int) -> list[Listed]:
    """Those that have waited longest first."""
    query = select(*_LISTED).where(rooms.c.pool == pool, rooms.c.attended >= attended_since)
    query = query.where(rooms.c.verdict.is_not(false())).order_by(rooms.c.pooled, rooms.c.id)
    return [Listed(*row) for row in db.execute(query)]


def note_listing(room: str, times: dict[str, int | None], db: Connection) -> None:
    db.execute(update(rooms).where(rooms.c.id == room).values(times))


def _record(db: Connection, found: Collection[Unrecorded]) -> None:
    """As unattended, and waiting since their last visit. Not those that have changed meanwhile."""
    for room, seq, waiting, pool in sorted(found):
        changed = exists().where(entries.c.room == room, entries.c.seq > seq)
        unknown = update(rooms).where(rooms.c.id == room, rooms.c.attended.is_(None), ~changed)
        since = func.coalesce(rooms.c.pooled, rooms.c.visited)
        db.execute(unknown.values(attended=0, waiting=waiting, pool=pool, pooled=since))


def _attend(
    db: Connection, attended: Collection[str], now: int, first: Collection[Unrecorded]
) -> None:
    _record(db, first)
    free = select(rooms.c.id).where(rooms.c.id.in_(attended), rooms.c.attended < now)
    free = free.with_for_update(skip_locked=True, key_share=True)
    db.execute(update(rooms).where(rooms.c.id.in_(free)).values(attended=now))


def _owned(browser: str) -> Select[Any]:
    same = browsers.c.profile == members.c.profile
    return select(members).join(browsers, same).where(browsers.c.key == browser)


def _of_device(db: Connection, key: str, limit: int) -> list[tuple[str, str | None]]:
    """A browser's rooms, those that wait first, then its profile's people in each."""
    owned = _owned(key).with_only_columns(members.c.room, members.c.person)
    both = union_all(owned, select(devices.c.room, null()).where(devices.c.key == key)).subquery()
    waits = func.max(case((rooms.c.awaited == both.c.person, 1), else_=0))
    order = (waits.desc(), rooms.c.running.desc(), rooms.c.visited.desc())
    first = select(rooms.c.id).join(both, both.c.room == rooms.c.id).group_by(rooms.c.id)
    first = first.where(rooms.c.archived.is_(None))
    ids = list(db.scalars(first.order_by(*order).limit(limit)))
    people = db.execute(owned.where(members.c.room.in_(ids)))
    return [*((room, None) for room in ids), *((row.room, row.person) for row in people)]


def _owned_in(db: Connection, room: str, browser: str) -> list[str]:
    """The people of a room that belong to a browser's profile."""
    return [row.person for row in db.execute(_owned(browser).where(members.c.room == room))]


def _note_awaited(db: Connection, awaited: dict[str, str]) -> None:
    rows = [{"room": room, "awaited": person} for room, person in sorted(awaited.items())]
    db.execute(update(rooms).where(rooms.c.id == bindparam("room")), rows)


def _due(db: Connection, now: int, limit: int) -> list[str]:
    query = select(rooms.c.id).where(rooms.c.due <= now)
    return list(db.scalars(query.order_by(rooms.c.due.desc()).limit(limit)))


def _visit(db: Connection, visited: Collection[str], now: int) -> None:
    # A row that is locked is being written, which notes the visit too.
    free = select(rooms.c.id).where(rooms.c.id.in_(visited))
    free = free.with_for_update(skip_locked=True, key_share=True)
    db.execute(update(rooms).where(rooms.c.id.in_(free)).values(visited=now, archived=None))


class Directory(Queries):
    listed = reading(_listed)
    pooled = reading(_pooled)
    record = writing(_record)
    attend = writing(_attend)
    of_device = reading(_of_device)
    owned = reading(_owned_in)
    note_awaited = writing(_note_awaited)
    due = reading(_due)

    def compact(self) -> Awaitable[None]:
        return self.database.write(engines.compact)

    visit = writing(_visit)
    retire = writing(retention.retire)
    forget_expired = deleting(admissions, lambda now: admissions.c.expires <= now)
