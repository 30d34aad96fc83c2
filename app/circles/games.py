"""A circle's rooms, and its table of results, which is read from the one verdict of each game."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, or_, select, update

from app.circles import members
from app.circles.tables import circle_rooms, memberships
from app.circles.values import INSIDE, TABLES_SHOWN, Member
from app.notices.outbox import tell
from app.notices.values import News
from app.platform.db.database import Queries, add, reading, writing
from app.results.tables import results
from app.rooms.sql import retention
from app.rooms.tables import rooms


class OpenRoom(NamedTuple):
    room: str
    circle: str
    invited: list[str]


def hold(db: Connection, circle: str, room: str, invited: Collection[str] = ()) -> None:
    add(db, circle_rooms, {"room": room, "circle": circle, "invited": " ".join(invited)})


def tell_members(
    db: Connection, sender: Member, news: News, now: int, only: Collection[str] = ()
) -> None:
    others = (who for who in members.everyone(db, sender.circle) if who.member != sender.member)
    told = [
        who.profile for who in others if who.role in INSIDE and (not only or who.member in only)
    ]
    tell(db, told, news, now)


def open_table(host: Member, room: str, invited: list[str], now: int, db: Connection) -> None:
    """With the room's first entry."""
    hold(db, host.circle, room, invited)
    news = News("challenge" if invited else "table", room, host.circle, host.member)
    tell_members(db, host, news, now, invited)


def _open(db: Connection, *wanted: ColumnElement[bool]) -> list[OpenRoom]:
    query = select(circle_rooms).join(rooms, rooms.c.id == circle_rooms.c.room).where(*wanted)
    query = query.where(rooms.c.archived.is_(None))
    query = query.order_by(rooms.c.waiting.desc(), rooms.c.visited.desc()).limit(TABLES_SHOWN)
    return [OpenRoom(row.room, row.circle, row.invited.split()) for row in db.execute(query)]


def _tables(db: Connection, circle: str) -> list[OpenRoom]:
    return _open(db, circle_rooms.c.circle == circle, or_(rooms.c.waiting, rooms.c.running))


def _challenges(db: Connection, profile: str) -> list[OpenRoom]:
    """The rooms to which a profile is invited, and that have yet to start."""
    invited = exists().where(
        memberships.c.circle == circle_rooms.c.circle,
        memberships.c.profile == profile,
        members.inside,
        circle_rooms.c.invited.contains(memberships.c.member),
    )
    own = select(memberships.c.circle).where(memberships.c.profile == profile)
    return _open(db, circle_rooms.c.circle.in_(own), ~rooms.c.started, invited)


def _decline(db: Connection, who: Member, room: str) -> None:
    this = (circle_rooms.c.room == room, circle_rooms.c.circle == who.circle)
    invited = db.scalar(select(circle_rooms.c.invited).where(*this).with_for_update()) or ""
    others = " ".join(member for member in invited.split() if member != who.member)
    db.execute(update(circle_rooms).where(*this).values(invited=others))


def _scores(db: Connection, circle: str) -> dict[str, tuple[int, int]]:
    """The games that each profile has played there, and won."""
    won = func.sum(case((results.c.won, 1), else_=0))
    query = select(results.c.profile, func.count(), won).group_by(results.c.profile)
    query = query.join(circle_rooms, circle_rooms.c.room == results.c.room)
    came = results.c.ending.is_distinct_from("absent")
    rows = db.execute(query.where(circle_rooms.c.circle == circle, came))
    return {profile: (played, wins) for profile, played, wins in rows}


@retention.deleted.add
def _forget(db: Connection, deleted: Collection[str]) -> None:
    played = exists().where(results.c.room == circle_rooms.c.room)
    db.execute(delete(circle_rooms).where(circle_rooms.c.room.in_(deleted), ~played))


class Games(Queries):
    tables = reading(_tables)
    challenges = reading(_challenges)
    decline = writing(_decline)
    scores = reading(_scores)
