"""What becomes of a room that nobody visits. Each step is small, since every move waits for it."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, func, select, update

from app.platform.hooks import Hook
from app.rooms.model import journal
from app.rooms.tables import entries, rooms, snapshots

ROOMS_AT_ONCE = 10
ENTRIES_AT_ONCE = 600
MESSAGES_AT_ONCE = 100


wanted: Hook[[Connection, str, int], bool] = Hook()
"""Whether a room's games must be kept for someone who has been seen after a time."""
deleted: Hook[[Connection, Collection[str]], None] = Hook()


def _archive(db: Connection, room: str, now: int) -> int:
    """Delete some of its chat. Gives the share of a step that this took, in entries."""
    said = (entries.c.room == room, entries.c.channel.is_not(None))
    found = db.execute(
        select(entries.c.seq, entries.c.body).where(*said).limit(MESSAGES_AT_ONCE)
    ).all()
    rewrite = update(entries).where(entries.c.room == room, entries.c.seq == bindparam("at"))
    if rows := [{"at": seq, "body": _silent(body), "channel": None} for seq, body in found]:
        db.execute(rewrite, rows)
    if len(rows) < MESSAGES_AT_ONCE:
        db.execute(update(rooms).where(rooms.c.id == room).values(archived=now))
    return len(rows) * ENTRIES_AT_ONCE // MESSAGES_AT_ONCE


def _silent(body: str) -> str:
    try:
        return journal.silent(body)
    except journal.DAMAGE:
        return "{}"  # Still damaged, and with nobody's words.


def _delete(db: Connection, room: str) -> int:
    """A long log goes from its end, so that what is left is always a room. Gives the entries."""
    last = db.scalar(select(func.max(entries.c.seq)).where(entries.c.room == room)) or 0
    if last > ENTRIES_AT_ONCE:
        db.execute(delete(snapshots).where(snapshots.c.room == room))
        db.execute(
            delete(entries).where(entries.c.room == room, entries.c.seq > last - ENTRIES_AT_ONCE)
        )
    else:
        delete_room(db, room)
    return last


def delete_room(db: Connection, room: str) -> None:
    db.execute(delete(rooms).where(rooms.c.id == room))
    deleted(db, [room])


def retire(
    db: Connection, started: bool, visited_before: int, seen_after: int, now: int
) -> list[str]:
    """Take one small step with the rooms that nobody visits, and give those that it touched.

    A room is deleted, or only loses its chat if it has a game in the history of a profile that
    has been `seen_after` a time.
    """
    unvisited = (
        rooms.c.archived.is_(None),
        rooms.c.started == started,
        rooms.c.visited < visited_before,
    )
    found = select(rooms.c.id).limit(ROOMS_AT_ONCE).with_for_update(skip_locked=True)
    old = db.scalars(found.where(*unvisited)).all()
    if started and not old:
        old = db.scalars(found.where(rooms.c.archived < visited_before)).all()
    touched, work = [], 0
    for room in old:
        if work < ENTRIES_AT_ONCE:
            kept = started and any(wanted(db, room, seen_after))
            work += _archive(db, room, now) if kept else _delete(db, room)
            touched.append(room)
    return touched
