"""The queries behind `app.rooms.ports`."""

from collections.abc import Awaitable, Collection
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    bindparam,
    case,
    delete,
    false,
    func,
    insert,
    null,
    select,
    true,
    union_all,
    update,
)

from app.clock import OUTAGE
from app.rooms.ports import Admission, News, Store, Stored
from app.storage import engines, retention
from app.storage.commits import Committer
from app.storage.database import Database, Queries, deleting, put, reading, writing
from app.storage.schema import (
    admissions,
    analyses,
    browsers,
    devices,
    entries,
    members,
    presence,
    processes,
    rooms,
    snapshots,
    uptime,
)

LISTED_BY_ONE = 5
"""Rooms of one address on the home page."""
_LAST = 2**31 - 1
_in_room = entries.c.room == bindparam("room")
_BETWEEN = (
    select(entries.c.body)
    .where(_in_room, entries.c.seq > bindparam("after"), entries.c.seq <= bindparam("upto"))
    .order_by(entries.c.seq)
)
_SNAPSHOT = select(snapshots.c.seq, snapshots.c.body).where(snapshots.c.room == bindparam("room"))
_NEXT_CHANNEL = select(func.min(entries.c.channel)).where(
    _in_room, entries.c.channel > bindparam("channel")
)
_MESSAGES = (
    select(entries.c.body)
    .where(_in_room, entries.c.channel == bindparam("channel"), entries.c.seq <= bindparam("upto"))
    .order_by(entries.c.seq.desc())
    .limit(bindparam("limit"))
)
_HAS = select(entries.c.seq).where(
    _in_room, entries.c.person == bindparam("person"), entries.c.command_id == bindparam("id")
)


def _entries(db: Connection, room: str, after: int, upto: int | None) -> list[str]:
    return list(db.scalars(_BETWEEN, {"room": room, "after": after, "upto": upto or _LAST}))


def _messages(db: Connection, room: str, upto: dict[str, int], limit: int) -> list[list[str]]:
    wanted = ({"room": room, "channel": c, "upto": seq, "limit": limit} for c, seq in upto.items())
    return [list(reversed(db.scalars(_MESSAGES, each).all())) for each in wanted]


def _admission(db: Connection, request: str, now: int) -> Admission | None:
    query = select(admissions).where(admissions.c.request == request, admissions.c.expires > now)
    row = db.execute(query).first()
    return None if row is None else Admission(*row)


def _load(db: Connection, room: str, limit: int) -> Stored:
    seq, snapshot = db.execute(_SNAPSHOT, {"room": room}).first() or (0, None)
    messages: list[str] = []
    channel: str | None = ""
    while seq and (channel := db.scalar(_NEXT_CHANNEL, {"room": room, "channel": channel})):
        messages += _messages(db, room, {channel: seq}, limit)[0]
    return Stored(snapshot, messages, _entries(db, room, seq, None))


def _has(db: Connection, room: str, person: str, command_id: str) -> bool:
    return db.scalar(_HAS, {"room": room, "person": person, "id": command_id}) is not None


class SqlLogs(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.append = Committer(database).append

    load = reading(_load)
    entries = reading(_entries)
    messages = reading(_messages)
    admission = reading(_admission)
    has = reading(_has)


def _listed(db: Connection, visited_since: int, approved: bool, limit: int) -> list[str]:
    latest = rooms.c.visited.desc()
    turn = func.row_number().over(
        partition_by=func.coalesce(rooms.c.lister, rooms.c.id), order_by=latest
    )
    allowed = rooms.c.verdict == true() if approved else rooms.c.verdict.is_not(false())
    wanted = (rooms.c.listed == true(), rooms.c.visited >= visited_since, allowed)
    found = select(rooms.c.id, rooms.c.visited, turn.label("turn")).where(*wanted).subquery()
    query = select(found.c.id).where(found.c.turn <= LISTED_BY_ONE)
    return list(db.scalars(query.order_by(found.c.turn, found.c.visited.desc()).limit(limit)))


def _owned(browser: str) -> Select[Any]:
    same = browsers.c.profile == members.c.profile
    return select(members).join(browsers, same).where(browsers.c.key == browser)


def _of_device(db: Connection, key: str, limit: int) -> list[tuple[str, str | None]]:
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


def _analysis(db: Connection, room: str, number: int) -> str | None:
    query = select(analyses.c.body).where(analyses.c.room == room, analyses.c.number == number)
    body: str | None = db.scalar(query)
    return body


def _keep_analysis(db: Connection, room: str, number: int, body: str) -> None:
    put(db, analyses, [{"room": room, "number": number, "body": body}])


class SqlDirectory(Queries):
    listed = reading(_listed)
    of_device = reading(_of_device)
    owned = reading(_owned_in)
    note_awaited = writing(_note_awaited)
    due = reading(_due)

    def compact(self) -> Awaitable[None]:
        return self.database.write(engines.compact)

    visit = writing(_visit)
    retire = writing(retention.retire)
    forget_expired = deleting(admissions, lambda now: admissions.c.expires <= now)
    analysis = reading(_analysis)
    keep_analysis = writing(_keep_analysis)


def _lost(db: Connection) -> int:
    return int(db.execute(select(uptime.c.lost)).scalar_one())


def _beat(db: Connection, now: int, outage: int, rest: int) -> int:
    """A clock that has been set back counts as an outage of less than nothing."""
    row = db.execute(select(uptime).with_for_update()).one()
    gap = now - row.seen
    missed = gap > outage + (row.rest if outage else 0) or gap < -2 * OUTAGE
    lost: int = row.lost + (gap if missed and row.seen else 0)
    if gap >= 0 or missed:
        db.execute(update(uptime).values(seen=now, lost=lost, rest=rest))
    return lost


def _announce(db: Connection, process: str, now: int, changes: dict[str, str | None]) -> bool:
    known = db.execute(update(processes).where(processes.c.id == process).values(seen=now)).rowcount
    if not known:
        db.execute(insert(processes).values(id=process, seen=now))
    if left := [room for room, body in changes.items() if body is None]:
        db.execute(delete(presence).where(presence.c.process == process, presence.c.room.in_(left)))
    put(db, presence, [{"room": r, "process": process, "body": b} for r, b in changes.items() if b])
    return bool(known)


def _news(db: Connection, process: str, wanted: Collection[str], since: int) -> dict[str, News]:
    head = select(func.max(entries.c.seq)).where(entries.c.room == rooms.c.id).scalar_subquery()
    heads = db.execute(select(rooms.c.id, head).where(rooms.c.id.in_(wanted)))
    news = {room: News(seq, {}) for room, seq in heads}
    others = select(presence).join(processes).where(processes.c.id != process)
    for room, peer, body in db.execute(
        others.where(processes.c.seen >= since, presence.c.room.in_(news))
    ):
        news[room].presence[peer] = body
    return news


def _forget(db: Connection, process: str | None, seen_before: int) -> None:
    db.execute(
        delete(processes).where((processes.c.id == process) | (processes.c.seen < seen_before))
    )


class SqlProcesses(Queries):
    lost = reading(_lost)
    beat = writing(_beat)
    announce = writing(_announce)
    news = reading(_news)
    forget = writing(_forget)


def open_store(database: Database) -> Store:
    shared = database.engine.dialect.name == "postgresql"
    return Store(SqlLogs(database), SqlDirectory(database), SqlProcesses(database), shared)
