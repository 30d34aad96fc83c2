"""Two profiles become one. Its browsers move at once, and its other rows a few at a time."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Row, Table, delete, exists, or_, select, tuple_, update

from app.people import owners
from app.people.holding import claim_of
from app.people.tables import blocks, browsers, links, mailboxes, owned, partings, profiles
from app.people.values import Asker, Mailbox, Merged
from app.platform.db.database import put
from app.platform.durations import HOUR
from app.platform.refusal import RefusalError, require

ROWS_AT_ONCE = 80


def _spent() -> RefusalError:
    return RefusalError("bad_token", "This link has been used, or has expired.")


def _any(db: Connection, table: Table, profile: str) -> bool:
    return bool(db.scalar(select(exists().where(table.c.profile == profile))))


def _repoint(db: Connection, table: Table, column: str, source: str, target: str) -> int:
    """Move some rows. One that the target has already is dropped. Gives how many went."""
    key = list(table.primary_key)
    theirs = select(*key).where(table.c[column] == source).limit(ROWS_AT_ONCE)
    found = db.execute(theirs.with_for_update()).all()
    if not found:
        return 0
    # By the key's first column too, or SQLite would go through all of the source's rows.
    these = key[0].in_({row[0] for row in found}) & tuple_(*key).in_([tuple(row) for row in found])
    if table.c[column].primary_key:
        twin = table.alias()
        same = (twin.c[c.name] == (target if c.name == column else c) for c in key)
        db.execute(delete(table).where(these, exists().where(*same)))
    merging = claim_of(table).merging
    more = merging(db, target) if merging else {}
    db.execute(update(table).where(these).values({column: target, **more}))
    return len(found)


def _merge(db: Connection, source: str, target: str, browser: str, now: int) -> Merged:
    """Raises `RefusalError`."""
    if owners.lock(db, {source, target}) < len({source, target}):
        raise _spent()  # Erasing came first.
    latest = owners.current(db, source), owners.current(db, target)
    if latest != (source, target):
        return _merge(db, *latest, browser, now)
    blocked = exists().where(blocks.c.key.in_(latest), blocks.c.expires > now)
    require(not db.scalar(select(blocked)), "blocked", "The operator has blocked this profile.")
    if source == target:
        return Merged(target)

    # A seat that was taken from a profile's devices must not come back to them.
    between = partings.c.profile.in_(latest) & partings.c.former.in_(latest)
    formers = db.scalars(delete(partings).where(between).returning(partings.c.former)).all()
    for former in formers:
        others = select(browsers.c.key).where(
            browsers.c.profile == former, browsers.c.key != browser
        )
        owners.forget_browsers(db, former, db.scalars(others).all())

    db.execute(delete(links).where(links.c.profile == source))
    moved = [(table, "profile") for table in (browsers, mailboxes, partings)]
    for table, column in (*moved, (partings, "former")):
        while _repoint(db, table, column, source, target):
            pass
    merged = or_(profiles.c.id == source, profiles.c.merged_into == source)
    db.execute(update(profiles).where(merged).values(merged_into=target, seen=now))
    db.execute(update(profiles).where(profiles.c.id == target).values(seen=now))
    return Merged(target, signed_out=bool(formers))


def gather(db: Connection, profile: str | None, now: int) -> bool:
    """A merged profile is kept for an hour, for the requests that still know it."""
    merged = profiles.c.merged_into == profile if profile else profiles.c.merged_into.is_not(None)
    holds = or_(*(exists().where(table.c.profile == profiles.c.id) for table in owned()))
    source = db.scalar(select(profiles.c.id).where(merged, holds).limit(1))
    if source is None:
        old = select(profiles.c.id).where(merged, ~holds, profiles.c.seen < now - HOUR)
        db.execute(delete(profiles).where(profiles.c.id.in_(old.limit(ROWS_AT_ONCE))))
        return False
    target, count = owners.locked(db, source)[0], 0
    for table in owned():
        if count < ROWS_AT_ONCE:
            count += _repoint(db, table, "profile", source, target)
    return True


def claim(db: Connection, profile: str, asker: Asker, now: int) -> Merged:
    """Merge a profile that has neither a browser nor an address into the asker's."""
    assert asker.browser is not None
    own = owners.visit(db, asker.browser, asker.label, now)
    owners.lock(db, (profile, own))
    profile = owners.current(db, profile)
    if profile != own and (_any(db, browsers, profile) or _any(db, mailboxes, profile)):
        return Merged(None)
    return _merge(db, profile, own, asker.browser, now)


def part(db: Connection, former: str | None, now: int) -> str:
    """Whatever profiles the seat was taken from before, it still must not return to."""
    profile = owners.new_profile(db, now)
    if former and (ids := owners.locked(db, former)) and owners.lock(db, ids[:1]):
        earlier = db.scalars(select(partings.c.former).where(partings.c.profile == ids[0])).all()
        put(db, partings, [{"profile": profile, "former": each} for each in (ids[0], *earlier)])
    return profile


def _confirm(db: Connection, link: Row[Any]) -> str | None:
    """Give an address to the profile that asked, unless it has an owner, who is returned."""
    mailbox = msgspec.json.decode(link.mailbox, type=Mailbox)
    owner = db.scalar(select(mailboxes.c.profile).where(mailboxes.c.address == mailbox.address))
    if owner is None:
        put(db, mailboxes, [{"profile": link.profile, **msgspec.structs.asdict(mailbox)}])
    return None if owner == link.profile else owner


def use_link(db: Connection, key: str, asker: Asker, confirming: bool, now: int) -> Merged:
    """A link is good for one browser, which may send it again if the answer was lost.

    Whoever proves an address is signed in to its profile. The profile that asked is merged only if
    it is that browser's: or a stranger could type the address, and wait for its owner to tap.
    """
    assert asker.browser is not None
    kind = links.c.mailbox.is_not(None) if confirming else links.c.mailbox.is_(None)
    query = select(links).where(links.c.key == key, links.c.expires > now, kind)
    link, known = db.execute(query.with_for_update()).first(), owners.of_browser(db, asker.browser)
    if link is None:
        raise _spent()
    asked = confirming and known is not None and known[0] == link.profile
    if link.used_by not in (None, asker.browser) and not asked:
        raise _spent()
    merged = Merged(None)
    if target := _confirm(db, link) if confirming else link.profile:
        source = owners.visit(db, asker.browser, asker.label, now)
        merged = _merge(db, source, target, asker.browser, now)
    profile = owners.current(db, link.profile)
    put(db, links, [{**link._asdict(), "profile": profile, "used_by": asker.browser}])
    return merged
