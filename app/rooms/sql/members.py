"""Which profile each person belongs to."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, func, select

from app.people import owners
from app.people.holding import Claim, claim
from app.people.owners import family, new_profile, visit
from app.people.tables import browsers
from app.platform.db.database import Queries, add, put, reading, writing
from app.platform.hooks import Hook
from app.platform.refusal import OvertakenError
from app.rooms.rows import Arrival
from app.rooms.tables import devices, entries, members

moved: Hook[[Connection, str, str, str | None, str | None], None] = Hook()
"""A person of a room has gone from one profile to another, or to none."""


def arrive(db: Connection, room: str, person: str, arrival: Arrival, now: int) -> None:
    """Raises `OvertakenError` if the browser comes through a profile that it has just lost."""
    put(db, devices, [{"room": room, "key": arrival.browser}])
    if arrival.how == "profile":
        query = select(members.c.person).join(browsers, browsers.c.profile == members.c.profile)
        query = query.where(members.c.room == room, members.c.person == person)
        query = query.where(browsers.c.key == arrival.browser)
        if db.scalar(query.with_for_update(read=True)) is None:
            raise OvertakenError
    profile = visit(db, arrival.browser, arrival.label, now)
    if arrival.how in ("owner", "guest"):
        owner = profile if arrival.how == "owner" else new_profile(db, now)
        move(db, room, person, owner)


def move(db: Connection, room: str, person: str, profile: str) -> None:
    """A person, with their results, belongs to this profile from now on."""
    member = {"room": room, "person": person, "profile": profile}
    if add(db, members, member):
        return
    former = db.scalar(select(members.c.profile).filter_by(room=room, person=person))
    put(db, members, [member])
    moved(db, room, person, former, profile)


def release(db: Connection, room: str, person: str) -> None:
    """A person is nobody's any more."""
    theirs = delete(members).filter_by(room=room, person=person)
    moved(db, room, person, db.scalar(theirs.returning(members.c.profile)), None)


def _of_person(db: Connection, room: str, person: str) -> str | None:
    found = db.scalar(select(members.c.profile).filter_by(room=room, person=person))
    return found and owners.current(db, found)


def _people(db: Connection, profile: str, twice: bool = False) -> list[tuple[str, str]]:
    """Each room, with a person that the profile owns there."""
    theirs = members.c.profile.in_(family(db, profile))
    query = select(members.c.room, members.c.person).where(theirs)
    if twice:
        rooms = select(members.c.room).where(theirs).group_by(members.c.room)
        query = query.where(members.c.room.in_(rooms.having(func.count() > 1).correlate(None)))
    return [(room, person) for room, person in db.execute(query)]


def _among(db: Connection, profile: str, rooms: Collection[str]) -> dict[str, list[str]]:
    """Its people in each of these rooms that has any."""
    found: dict[str, list[str]] = {}
    for row in db.execute(
        select(members).filter_by(profile=profile).where(members.c.room.in_(rooms))
    ):
        found.setdefault(row.room, []).append(row.person)
    return found


def _twice_in(db: Connection, profile: str) -> list[tuple[str, str]]:
    """Of its `people`, those who are in a room with another."""
    return _people(db, profile, twice=True)


def _visited(db: Connection, profile: str) -> list[tuple[str, str]]:
    """Each room where it owns nobody, with a browser of its that has been there."""
    ids = family(db, profile)
    owns = exists().where(members.c.room == devices.c.room, members.c.profile.in_(ids))
    query = select(devices).join(browsers, browsers.c.key == devices.c.key)
    return [tuple(row) for row in db.execute(query.where(browsers.c.profile.in_(ids), ~owns))]


def _own_entries(db: Connection, room: str, person: str) -> list[str]:
    theirs = select(entries.c.body).where(entries.c.room == room, entries.c.person == person)
    return list(db.scalars(theirs.order_by(entries.c.seq)))


class Members(Queries):
    profile_of = reading(_of_person)
    people = reading(_people)
    among = reading(_among)
    twice_in = reading(_twice_in)
    visited = reading(_visited)
    own_entries = reading(_own_entries)
    move = writing(move)
    release = writing(release)


claim(members, Claim(pins=True, held=True))
