"""The lessons, puzzles and days of the streak that a profile has."""

from collections.abc import Collection

from sqlalchemy import Column, Connection, Table, Text, func, select

from app.people.holding import Claim, claim
from app.people.tables import profile_column
from app.platform.db.database import Queries, put, reading, writing
from app.platform.db.tables import metadata
from app.platform.refusal import require

learnt = Table(
    "learnt", metadata, profile_column(primary_key=True), Column("item", Text, primary_key=True)
)


MAX_LEARNT = 10_000


def _learnt(db: Connection, profile: str) -> list[str]:
    query = select(learnt.c.item).where(learnt.c.profile == profile)
    return list(db.scalars(query.order_by(learnt.c.item)))


def _learn(db: Connection, profile: str, items: Collection[str]) -> None:
    known = db.scalar(select(func.count()).where(learnt.c.profile == profile)) or 0
    require(known < MAX_LEARNT, "limit_reached", "This profile holds all the lessons that it can.")
    put(db, learnt, [{"profile": profile, "item": item} for item in sorted({*items})])


class Learnt(Queries):
    of = reading(_learnt)
    add = writing(_learn)


claim(learnt, Claim(keeps=True))
