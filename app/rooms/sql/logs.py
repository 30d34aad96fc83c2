"""Reading rooms' logs."""

from sqlalchemy import (
    Connection,
    bindparam,
    func,
    select,
)

from app.platform.db.database import Database, Queries, reading
from app.rooms.rows import Admission, Stored
from app.rooms.sql.commits import Committer
from app.rooms.tables import admissions, entries, snapshots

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
    """The latest entries of each channel, up to a `seq`."""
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


class Logs(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.append = Committer(database).append

    load = reading(_load)
    entries = reading(_entries)
    messages = reading(_messages)
    admission = reading(_admission)
    has = reading(_has)
