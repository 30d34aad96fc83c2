"""The tables of rooms."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text, false

from app.people.tables import profile_column
from app.platform.db.tables import about, metadata, sparse


def room_column(primary_key: bool = True) -> Column[str]:
    room = ForeignKey("rooms.id", ondelete="CASCADE")
    return Column("room", Text, room, primary_key=primary_key, nullable=False)


rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("visited", BigInteger, nullable=False),
    Column("started", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("due", BigInteger),
    Column("running", Boolean, nullable=False, server_default=false()),
    Column("awaited", Text),
    Column("lister", Text),
    Column("verdict", Boolean),
    Column("archived", BigInteger),  # When it was last kept for its replays alone.
    Column("waiting", Boolean, nullable=False, server_default=false()),
    Column("pool", Text),
    Column("pooled", BigInteger),  # Since when.
    Column("attended", BigInteger),
    sparse("rooms_by_pool", "pool IS NOT NULL", "pool", "attended"),
    sparse("rooms_by_visit", "archived IS NULL", "started", "visited"),
    sparse("rooms_archived", "archived IS NOT NULL", "archived"),
    Index("rooms_listed", "listed", "visited"),
    sparse("rooms_by_due", "due IS NOT NULL", "due"),
    info=about("nothing", counted=True),
)


entries = Table(
    "entries",
    metadata,
    room_column(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("person", Text, nullable=False),
    Column("command_id", Text),
    Column("channel", Text),
    Column("personal", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Index("entries_once", "room", "person", "command_id", unique=True),
    sparse("entries_chat", "channel IS NOT NULL", "room", "channel", "seq"),
    sqlite_with_rowid=False,
    info=about("names and words, which `RoomPeople` erases"),
)


snapshots = Table(
    "snapshots",
    metadata,
    room_column(),
    Column("seq", Integer, nullable=False),
    Column("body", Text, nullable=False),
    info=about("names and titles, which `RoomPeople` erases"),
)


devices = Table(
    "devices",
    metadata,
    room_column(),
    Column("key", Text, primary_key=True),
    Index("devices_by_key", "key"),
    info=about("hashes of cookies, which open nothing by being here"),
)


admissions = Table(
    "admissions",
    metadata,
    Column("request", Text, primary_key=True),
    room_column(primary_key=False),
    Column("person", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("admissions_by_room", "room"),
    info=about("hashes of requests, for ten minutes"),
)


members = Table(
    "members",
    metadata,
    room_column(),
    Column("person", Text, primary_key=True),
    profile_column(),
    Index("members_by_profile", "profile"),
)


uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
    Column("rest", BigInteger, nullable=False, server_default="0"),
    info=about("nothing"),
)


processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False),
    info=about("nothing", fleeting=True),
)


presence = Table(
    "presence",
    metadata,
    Column("room", Text, primary_key=True),
    Column("process", Text, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
    info=about("public ids of those connected", fleeting=True),
)
