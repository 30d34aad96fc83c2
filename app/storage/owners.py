"""Which profile a browser and a person belong to."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select, update

from app.durations import DAY
from app.refusal import OvertakenError
from app.rooms.model import credentials
from app.rooms.ports import Arrival
from app.storage import results
from app.storage.database import add, put
from app.storage.schema import browsers, devices, links, members, outbox, profiles


def new_profile(db: Connection, now: int) -> str:
    profile = credentials.new_id(16)
    db.execute(insert(profiles), {"id": profile, "created": now, "seen": now})
    return profile


def current(db: Connection, profile: str) -> str:
    """The profile itself, or the one that it was merged into."""
    return db.scalar(select(profiles.c.merged_into).where(profiles.c.id == profile)) or profile


def family(db: Connection, profile: str) -> list[str]:
    """The current profile, then those merged into it, which may still have rows."""
    profile = current(db, profile)
    return [profile, *db.scalars(select(profiles.c.id).where(profiles.c.merged_into == profile))]


def lock(db: Connection, ids: Collection[str]) -> int:
    """In one order, so that two processes can't deadlock. Gives how many of them exist."""
    query = select(profiles.c.id).where(profiles.c.id.in_(ids)).order_by(profiles.c.id)
    return len(db.scalars(query.with_for_update()).all())


def locked(db: Connection, profile: str) -> list[str]:
    """Its `family`, which no merge can change until the commit."""
    ids = family(db, profile)
    lock(db, ids)
    return ids if set(family(db, profile)) == set(ids) else locked(db, profile)


def of_browser(db: Connection, browser: str) -> tuple[str, int] | None:
    query = select(browsers.c.profile, browsers.c.seen).where(browsers.c.key == browser)
    row = db.execute(query).first()
    return None if row is None else (row.profile, row.seen)


def visit(db: Connection, browser: str, label: str, now: int) -> str:
    """The browser's profile, which is made if need be, and is not deleted before the commit."""
    query = (
        select(browsers.c.profile, browsers.c.seen).join(profiles).where(browsers.c.key == browser)
    )
    known = db.execute(query.with_for_update(read=True, key_share=True, of=profiles)).first()
    if known is None:
        profile = new_profile(db, now)
        if add(db, browsers, {"key": browser, "profile": profile, "label": label, "seen": now}):
            return profile
        return visit(db, browser, label, now)  # Another process has just made one.
    if now - known.seen > DAY:
        db.execute(update(browsers).where(browsers.c.key == browser).values(seen=now, label=label))
        db.execute(update(profiles).where(profiles.c.id == known.profile).values(seen=now))
    return str(known.profile)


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
    results.hand_over(db, room, person, profile)
    db.execute(delete(outbox).where(outbox.c.room == room, outbox.c.profile == former))


def release(db: Connection, room: str, person: str) -> None:
    """A person is nobody's any more."""
    db.execute(delete(members).filter_by(room=room, person=person))
    results.hand_over(db, room, person, None)


def forget_browsers(db: Connection, profile: str, keys: Collection[str]) -> None:
    ids = family(db, profile)
    db.execute(delete(links).where(links.c.profile.in_(ids)))
    db.execute(delete(browsers).where(browsers.c.profile.in_(ids), browsers.c.key.in_(keys)))
