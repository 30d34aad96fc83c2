"""The queries behind `app.profiles.ports.ProgressStore`. A review is kept on its result's row."""

import json
from collections import Counter

from sqlalchemy import Connection, select, update

from app.learning.values import Accuracy, Review
from app.platform.db.database import Queries, reading, writing
from app.results.tables import results
from app.rooms.tables import rooms
from engine.registry import GAMES

GAMES_COUNTED = 50
_WAITING = (results.c.decisions.is_(None), results.c.profile.is_not(None), ~results.c.erased)


def _unreviewed(
    db: Connection, profile: str | None, ended_by: int, limit: int
) -> list[tuple[str, int]]:
    """The room and number of games that one profile, or any, waits for. The latest first."""
    query = select(results.c.room, results.c.number).join(rooms, rooms.c.id == results.c.room)
    query = query.where(*_WAITING, results.c.ended <= ended_by)
    if profile is not None:
        query = query.where(results.c.profile == profile)
    rows = db.execute(query.order_by(results.c.ended.desc()).limit(limit))
    return list(dict.fromkeys((room, number) for room, number in rows))


def _keep(db: Connection, room: str, number: int, reviews: dict[str, Review]) -> None:
    """By seat. A seat that is left out made no choice."""
    this = (results.c.room == room, results.c.number == number, *_WAITING)
    for seat in db.scalars(select(results.c.seat).where(*this)).all():
        decisions, best, mistakes = reviews.get(seat) or Review(0, 0, {})
        values = {"decisions": decisions, "best": best, "mistakes": json.dumps(mistakes)}
        db.execute(update(results).where(*this, results.c.seat == seat).values(values))


def _accuracy(db: Connection, profile: str) -> dict[str, Accuracy]:
    found = {}
    for game in GAMES:
        query = select(results.c.ended, results.c.decisions, results.c.best, results.c.mistakes)
        query = query.where(results.c.profile == profile, results.c.game == game)
        query = query.where(results.c.decisions > 0).order_by(results.c.ended.desc())
        if rows := db.execute(query.limit(GAMES_COUNTED)).all()[::-1]:
            kinds = sum((Counter(json.loads(row.mistakes)) for row in rows), Counter[str]())
            found[game] = Accuracy(
                points=[(row.ended, row.best, row.decisions) for row in rows],
                mistakes=dict(kinds.most_common()),
            )
    return found


class ProgressStore(Queries):
    unreviewed = reading(_unreviewed)
    keep = writing(_keep)
    accuracy = reading(_accuracy)
