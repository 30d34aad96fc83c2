"""The tables. A change here needs a new migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()


def _room(primary_key: bool = True) -> Column[str]:
    room = ForeignKey("rooms.id", ondelete="CASCADE")
    return Column("room", Text, room, primary_key=primary_key, nullable=False)


def _sparse(name: str, where: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("visited", BigInteger, nullable=False),
    Column("started", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("due", BigInteger),
    Index("rooms_by_visit", "started", "visited"),
    Index("rooms_listed", "listed", "visited"),
    _sparse("rooms_by_due", "due IS NOT NULL", "due"),
)

entries = Table(
    "entries",
    metadata,
    _room(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("person", Text, nullable=False),
    Column("command_id", Text),
    Column("channel", Text),
    Column("personal", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Index("entries_once", "room", "person", "command_id", unique=True),
    _sparse("entries_chat", "channel IS NOT NULL", "room", "channel", "seq"),
    sqlite_with_rowid=False,
)

snapshots = Table(
    "snapshots",
    metadata,
    _room(),
    Column("seq", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    _room(),
    Column("key", Text, primary_key=True),
    Index("devices_by_key", "key"),
)

analyses = Table(
    "analyses",
    metadata,
    _room(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

admissions = Table(
    "admissions",
    metadata,
    Column("request", Text, primary_key=True),
    _room(primary_key=False),
    Column("person", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("admissions_by_room", "room"),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
)

processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False),
    info={"fleeting": True},
)

presence = Table(
    "presence",
    metadata,
    Column("room", Text, primary_key=True),
    Column("process", Text, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
    info={"fleeting": True},
)


def lasting() -> list[Table]:
    """The tables that matter beyond the life of a process, each after those that it refers to."""
    return [table for table in metadata.sorted_tables if "fleeting" not in table.info]
