"""Heartbeats, and who is connected to which process."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, insert, select, update

from app.platform.clock import OUTAGE
from app.platform.db.database import Queries, put, reading, writing
from app.rooms.rows import News
from app.rooms.tables import entries, presence, processes, rooms, uptime


def _lost(db: Connection) -> int:
    """The total of all outages."""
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
    """Say that a process is alive, and who is connected to it. False if it was forgotten."""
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


class Processes(Queries):
    lost = reading(_lost)
    beat = writing(_beat)
    announce = writing(_announce)
    news = reading(_news)
    forget = writing(_forget)
