"""The queries behind `app.profiles.ports.ProfileStore`."""

from sqlalchemy import Column, Connection, delete, exists, func, insert, select, update

from app.durations import DAY
from app.profiles.ports import Account, Device, Email, Holdings
from app.profiles.service import device_id
from app.rooms.model import credentials
from app.rooms.ports import Arrival
from app.storage import results as result_queries
from app.storage.database import Queries, add, put, reading, writing
from app.storage.schema import (
    browsers,
    devices,
    entrants,
    entries,
    lasting,
    links,
    mailboxes,
    mailings,
    members,
    profiles,
    results,
    rooms,
    subscriptions,
)
from engine.game import Json

EMPTY_FOR = 30 * DAY
"""A profile with no room, result or address is deleted after this long."""
MAX_LINKS = 20
BATCH = 500
_SECRETS = {"key", "anchor", "stop", "p256dh", "auth", "browser", "profile"}


def _references() -> list[Column[str]]:
    """Every column that names a profile, so that no new table is forgotten."""
    return [t.c.profile for t in lasting() if "profile" in t.c]


def _of_browser(db: Connection, browser: str) -> tuple[str, int] | None:
    query = select(browsers.c.profile, browsers.c.seen).where(browsers.c.key == browser)
    row = db.execute(query).first()
    return None if row is None else (row.profile, row.seen)


def visit(db: Connection, browser: str, label: str, now: int) -> str:
    known = _of_browser(db, browser)
    if known is None:
        profile = credentials.new_id(16)
        db.execute(insert(profiles), {"id": profile, "created": now, "seen": now})
        if add(db, browsers, {"key": browser, "profile": profile, "label": label, "seen": now}):
            return profile
        return visit(db, browser, label, now)  # Another process has just made one.
    profile, seen = known
    if now - seen > DAY:
        db.execute(update(browsers).where(browsers.c.key == browser).values(seen=now, label=label))
        db.execute(update(profiles).where(profiles.c.id == profile).values(seen=now))
    return profile


def arrive(db: Connection, room: str, person: str, arrival: Arrival, now: int) -> None:
    """The first profile to hold a person as its own keeps them."""
    put(db, devices, [{"room": room, "key": arrival.browser}])
    profile = visit(db, arrival.browser, arrival.label, now)
    member = {"room": room, "person": person, "profile": profile, "anchor": arrival.anchor}
    if arrival.takes_over and arrival.anchor:
        put(db, members, [member])
    elif arrival.takes_over:
        lost = update(members).where(members.c.room == room, members.c.person == person)
        db.execute(lost.values(profile=profile))
    elif arrival.anchor and add(db, members, member):
        theirs = (results.c.room == room, results.c.person == person)
        db.execute(update(results).where(*theirs).values(profile=profile))


def unanchor(db: Connection, room: str, person: str) -> None:
    theirs = (members.c.room == room, members.c.person == person)
    db.execute(update(members).where(*theirs).values(anchor=None))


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
    )


def _holdings(db: Connection, profile: str) -> Holdings:
    keys = db.scalars(select(browsers.c.key).where(browsers.c.profile == profile))
    people = select(members.c.room, members.c.person).where(members.c.profile == profile)
    return Holdings(list(keys), [(room, person) for room, person in db.execute(people)])


def _opened_by(db: Connection, browser: str) -> dict[str, list[str]]:
    query = select(members.c.room, members.c.person).join(devices, devices.c.room == members.c.room)
    found: dict[str, list[str]] = {}
    for room, person in db.execute(query.where(devices.c.key == browser)):
        found.setdefault(room, []).append(person)
    return found


def add_link(
    db: Connection, key: str, profile: str, expires: int, mailbox: str | None = None
) -> None:
    theirs = links.c.profile == profile
    latest = select(links.c.key).where(theirs).order_by(links.c.expires.desc()).limit(MAX_LINKS - 1)
    db.execute(delete(links).where(theirs, links.c.key.not_in(latest)))
    row = {"key": key, "profile": profile, "expires": expires, "mailbox": mailbox}
    db.execute(insert(links), row)


def _adopt(db: Connection, key: str, browser: str, label: str, now: int) -> bool:
    valid = (links.c.key == key, links.c.expires > now, links.c.mailbox.is_(None))
    target = db.scalar(delete(links).where(*valid).returning(links.c.profile))
    if target is None:
        return False
    source = visit(db, browser, label, now)
    if source != target:
        _merge(db, source, target)
    db.execute(update(profiles).where(profiles.c.id == target).values(seen=now))
    return True


def _merge(db: Connection, source: str, target: str) -> None:
    rated = (results.c.profile == source, results.c.mu.is_not(None))
    since = db.scalar(select(func.min(results.c.ended)).where(*rated))
    if db.scalar(select(exists().where(mailboxes.c.profile == target))):
        db.execute(delete(mailboxes).where(mailboxes.c.profile == source))
    db.execute(delete(links).where(links.c.profile == source))
    for column in _references():
        db.execute(update(column.table).where(column == source).values(profile=target))
    db.execute(delete(profiles).where(profiles.c.id == source))
    if since is not None:
        result_queries.rate_again(db, target, since)


def _forget_browser(db: Connection, browser: str) -> None:
    """Links that it may have made end with it."""
    if known := _of_browser(db, browser):
        db.execute(delete(links).where(links.c.profile == known[0]))
    db.execute(delete(browsers).where(browsers.c.key == browser))


def _delete(db: Connection, profile: str) -> None:
    result_queries.erase_profile(db, profile)
    db.execute(delete(profiles).where(profiles.c.id == profile))


def _export(db: Connection, profile: str) -> dict[str, list[Json]]:
    queries = {c.table.name: select(c.table).where(c == profile) for c in _references()}
    queries["profiles"] = select(profiles.c.created, profiles.c.seen).where(
        profiles.c.id == profile
    )
    own = select(subscriptions).join(browsers).where(browsers.c.profile == profile)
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


def _tidy(db: Connection, now: int, seen_before: int | None) -> int:
    for table in (links, mailings):
        db.execute(delete(table).where(table.c.expires <= now))
    held = [
        exists().where(t.c.profile == profiles.c.id)
        for t in (members, results, mailboxes, entrants)
    ]
    unused = (profiles.c.seen < now - EMPTY_FOR) & ~held[0] & ~held[1] & ~held[2] & ~held[3]
    if seen_before is not None:
        unused |= (profiles.c.seen < seen_before) & ~held[0]
    old = list(db.scalars(select(profiles.c.id).where(unused).limit(BATCH)))
    db.execute(delete(profiles).where(profiles.c.id.in_(old)))
    other = results.alias()
    same_game = (other.c.room == results.c.room, other.c.number == results.c.number)
    wanted = exists().where(*same_game, other.c.profile.is_not(None))
    in_room = exists().where(rooms.c.id == results.c.room)
    db.execute(delete(results).where(results.c.profile.is_(None), ~wanted, ~in_room))
    return len(old)


class SqlProfiles(Queries):
    of_browser = reading(_of_browser)
    visit = writing(visit)
    account = reading(_account)
    holdings = reading(_holdings)
    opened_by = reading(_opened_by)
    add_link = writing(add_link)
    adopt = writing(_adopt)
    forget_browser = writing(_forget_browser)
    delete = writing(_delete)
    export = reading(_export)
    own_entries = reading(_own_entries)
    tidy = writing(_tidy)
