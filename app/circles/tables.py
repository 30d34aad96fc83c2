"""The tables of circles."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from app.admin.tables import reports
from app.people.tables import profile_column
from app.platform.db.tables import about, metadata


def circle_column(primary_key: bool = False) -> Column[str]:
    circle = ForeignKey("circles.id", ondelete="CASCADE")
    return Column("circle", Text, circle, primary_key=primary_key, nullable=False)


circles = Table(
    "circles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("profile", Text, ForeignKey("profiles.id", ondelete="SET NULL")),  # Whose title it is.
    Column("closed", Boolean, nullable=False),
    Index("circles_by_profile", "profile"),
    info={"counted": True},
)

reports.c.circle.append_foreign_key(ForeignKey("circles.id", ondelete="CASCADE"))

memberships = Table(
    "memberships",
    metadata,
    circle_column(primary_key=True),
    Column("member", Text, primary_key=True),
    profile_column(),
    Column("name", Text, nullable=False),
    Column("tag", Integer, nullable=False),
    Column("role", Text, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("joined", BigInteger, nullable=False),
    Index("memberships_by_profile", "profile"),
)

# No foreign key to `rooms`: results outlive them.
circle_rooms = Table(
    "circle_rooms",
    metadata,
    Column("room", Text, primary_key=True),
    circle_column(),
    Column("invited", Text, nullable=False),
    Index("circle_rooms_by_circle", "circle"),
    info=about("public ids of members"),
)
