"""The tables of the operator."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from app.platform.db.tables import about, metadata, sparse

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
    Column("place", Text),
    Column("profile", Text, ForeignKey("profiles.id", ondelete="SET NULL")),  # Who sent it.
    Column("circle", Text),
    Index("reports_by_room", "room", "person"),
    sparse("reports_by_profile", "profile IS NOT NULL", "profile"),
    info={"counted": True},
)


operator_acts = Table(
    "operator_acts",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("act", Text, nullable=False),
    Column("room", Text),
    Column("detail", Text, nullable=False),
    info=about("public ids and blocked addresses, and no name"),
)


operator_keys = Table(
    "operator_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False),
    info=about("nothing", fleeting=True),
)


days = Table(
    "days",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("games", Integer, nullable=False),
    Column("players", Integer, nullable=False),
    Column("bytes", BigInteger, nullable=False),
    info=about("nothing"),
)
