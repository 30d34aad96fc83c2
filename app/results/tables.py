"""The tables of results."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from app.platform.db.tables import metadata, sparse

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
    sparse("results_stale", "stale", "ended", "room", "number"),
    sparse("results_to_review", "decisions IS NULL AND profile IS NOT NULL", "ended"),
    Index("results_by_profile", "profile", "ended", "room", "number", "seat"),
    Index("results_by_end", "ended"),
    sparse("results_rated", "mu IS NOT NULL", "profile", "game", "ended", "room", "number"),
)
