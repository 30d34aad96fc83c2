"""Which profile a browser belongs to, and the locks that keep that true."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select, update

from app.people.tables import browsers, links, profiles
from app.platform import credentials
from app.platform.db.database import add
from app.platform.durations import DAY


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
    """Its profile, and when it was last seen."""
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


def forget_browsers(db: Connection, profile: str, keys: Collection[str]) -> None:
    """Links that they may have made end with them."""
    ids = family(db, profile)
    db.execute(delete(links).where(links.c.profile.in_(ids)))
    db.execute(delete(browsers).where(browsers.c.profile.in_(ids), browsers.c.key.in_(keys)))
