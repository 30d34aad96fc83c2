"""The tables of tournaments."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
)

from app.admin.tables import reports
from app.circles.tables import circle_column
from app.people.tables import profile_column
from app.platform.db.tables import about, metadata, sparse

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("changed", BigInteger, nullable=False),
    Column("due", BigInteger),
    sparse("tournaments_by_due", "due IS NOT NULL", "due"),
    info=about("names and titles, which `Entrants` erases", counted=True),
)


reports.append_constraint(ForeignKeyConstraint(["place"], ["tournaments.id"], ondelete="CASCADE"))

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("entrant", Text, primary_key=True),
    profile_column(),
    Index("entrants_by_profile", "profile"),
)

circle_tournaments = Table(
    "circle_tournaments",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    circle_column(),
    Column("founding", Boolean, nullable=False),  # The circle grew from it: entrants may join.
    Column("held", BigInteger, nullable=False),
    Index("circle_tournaments_by_circle", "circle", "held"),
    info=about("nothing"),
)
