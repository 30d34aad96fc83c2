"""Results, one row for each seat of a finished game, and the ratings that follow from them.

A rating is kept on the row of the game that gave it, so a profile's is that of its latest such row,
and two games that end at once never wait for each other.
"""

import json
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    case,
    func,
    insert,
    select,
    tuple_,
    update,
)

from app.profiles import ratings
from app.profiles.ports import Cursor, PastGame, RatingGraph, Record, Tally
from app.profiles.ratings import Rating
from app.rooms.model.outcomes import Outcome
from app.rooms.model.roster import ERASED_NAME
from app.rooms.views.wire import Player
from app.storage.database import Queries, reading
from app.storage.schema import members, results, rooms
from engine.advice import LEVELS
from engine.registry import GAMES

GRAPH_POINTS = 200
MOST_OPPONENTS = 100
SETTLED_SIGMA = 5.0
_ORDER = (results.c.ended, results.c.room, results.c.number, results.c.seat)
_LATEST_FIRST = [column.desc() for column in _ORDER]
_ANONYMOUS = {"name": ERASED_NAME, "tag": 0, "erased": True} | dict.fromkeys(
    ("decisions", "best", "mistakes")
)


def _rated(profile: object, game: object) -> list[ColumnElement[bool]]:
    return [results.c.profile == profile, results.c.game == game, results.c.mu.is_not(None)]


_LAST_RATING = (
    select(results.c.mu, results.c.sigma)
    .where(*_rated(bindparam("profile"), bindparam("game")))
    .order_by(*_LATEST_FIRST[:3])
    .limit(1)
)


def _rating(db: Connection, profile: str | None, game: str, *when: ColumnElement[bool]) -> Rating:
    if profile is None:
        return Rating()
    query = _LAST_RATING.where(*when) if when else _LAST_RATING
    return Rating(*db.execute(query, {"profile": profile, "game": game}).first() or ())


def keep(db: Connection, outcome: Outcome) -> None:
    people = [placing.person for placing in outcome.placings]
    query = select(members.c.person, members.c.profile).where(members.c.room == outcome.room)
    owners = {r.person: r.profile for r in db.execute(query.where(members.c.person.in_(people)))}
    rated = outcome.rated and len(set(owners.values())) == len(owners)
    shared = {"room": outcome.room, "number": outcome.number, "game": outcome.game}
    shared |= {"ended": outcome.ended, "rules": json.dumps(outcome.rules), "rated": rated}
    rows = {
        p.seat: shared | p._asdict() | {"profile": owners.get(p.person)} for p in outcome.placings
    }
    if rated:
        before = {
            p.seat: ratings.of_bot(p.bot)
            if p.bot
            else _rating(db, owners.get(p.person), outcome.game)
            for p in outcome.placings
        }
        after = ratings.after_game(before, {p.seat: p.place for p in outcome.placings})
        for seat, row in rows.items():
            row |= _columns(before[seat], after[seat])
    db.execute(insert(results), list(rows.values()))


def _columns(before: Rating, after: Rating) -> dict[str, float]:
    return {"prior_mu": before.mu, "prior_sigma": before.sigma, **after._asdict()}


def _seats_of(db: Connection, games: list[Row[Any]]) -> dict[tuple[str, int], list[Row[Any]]]:
    found: dict[tuple[str, int], list[Row[Any]]] = {}
    wanted = (
        results.c.room.in_({g.room for g in games}),
        results.c.number.in_({g.number for g in games}),
    )
    for row in db.execute(select(results).where(*wanted)):
        found.setdefault((row.room, row.number), []).append(row)
    return found


def rate_again(db: Connection, profile: str, since: int) -> None:
    """After a merge, go through a profile's games as one player's. Others' ratings stay."""
    for game in GAMES:
        rating = _rating(db, profile, game, results.c.ended < since)
        query = select(results).where(*_rated(profile, game), results.c.ended >= since)
        for own in db.execute(query.order_by(*_ORDER)).all():
            seats = _seats_of(db, [own])[own.room, own.number]
            before = {row.seat: Rating(row.prior_mu, row.prior_sigma) for row in seats}
            after = ratings.after_game(
                before | {own.seat: rating}, {r.seat: r.place for r in seats}
            )
            this = (results.c.room == own.room, results.c.number == own.number)
            change = update(results).where(*this, results.c.seat == own.seat)
            db.execute(change.values(_columns(rating, after[own.seat])))
            rating = after[own.seat]


def erase(db: Connection, room: str, person: str) -> None:
    theirs = (results.c.room == room, results.c.person == person)
    db.execute(update(results).where(*theirs).values(_ANONYMOUS))


def erase_profile(db: Connection, profile: str) -> None:
    db.execute(update(results).where(results.c.profile == profile).values(_ANONYMOUS))


def _player(row: Row[Any]) -> Player:
    fields = ("person", "name", "tag", "erased", "bot", "stood_in", "resigned")
    return Player(**{field: getattr(row, field) for field in fields})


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
            rated=row.mu is not None,
            rating=None if row.mu is None else Rating(row.mu, row.sigma).points,
            replay=row.id is not None,
        )
        for row in own
    ]


def _graph(db: Connection, profile: str, game: str) -> RatingGraph | None:
    query = select(results.c.ended, results.c.mu, results.c.sigma).where(*_rated(profile, game))
    rows = db.execute(query.order_by(*_LATEST_FIRST[:3]).limit(GRAPH_POINTS)).all()[::-1]
    if not rows:
        return None
    points = [(row.ended, Rating(row.mu, row.sigma).points) for row in rows]
    return RatingGraph(
        rating=points[-1][1], provisional=rows[-1].sigma > SETTLED_SIGMA, points=points
    )


def _opponents(db: Connection, profile: str) -> list[Tally]:
    """A friend is a profile, under its latest name. A guest, who has none, is a name."""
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
    query = select(*who, *counts).join(other, table & (other.c.seat != own.c.seat))
    query = (
        query.where(own.c.profile == profile).group_by(*who).order_by(func.max(own.c.ended).desc())
    )
    found: dict[object, Tally] = {}
    for game, bot, erased, friend, name, ahead, level, behind in db.execute(query):
        key = (game, bot, erased, None if bot or erased else friend or name)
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


class SqlResults(Queries):
    history = reading(_history)
    record = reading(_record)
