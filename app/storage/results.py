"""Results: one row for each seat of a finished game, with its part of the verdict."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)

from app.results import ratings
from app.results.ports import Cursor, PastGame, RatingGraph, Record, Tally
from app.results.ratings import Rating
from app.rooms.model.outcomes import Outcome
from app.rooms.model.room import Person
from app.rooms.model.roster import ERASED_NAME
from app.rooms.model.verdict import Verdict
from app.rooms.views.wire import Player, ended
from app.storage import rating
from app.storage.database import Queries, reading, writing
from app.storage.schema import browsers, members, results, rooms
from engine.bots.situation import LEVELS
from engine.game import Json
from engine.registry import GAMES

GRAPH_POINTS = 200
MOST_OPPONENTS = 100
SETTLED_SIGMA = 5.0
ROWS_AT_ONCE = 80
_ORDER = (*rating.ORDER, results.c.seat)
_LATEST_FIRST = [column.desc() for column in _ORDER]
_KEY = tuple_(*results.primary_key)
_ANONYMOUS = {"name": ERASED_NAME, "tag": 0, "erased": True} | dict.fromkeys(
    ("decisions", "best", "mistakes")
)


def _judged(verdict: Verdict, seat: str, bot: str | None) -> Json:
    """A seat's part of a verdict, as columns."""
    return {
        "place": verdict.places[seat],
        "won": seat in verdict.winners,
        "ending": verdict.endings.get(seat),
        "corrected": verdict.corrected,
        "side": verdict.sides().get(seat),
        "unrated": None if bot else verdict.unrated(seat),
    }


def keep(db: Connection, outcome: Outcome) -> None:
    """Store a game's result, or its new verdict."""
    if revise(db, outcome.room, outcome.number, outcome.verdict):
        return
    people = [person.id for person in outcome.players.values()]
    query = select(members.c.person, members.c.profile).where(members.c.room == outcome.room)
    owners = {r.person: r.profile for r in db.execute(query.where(members.c.person.in_(people)))}
    shared = {"room": outcome.room, "number": outcome.number, "game": outcome.game}
    shared |= {"ended": outcome.ended, "rules": json.dumps(outcome.rules)}
    rows = [
        shared
        | _judged(outcome.verdict, seat, who.bot)
        | {"seat": seat, "person": who.id, "profile": owners.get(who.id), "bot": who.bot}
        | {"name": who.name, "tag": who.tag, "erased": who.erased}
        | {"stood_in": outcome.stood_in.get(seat, 0), "prior_mu": None, "prior_sigma": None}
        for seat, who in outcome.players.items()
    ]
    db.execute(
        insert(results), [row | new for row, new in zip(rows, rating.rated(db, rows), strict=True)]
    )


def revise(db: Connection, room: str, number: int, verdict: Verdict) -> bool:
    """False if there is no such result. Its ratings, and the later ones, are then made again."""
    game = {"room": room, "number": number}
    seats = db.execute(select(results.c.seat, results.c.bot).filter_by(**game)).all()
    for seat, bot in seats:
        values = _judged(verdict, seat, bot) | {"stale": True}
        db.execute(update(results).filter_by(**game, seat=seat).values(values))
    return bool(seats)


def hand_over(db: Connection, room: str, person: str, profile: str | None) -> None:
    """Give a person's results to another profile, or to none."""
    theirs = (results.c.room == room, results.c.person == person)
    for row in db.execute(select(results).where(*theirs, results.c.mu.is_not(None))).all():
        rating.outdate_next(db, row._asdict())
    changes = {"stale": results.c.side.is_not(None)} if profile else {"mu": None, "sigma": None}
    db.execute(update(results).where(*theirs).values(profile=profile, **changes))


def outdate_first(db: Connection, profile: str) -> None:
    """Other games are about to come before a profile's."""
    for game in GAMES:
        rating.outdate_next(
            db, {"profile": profile, "game": game, "ended": -1, "room": "", "number": 0}
        )


def rename(db: Connection, room: str, who: Person) -> None:
    theirs = (results.c.room == room, results.c.person == who.id)
    changes = _ANONYMOUS if who.erased else {"name": who.name, "tag": who.tag, "erased": False}
    db.execute(update(results).where(*theirs).values(changes))


def let_go(db: Connection, profiles: Collection[str], erased: bool) -> bool:
    """Take some results from profiles that are being deleted. True if there may be more."""
    query = select(*results.primary_key).where(results.c.profile.in_(profiles))
    found = [tuple(row) for row in db.execute(query.limit(ROWS_AT_ONCE))]
    if found:
        changes = dict.fromkeys(("profile", "mu", "sigma")) | (_ANONYMOUS if erased else {})
        in_rooms = results.c.room.in_({room for room, _, _ in found})
        db.execute(update(results).where(in_rooms, _KEY.in_(found)).values(changes))
        drop_unwanted(db, {room for room, _, _ in found})
    return len(found) == ROWS_AT_ONCE


def drop_unwanted(db: Connection, of_rooms: Collection[str]) -> None:
    """A result is kept while its room exists, or it is in someone's history."""
    other = results.alias()
    same_game = (other.c.room == results.c.room, other.c.number == results.c.number)
    wanted = exists().where(*same_game, other.c.profile.is_not(None))
    in_room = exists().where(rooms.c.id == results.c.room)
    db.execute(delete(results).where(results.c.room.in_(of_rooms), ~wanted, ~in_room))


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
    query = select(results.c.ended, results.c.mu, results.c.sigma).where(*rating.of(profile, game))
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


class SqlResults(Queries):
    history = reading(_history)
    record = reading(_record)
    revise = writing(revise)
    any_stale = reading(rating.any_stale)
    rate_again = writing(rating.rate_again)
