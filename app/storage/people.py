"""The queries behind `app.people.ports.PeopleStore`. Merging has its own module."""

from collections.abc import Awaitable, Collection

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from app.durations import DAY
from app.people.ports import Account, Device, Email
from app.people.service import device_id
from app.refusal import require
from app.storage import engines, merging, owners
from app.storage import results as result_queries
from app.storage.database import Queries, deleting, put, reading, writing
from app.storage.owners import family
from app.storage.schema import (
    browsers,
    devices,
    entrants,
    entries,
    learnt,
    links,
    mailboxes,
    mailings,
    members,
    outbox,
    owned,
    partings,
    profiles,
    reports,
    results,
    subscriptions,
)
from engine.game import Json

EMPTY_FOR = 30 * DAY
"""A profile with no room, result, lesson or address is deleted after this long."""
MAX_LINKS = 20
MAX_LEARNT = 10_000
PAGE = 2000
_SECRETS = {"key", "stop", "p256dh", "auth", "browser", "profile", "former", "used_by"}


def _of_person(db: Connection, place: str, person: str) -> str | None:
    in_room = select(members.c.profile).filter_by(room=place, person=person)
    entered = select(entrants.c.profile).filter_by(tournament=place, entrant=person)
    found = db.scalar(in_room.union_all(entered))
    return found and owners.current(db, found)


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
        push=bool(db.scalar(select(exists().where(subscriptions.c.browser == browser)))),
        parted=bool(db.scalar(select(exists().where(partings.c.profile == profile)))),
    )


def _browsers(db: Connection, profile: str) -> list[str]:
    theirs = browsers.c.profile.in_(family(db, profile))
    return list(db.scalars(select(browsers.c.key).where(theirs)))


def _people(db: Connection, profile: str, twice: bool = False) -> list[tuple[str, str]]:
    theirs = members.c.profile.in_(family(db, profile))
    query = select(members.c.room, members.c.person).where(theirs)
    if twice:
        rooms = select(members.c.room).where(theirs).group_by(members.c.room)
        query = query.where(members.c.room.in_(rooms.having(func.count() > 1).correlate(None)))
    return [(room, person) for room, person in db.execute(query)]


def _twice_in(db: Connection, profile: str) -> list[tuple[str, str]]:
    return _people(db, profile, twice=True)


def _visited(db: Connection, profile: str) -> list[tuple[str, str]]:
    ids = family(db, profile)
    owns = exists().where(members.c.room == devices.c.room, members.c.profile.in_(ids))
    query = select(devices).join(browsers, browsers.c.key == devices.c.key)
    return [tuple(row) for row in db.execute(query.where(browsers.c.profile.in_(ids), ~owns))]


def add_link(
    db: Connection, key: str, profile: str, expires: int, mailbox: str | None = None
) -> None:
    theirs = links.c.profile == profile
    latest = select(links.c.key).where(theirs).order_by(links.c.expires.desc()).limit(MAX_LINKS - 1)
    db.execute(delete(links).where(theirs, links.c.key.not_in(latest)))
    row = {"key": key, "profile": profile, "expires": expires, "mailbox": mailbox}
    db.execute(insert(links), row)


def _rename(db: Connection, profile: str, name: str) -> None:
    theirs = (results.c.profile.in_(family(db, profile)), ~results.c.erased)
    db.execute(update(results).where(*theirs).values(name=name))


def _has(table: Table) -> ColumnElement[bool]:
    return exists().where(table.c.profile == profiles.c.id)


def _delete(db: Connection, profile: str) -> bool:
    """Under the profile's lock, which keeps anything new from being hung from it."""
    ids = owners.locked(db, profile)
    in_use = or_(_has(members), _has(entrants))
    if db.scalar(select(exists().where(profiles.c.id.in_(ids), in_use))):
        return False
    if result_queries.let_go(db, ids, erased=True):
        return False
    db.execute(update(reports).where(reports.c.profile.in_(ids)).values(note=""))
    # Another profile may be waiting to confirm the same address.
    for address in db.scalars(select(mailboxes.c.address).where(mailboxes.c.profile.in_(ids))):
        for column in (links.c.mailbox, outbox.c.body):
            db.execute(delete(column.table).where(column.contains(f'"{address}"', autoescape=True)))
    db.execute(delete(profiles).where(profiles.c.id.in_(ids)))
    return True


def _export(db: Connection, profile: str) -> dict[str, list[Json]]:
    ids = family(db, profile)
    queries = {table.name: select(table).where(table.c.profile.in_(ids)) for table in owned()}
    queries["profiles"] = select(profiles.c.created, profiles.c.seen).where(profiles.c.id.in_(ids))
    own = select(subscriptions).join(browsers).where(browsers.c.profile.in_(ids))
    return {
        name: [
            {
                field: value
                for field, value in row.items()
                if value is not None and field not in _SECRETS
            }
            for row in db.execute(query).mappings()
        ]
        for name, query in {**queries, "subscriptions": own}.items()
    }


def _own_entries(db: Connection, room: str, person: str) -> list[str]:
    theirs = select(entries.c.body).where(entries.c.room == room, entries.c.person == person)
    return list(db.scalars(theirs.order_by(entries.c.seq)))


def _learnt(db: Connection, profile: str) -> list[str]:
    query = select(learnt.c.item).where(learnt.c.profile == profile)
    return list(db.scalars(query.order_by(learnt.c.item)))


def _learn(db: Connection, profile: str, items: Collection[str]) -> None:
    known = db.scalar(select(func.count()).where(learnt.c.profile == profile)) or 0
    require(known < MAX_LEARNT, "limit_reached", "This profile holds all the lessons that it can.")
    put(db, learnt, [{"profile": profile, "item": item} for item in sorted({*items})])


def _is_unused(now: int, seen_before: int | None) -> ColumnElement[bool]:
    idle = profiles.c.merged_into.is_(None) & ~_has(members)
    holds = or_(*map(_has, (results, mailboxes, entrants, learnt)))
    reached = or_(*map(_has, (browsers, mailboxes, entrants)))
    return idle & or_(
        (profiles.c.seen < now - EMPTY_FOR) & ~holds,
        (profiles.c.seen < now - DAY) & ~reached,
        profiles.c.seen < (seen_before or 0),
    )


def _unused(
    db: Connection, now: int, seen_before: int | None, after: str
) -> tuple[list[str], str | None]:
    query = select(profiles.c.id, _is_unused(now, seen_before)).where(profiles.c.id > after)
    rows = db.execute(query.order_by(profiles.c.id).limit(PAGE)).all()
    return [profile for profile, unused in rows if unused], rows[-1].id if rows else None


def _tidy(db: Connection, profile: str, now: int, seen_before: int | None) -> bool:
    ids = owners.locked(db, profile)
    if not db.scalar(
        select(exists().where(profiles.c.id == profile, _is_unused(now, seen_before)))
    ):
        return True
    if result_queries.let_go(db, ids, erased=False):
        return False
    db.execute(delete(profiles).where(profiles.c.id.in_(ids)))
    return True


class SqlPeople(Queries):
    of_browser = reading(owners.of_browser)
    of_person = reading(_of_person)
    visit = writing(owners.visit)
    account = reading(_account)
    browsers = reading(_browsers)
    people = reading(_people)
    twice_in = reading(_twice_in)
    visited = reading(_visited)
    add_link = writing(add_link)
    use_link = writing(merging.use_link)
    claim = writing(merging.claim)
    gather = writing(merging.gather)
    part = writing(merging.part)
    move = writing(owners.move)
    release = writing(owners.release)
    forget_browsers = writing(owners.forget_browsers)
    rename = writing(_rename)
    delete = writing(_delete)
    export = reading(_export)
    own_entries = reading(_own_entries)
    learnt = reading(_learnt)
    learn = writing(_learn)
    unused = reading(_unused)
    tidy = writing(_tidy)
    _forget_links = deleting(links, lambda now: links.c.expires <= now)
    _forget_mailings = deleting(mailings, lambda now: mailings.c.expires <= now)

    async def forget_expired(self, now: int) -> None:
        await self._forget_links(now)
        await self._forget_mailings(now)

    def compact(self) -> Awaitable[None]:
        return self.database.write(engines.compact)
