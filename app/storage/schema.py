"""The tables. A change here needs a new migration.

A table with a `profile` column hangs from a human: merging, exporting and erasing reach it by that
alone. Any other says in its `info` what it holds about people, and what takes that away.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()


def _room(primary_key: bool = True) -> Column[str]:
    room = ForeignKey("rooms.id", ondelete="CASCADE")
    return Column("room", Text, room, primary_key=primary_key, nullable=False)


def _profile(primary_key: bool = False) -> Column[str]:
    profile = ForeignKey("profiles.id", ondelete="CASCADE")
    return Column("profile", Text, profile, primary_key=primary_key, nullable=False)


def _about(people: str, **info: object) -> dict[str, object]:
    return {"people": people, **info}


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
    Column("running", Boolean, nullable=False, server_default=false()),
    Column("awaited", Text),
    Column("lister", Text),
    Column("verdict", Boolean),
    Column("archived", BigInteger),  # When it was last kept for its replays alone.
    _sparse("rooms_by_visit", "archived IS NULL", "started", "visited"),
    _sparse("rooms_archived", "archived IS NOT NULL", "archived"),
    Index("rooms_listed", "listed", "visited"),
    _sparse("rooms_by_due", "due IS NOT NULL", "due"),
    info=_about("nothing"),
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
    info=_about("names and words, which `RoomPeople` erases"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _room(),
    Column("seq", Integer, nullable=False),
    Column("body", Text, nullable=False),
    info=_about("names and titles, which `RoomPeople` erases"),
)

devices = Table(
    "devices",
    metadata,
    _room(),
    Column("key", Text, primary_key=True),
    Index("devices_by_key", "key"),
    info=_about("hashes of cookies, which open nothing by being here"),
)

analyses = Table(
    "analyses",
    metadata,
    _room(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    info=_about("nothing"),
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
    info=_about("hashes of requests, for ten minutes"),
)

profiles = Table(
    "profiles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("merged_into", Text),
    Index("profiles_by_visit", "seen"),
    _sparse("profiles_merged", "merged_into IS NOT NULL", "merged_into"),
    info=_about("the identity itself, which `People` deletes last"),
)

# A seat of `profile` was taken from the devices of `former`.
partings = Table(
    "partings",
    metadata,
    _profile(primary_key=True),
    Column("former", Text, ForeignKey("profiles.id", ondelete="CASCADE"), primary_key=True),
    Index("partings_by_former", "former"),
)

learnt = Table(
    "learnt", metadata, _profile(primary_key=True), Column("item", Text, primary_key=True)
)

browsers = Table(
    "browsers",
    metadata,
    Column("key", Text, primary_key=True),
    _profile(),
    Column("label", Text, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Index("browsers_by_profile", "profile"),
)

members = Table(
    "members",
    metadata,
    _room(),
    Column("person", Text, primary_key=True),
    _profile(),
    Index("members_by_profile", "profile"),
)

links = Table(
    "links",
    metadata,
    Column("key", Text, primary_key=True),
    _profile(),
    Column("mailbox", Text),
    Column("expires", BigInteger, nullable=False),
    Column("used_by", Text),
    Index("links_by_profile", "profile"),
)

# No foreign key to `rooms`: results outlive them.
results = Table(
    "results",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seat", Text, primary_key=True),
    Column("profile", Text, ForeignKey("profiles.id", ondelete="SET NULL")),
    Column("game", Text, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("rules", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("tag", Integer, nullable=False),
    Column("erased", Boolean, nullable=False),
    Column("bot", Text),
    Column("place", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("stood_in", Integer, nullable=False),
    Column("prior_mu", Float),
    Column("prior_sigma", Float),
    Column("mu", Float),
    Column("sigma", Float),
    Column("decisions", Integer),
    Column("best", Integer),
    Column("mistakes", Text),
    Column("ending", Text),
    Column("side", Text),
    Column("unrated", Text),
    Column("corrected", Boolean, nullable=False, server_default=false()),
    Column("stale", Boolean, nullable=False, server_default=false()),
    _sparse("results_stale", "stale", "ended", "room", "number"),
    _sparse("results_to_review", "decisions IS NULL AND profile IS NOT NULL", "ended"),
    Index("results_by_profile", "profile", "ended", "room", "number", "seat"),
    Index("results_by_end", "ended"),
    _sparse("results_rated", "mu IS NOT NULL", "profile", "game", "ended", "room", "number"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("browser", Text, ForeignKey("browsers.key", ondelete="CASCADE"), nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Index("subscriptions_by_browser", "browser"),
    info=_about("endpoints, which go with their browser"),
)

mailboxes = Table(
    "mailboxes",
    metadata,
    _profile(primary_key=True),
    Column("address", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("stop", Text, nullable=False),
    Column("turns", Boolean, nullable=False),
    Index("mailboxes_by_address", "address", unique=True),
    Index("mailboxes_by_stop", "stop"),
)

mailings = Table(
    "mailings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False),
    info=_about("hashes of addresses, which shield their owners from unwanted mail"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    _profile(),
    Column("room", Text, ForeignKey("rooms.id", ondelete="CASCADE")),
    Column("endpoint", Text),
    Column("body", Text, nullable=False),
    Column("first_due", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_due", "due"),
    Index("outbox_by_room", "room"),
    Index("outbox_by_profile", "profile"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("changed", BigInteger, nullable=False),
    Column("due", BigInteger),
    _sparse("tournaments_by_due", "due IS NOT NULL", "due"),
    info=_about("names and titles, which `Entrants` erases"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("entrant", Text, primary_key=True),
    _profile(),
    Index("entrants_by_profile", "profile"),
)

codes = Table(
    "codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("path", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("codes_by_path", "path", unique=True),
    info=_about("nothing"),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room", Text, ForeignKey("rooms.id", ondelete="CASCADE")),
    Column("at", BigInteger, nullable=False),
    Column("person", Text),
    Column("name", Text),
    Column("quote", Text),
    Column("note", Text, nullable=False),
    Column("tournament", Text, ForeignKey("tournaments.id", ondelete="CASCADE")),
    Column("profile", Text, ForeignKey("profiles.id", ondelete="SET NULL")),  # Who sent it.
    Index("reports_by_room", "room", "person"),
    _sparse("reports_by_profile", "profile IS NOT NULL", "profile"),
)

blocks = Table(
    "blocks",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False),
    info=_about("addresses and hashes of credentials, which erasing must not lift"),
)

operator_acts = Table(
    "operator_acts",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("act", Text, nullable=False),
    Column("room", Text),
    Column("detail", Text, nullable=False),
    info=_about("public ids and blocked addresses, and no name"),
)

operator_keys = Table(
    "operator_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False),
    info=_about("nothing", fleeting=True),
)

days = Table(
    "days",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("games", Integer, nullable=False),
    Column("players", Integer, nullable=False),
    Column("bytes", BigInteger, nullable=False),
    info=_about("nothing"),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    info=_about("nothing"),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
    Column("rest", BigInteger, nullable=False, server_default="0"),
    info=_about("nothing"),
)

processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False),
    info=_about("nothing", fleeting=True),
)

presence = Table(
    "presence",
    metadata,
    Column("room", Text, primary_key=True),
    Column("process", Text, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
    info=_about("public ids of those connected", fleeting=True),
)


def owned() -> list[Table]:
    """The tables whose rows hang from a profile."""
    return [table for table in metadata.sorted_tables if "profile" in table.c]


def lasting() -> list[Table]:
    """The tables that matter beyond the life of a process, each after those that it refers to."""
    return [table for table in metadata.sorted_tables if "fleeting" not in table.info]
