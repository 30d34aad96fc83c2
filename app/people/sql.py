"""The queries on profiles. One that has been merged stands for the one it was merged into."""

from collections.abc import Awaitable

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    exists,
    insert,
    or_,
    select,
)

from app.people import merging, owners
from app.people.holding import claim_of, has_rows
from app.people.owners import family
from app.people.tables import browsers, links, mailboxes, owned, partings, profiles
from app.people.values import Account, Device, Email, device_id
from app.platform.db import engines
from app.platform.db.database import Queries, deleting, reading, writing
from app.platform.durations import DAY
from engine.game import Json

EMPTY_FOR = 30 * DAY
"""A profile with no room, result, lesson or address is deleted after this long."""
MAX_LINKS = 20
PAGE = 2000
_SECRETS = {"key", "stop", "profile", "former", "used_by"}


def _account(db: Connection, profile: str, browser: str) -> Account:
    own = select(browsers).where(browsers.c.profile == profile).order_by(browsers.c.seen.desc())
    mailbox = db.execute(select(mailboxes).where(mailboxes.c.profile == profile)).first()
    return Account(
        devices=[
            Device(
                id=device_id(row.key), label=row.label, seen=row.seen, current=row.key == browser
            )
            for row in db.execute(own)
        ],
        email=Email(address=mailbox.address, turns=mailbox.turns) if mailbox else None,
        parted=bool(db.scalar(select(exists().where(partings.c.profile == profile)))),
    )


def _browsers(db: Connection, profile: str) -> list[str]:
    theirs = browsers.c.profile.in_(family(db, profile))
    return list(db.scalars(select(browsers.c.key).where(theirs)))


def add_link(
    db: Connection, key: str, profile: str, expires: int, mailbox: str | None = None
) -> None:
    theirs = links.c.profile == profile
    latest = select(links.c.key).where(theirs).order_by(links.c.expires.desc()).limit(MAX_LINKS - 1)
    db.execute(delete(links).where(theirs, links.c.key.not_in(latest)))
    row = {"key": key, "profile": profile, "expires": expires, "mailbox": mailbox}
    db.execute(insert(links), row)


def _let_go(db: Connection, ids: list[str], erased: bool) -> bool:
    """Delete these profiles, unless a feature needs another step first."""
    steps = filter(None, (claim_of(table).deleting for table in owned()))
    if any(step(db, ids, erased) for step in steps):
        return False
    db.execute(delete(profiles).where(profiles.c.id.in_(ids)))
    return True


def _delete(db: Connection, profile: str) -> bool:
    """False if it must be asked again. The lock keeps anything new from being hung from it."""
    ids = owners.locked(db, profile)
    held = exists().where(profiles.c.id.in_(ids), has_rows(lambda claim: claim.held))
    return not db.scalar(select(held)) and _let_go(db, ids, erased=True)


def _export(db: Connection, profile: str) -> dict[str, list[Json]]:
    """Its rows in every table, less the secrets."""
    ids = family(db, profile)
    queries = {table.name: select(table).where(table.c.profile.in_(ids)) for table in owned()}
    queries["profiles"] = select(profiles.c.created, profiles.c.seen).where(profiles.c.id.in_(ids))
    return {
        name: [
            {
                field: value
                for field, value in row.items()
                if value is not None and field not in _SECRETS
            }
            for row in db.execute(query).mappings()
        ]
        for name, query in queries.items()
    }


def _is_unused(now: int, seen_before: int | None) -> ColumnElement[bool]:
    idle = profiles.c.merged_into.is_(None) & ~has_rows(lambda claim: claim.pins)
    holds, reached = has_rows(lambda claim: claim.keeps), has_rows(lambda claim: claim.reaches)
    return idle & or_(
        (profiles.c.seen < now - EMPTY_FOR) & ~holds,
        (profiles.c.seen < now - DAY) & ~reached,
        profiles.c.seen < (seen_before or 0),
    )


def _unused(
    db: Connection, now: int, seen_before: int | None, after: str
) -> tuple[list[str], str | None]:
    """Of the next profiles by id, those to delete, and where to go on."""
    query = select(profiles.c.id, _is_unused(now, seen_before)).where(profiles.c.id > after)
    rows = db.execute(query.order_by(profiles.c.id).limit(PAGE)).all()
    return [profile for profile, unused in rows if unused], rows[-1].id if rows else None


def _tidy(db: Connection, profile: str, now: int, seen_before: int | None) -> bool:
    """Delete it if it is still unused. False if it must be asked again."""
    ids = owners.locked(db, profile)
    unused = exists().where(profiles.c.id == profile, _is_unused(now, seen_before))
    return not db.scalar(select(unused)) or _let_go(db, ids, erased=False)


class PeopleStore(Queries):
    of_browser = reading(owners.of_browser)
    visit = writing(owners.visit)
    account = reading(_account)
    browsers = reading(_browsers)
    add_link = writing(add_link)
    use_link = writing(merging.use_link)
    claim = writing(merging.claim)
    gather = writing(merging.gather)
    part = writing(merging.part)
    forget_browsers = writing(owners.forget_browsers)
    delete = writing(_delete)
    export = reading(_export)
    unused = reading(_unused)
    tidy = writing(_tidy)
    forget_expired = deleting(links, lambda now: links.c.expires <= now)

    def compact(self) -> Awaitable[None]:
        return self.database.write(engines.compact)
