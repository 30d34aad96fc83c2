"""What a profile's results add up to."""

import json
from typing import Any

from sqlalchemy import Connection, Row, case, exists, func, select, tuple_

from app.people.tables import browsers
from app.platform.db.database import Queries, reading, writing
from app.results import ratings, rerating
from app.results.ratings import Rating
from app.results.sql import rename_profile, revise
from app.results.tables import results
from app.results.values import Cursor, PastGame, RatingGraph, Record, Tally
from app.rooms.tables import rooms
from app.rooms.views.wire import Player, ended
from engine.bots.situation import LEVELS
from engine.registry import GAMES

GRAPH_POINTS = 200
MOST_OPPONENTS = 100
SETTLED_SIGMA = 5.0


_ORDER = (*rerating.ORDER, results.c.seat)
_LATEST_FIRST = [column.desc() for column in _ORDER]


def _seats_of(db: Connection, games: list[Row[Any]]) -> dict[tuple[str, int], list[Row[Any]]]:
    found: dict[tuple[str, int], list[Row[Any]]] = {}
    wanted = (
        results.c.room.in_({g.room for g in games}),
        results.c.number.in_({g.number for g in games}),
    )
    for row in db.execute(select(results).where(*wanted)):
        found.setdefault((row.room, row.number), []).append(row)
    return found


def _player(row: Row[Any]) -> Player:
    fields = ("person", "name", "tag", "erased", "bot", "stood_in", "unrated")
    return Player(**{field: getattr(row, field) for field in fields}, **ended(row.ending))


def _history(db: Connection, profile: str, after: Cursor | None, limit: int) -> list[PastGame]:
    query = select(results, rooms.c.id).outerjoin(rooms, rooms.c.id == results.c.room)
    query = query.where(results.c.profile == profile).order_by(*_LATEST_FIRST).limit(limit)
    own = list(db.execute(query if after is None else query.where(tuple_(*_ORDER) < tuple(after))))
    seats = _seats_of(db, own)
    return [
        PastGame(
            room=row.room,
            number=row.number,
            game=row.game,
            ended=row.ended,
            seat=row.seat,
            place=row.place,
            rules=json.loads(row.rules),
            seats={other.seat: _player(other) for other in seats[row.room, row.number]},
            places={other.seat: other.place for other in seats[row.room, row.number]},
            won=row.won,
            corrected=row.corrected,
            rated=row.mu is not None,
            rating=None if row.mu is None else Rating(row.mu, row.sigma).points,
            replay=row.id is not None,
        )
        for row in own
    ]


def _graph(db: Connection, profile: str, game: str) -> RatingGraph | None:
    query = select(results.c.ended, results.c.mu, results.c.sigma).where(
        *rerating.of(profile, game)
    )
    rows = db.execute(query.order_by(*_LATEST_FIRST[:3]).limit(GRAPH_POINTS)).all()[::-1]
    if not rows:
        return None
    points = [(row.ended, Rating(row.mu, row.sigma).points) for row in rows]
    return RatingGraph(
        rating=points[-1][1], provisional=rows[-1].sigma > SETTLED_SIGMA, points=points
    )


def _opponents(db: Connection, profile: str) -> list[Tally]:
    """A friend is a profile, under its latest name. A guest, who has no browser, is a name."""
    own, other = results, results.alias()
    table = (other.c.room == own.c.room) & (other.c.number == own.c.number)
    who = (own.c.game, other.c.bot, other.c.erased, other.c.profile, other.c.name)
    counts = [
        func.sum(case((condition, 1), else_=0))
        for condition in (
            own.c.place < other.c.place,
            own.c.place == other.c.place,
            own.c.place > other.c.place,
        )
    ]
    has_browser = exists().where(browsers.c.profile == other.c.profile)
    query = select(*who, has_browser, *counts).join(other, table & (other.c.seat != own.c.seat))
    query = (
        query.where(own.c.profile == profile).group_by(*who).order_by(func.max(own.c.ended).desc())
    )
    found: dict[object, Tally] = {}
    for game, bot, erased, friend, name, known, ahead, level, behind in db.execute(query):
        key = (game, bot, erased, None if bot or erased else friend if known else name)
        name = None if bot or erased else name
        blank = Tally(game=game, name=name, bot=bot, erased=erased, ahead=0, level=0, behind=0)
        tally = found.setdefault(key, blank)
        tally.ahead += ahead
        tally.level += level
        tally.behind += behind
    return sorted(found.values(), key=lambda t: -(t.ahead + t.level + t.behind))[:MOST_OPPONENTS]


def _record(db: Connection, profile: str) -> Record:
    return Record(
        ratings={game: graph for game in GAMES if (graph := _graph(db, profile, game))},
        opponents=_opponents(db, profile),
        marks={level: ratings.of_bot(level).points for level in LEVELS},
    )


class ResultStore(Queries):
    history = reading(_history)
    record = reading(_record)
    revise = writing(revise)
    rename = writing(rename_profile)
    any_stale = reading(rerating.any_stale)
    rate_again = writing(rerating.rate_again)
