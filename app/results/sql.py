"""Results: one row for each seat of a finished game, with its part of the verdict."""

import json
from collections.abc import Callable, Collection

from sqlalchemy import (
    Connection,
    delete,
    exists,
    insert,
    or_,
    select,
    tuple_,
    update,
)

from app.people.holding import Claim, claim
from app.people.owners import family
from app.people.tables import browsers, mailboxes, profiles
from app.results import rerating
from app.results.tables import results
from app.rooms.live import writes
from app.rooms.model import outcomes
from app.rooms.model.commands.account import Rename
from app.rooms.model.commands.identity import Renamed
from app.rooms.model.outcomes import Outcome
from app.rooms.model.room import Person
from app.rooms.model.roster import ERASED_NAME
from app.rooms.model.verdict import Verdict
from app.rooms.sql import retention
from app.rooms.sql.members import moved
from app.rooms.tables import members, rooms
from engine.game import Json
from engine.registry import GAMES

ROWS_AT_ONCE = 80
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


@writes.committing.add
def _with_an_entry(change: writes.Change) -> Callable[[Connection], None] | None:
    room, entry = change.room, change.entry
    renames = entry.command.scrubs or isinstance(entry.command, Rename | Renamed)
    who = room.people.get(entry.by) if renames else None
    if who is None and not change.decides_a_game:
        return None

    def also(db: Connection) -> None:
        if who:
            _rename(db, room.id, who)
        if change.decides_a_game:
            keep(db, outcomes.of_last_game(room, entry.at))

    return also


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
        insert(results),
        [row | new for row, new in zip(rows, rerating.rated(db, rows), strict=True)],
    )


def revise(db: Connection, room: str, number: int, verdict: Verdict) -> bool:
    """False if there is no such result. Its ratings, and the later ones, are then made again."""
    game = {"room": room, "number": number}
    seats = db.execute(select(results.c.seat, results.c.bot).filter_by(**game)).all()
    for seat, bot in seats:
        values = _judged(verdict, seat, bot) | {"stale": True}
        db.execute(update(results).filter_by(**game, seat=seat).values(values))
    return bool(seats)


@moved.add
def _hand_over(db: Connection, room: str, person: str, _: str | None, profile: str | None) -> None:
    """Give a person's results to another profile, or to none."""
    theirs = (results.c.room == room, results.c.person == person)
    for row in db.execute(select(results).where(*theirs, results.c.mu.is_not(None))).all():
        rerating.outdate_next(db, row._asdict())
    changes = {"stale": results.c.side.is_not(None)} if profile else {"mu": None, "sigma": None}
    db.execute(update(results).where(*theirs).values(profile=profile, **changes))


def _merging(db: Connection, profile: str) -> Json:
    """Other games are about to come before a profile's, so all are rated again."""
    for game in GAMES:
        rerating.outdate_next(
            db, {"profile": profile, "game": game, "ended": -1, "room": "", "number": 0}
        )

    return {"stale": results.c.side.is_not(None)}


def rename_profile(db: Connection, profile: str, name: str) -> None:
    theirs = (results.c.profile.in_(family(db, profile)), ~results.c.erased)
    db.execute(update(results).where(*theirs).values(name=name))


def _rename(db: Connection, room: str, who: Person) -> None:
    theirs = (results.c.room == room, results.c.person == who.id)
    changes = _ANONYMOUS if who.erased else {"name": who.name, "tag": who.tag, "erased": False}
    db.execute(update(results).where(*theirs).values(changes))


def _let_go(db: Connection, ids: Collection[str], erased: bool) -> bool:
    """Take some results from profiles that are being deleted. True if there may be more."""
    query = select(*results.primary_key).where(results.c.profile.in_(ids))
    found = [tuple(row) for row in db.execute(query.limit(ROWS_AT_ONCE))]
    if found:
        changes = dict.fromkeys(("profile", "mu", "sigma")) | (_ANONYMOUS if erased else {})
        in_rooms = results.c.room.in_({room for room, _, _ in found})
        db.execute(update(results).where(in_rooms, _KEY.in_(found)).values(changes))
        drop_unwanted(db, {room for room, _, _ in found})
    return len(found) == ROWS_AT_ONCE


claim(results, Claim(keeps=True, merging=_merging, deleting=_let_go))


@retention.wanted.add
def _in_a_history(db: Connection, room: str, seen_after: int) -> bool:
    reached = or_(*(exists().where(t.c.profile == profiles.c.id) for t in (browsers, mailboxes)))
    query = select(results.c.room).join(profiles).where(results.c.room == room)
    return db.scalar(query.where(profiles.c.seen > seen_after, reached).limit(1)) is not None


@retention.deleted.add
def drop_unwanted(db: Connection, of_rooms: Collection[str]) -> None:
    """A result is kept while its room exists, or it is in someone's history."""
    other = results.alias()
    same_game = (other.c.room == results.c.room, other.c.number == results.c.number)
    wanted = exists().where(*same_game, other.c.profile.is_not(None))
    in_room = exists().where(rooms.c.id == results.c.room)
    db.execute(delete(results).where(results.c.room.in_(of_rooms), ~wanted, ~in_room))
