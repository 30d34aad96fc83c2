"""What makes processes agree: a browser gets one seat, and two who ask at once get one room.

Each is read before choosing a room, and changed with the entry that gives the seat. If another
request has changed it meanwhile, that entry is not stored.
"""

from typing import NamedTuple

from sqlalchemy import Column, Connection, Index, Table, Text, select, update

from app.platform.db.database import Queries, add, reading
from app.platform.db.tables import about, facts, metadata
from app.platform.refusal import OvertakenError
from app.rooms.tables import room_column

tickets = Table(
    "tickets",
    metadata,
    Column("key", Text, primary_key=True),
    Column("pool", Text, primary_key=True),
    room_column(primary_key=False),
    Index("tickets_by_room", "room"),
    info=about("hashes of cookies, which open nothing by being here"),
)
_LATEST = "latest_match"


class Ticket(NamedTuple):
    browser: str
    pool: str
    room: str | None
    """Where this browser was last seated."""
    latest: str | None
    """The room that was last made, for anyone."""


def _ticket(db: Connection, browser: str, pool: str) -> Ticket:
    room = select(tickets.c.room).filter_by(key=browser, pool=pool).scalar_subquery()
    latest = select(facts.c.value).filter_by(name=_LATEST).scalar_subquery()
    return Ticket(browser, pool, *db.execute(select(room, latest)).one())


def _swap(
    db: Connection, table: Table, key: dict[str, str], column: str, old: str | None, new: str
) -> None:
    same = update(table).filter_by(**key, **{column: old}).values({column: new})
    if not (db.execute(same).rowcount if old else add(db, table, {**key, column: new})):
        raise OvertakenError


def use(ticket: Ticket, room: str, made: bool, db: Connection) -> None:
    """Raises `OvertakenError`."""
    if made:
        _swap(db, facts, {"name": _LATEST}, "value", ticket.latest, room)
    _swap(db, tickets, {"key": ticket.browser, "pool": ticket.pool}, "room", ticket.room, room)


class Tickets(Queries):
    get = reading(_ticket)
