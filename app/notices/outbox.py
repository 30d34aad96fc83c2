"""The outbox. A row is one notice for one address.

The rows of one notice are known by their ids: its mail is `ID`, and its pushes `ID.0`, `ID.1`…
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    delete,
    exists,
    func,
    insert,
    select,
    true,
    update,
)

from app.notices import occasions
from app.notices.occasions import PendingNotice
from app.notices.tables import outbox, subscriptions
from app.notices.values import Content, News, Parcel, Subscription
from app.people import owners
from app.people.holding import Claim, claim
from app.people.tables import browsers, links, mailboxes
from app.people.values import Mailbox
from app.platform import credentials
from app.platform.db.database import Queries, put, reading, writing
from app.platform.db.facts import fact
from app.rooms.live import writes
from app.rooms.sql.members import moved
from app.rooms.tables import members

MOST_SUBSCRIPTIONS = 5
"""For one browser. It has one at a time, but several may share a copied cookie."""
_GAVE_WAY = -1
"""The `attempts` of a mail that waits for pushes."""
_ORIGIN = re.compile("[^/]*//[^/?#]*")
_LANE = func.lower(func.coalesce(outbox.c.endpoint, ""))
_content = msgspec.json.Decoder(Content).decode
_SUBSCRIBED = select(subscriptions.c.endpoint, browsers.c.profile).join(browsers)


def enqueue(db: Connection, profile: str, content: Content, due: int, **where: str | None) -> None:
    body = msgspec.json.encode(content).decode()
    row = {"id": credentials.new_id(16), "profile": profile, "body": body, "attempts": 0}
    db.execute(insert(outbox), {**row, "first_due": due, "due": due, **where})


@writes.committing.add
def _with_an_entry(change: writes.Change) -> partial[None] | None:
    found = [
        occasions.pending(change.room, change.entry, each) for each in occasions.caused(*change)
    ]
    return partial(_post, change.room.id, found) if found else None


def _post(room: str, notices: list[PendingNotice], db: Connection) -> None:
    """To each subscribed browser that opens the person. A mail stands by, in case none arrives."""
    for notice, keys, due, by_mail in notices:
        theirs = (members.c.room == room, members.c.person == notice.person)
        owner = db.scalar(select(members.c.profile).where(*theirs))
        reached = browsers.c.key.in_(keys)
        if owner:
            reached |= browsers.c.profile == owner
        name, content = credentials.new_id(16), Content(notice)
        for number, (endpoint, profile) in enumerate(db.execute(_SUBSCRIBED.where(reached)).all()):
            enqueue(db, profile, content, due, id=f"{name}.{number}", room=room, endpoint=endpoint)
        if by_mail and owner and _takes_mail(db, owner):
            enqueue(db, owner, content, due, id=name, room=room)


def tell(db: Connection, profiles: Collection[str], news: News, now: int) -> None:
    """Push it to each of their subscribed browsers. A mail stands by, in case none arrives."""
    names = {profile: credentials.new_id(16) for profile in profiles}
    pushed = db.execute(_SUBSCRIBED.where(browsers.c.profile.in_(names)))
    mailed = select(mailboxes.c.profile).where(mailboxes.c.profile.in_(names), mailboxes.c.turns)
    rows = [
        {"id": f"{names[profile]}.{number}", "profile": profile, "endpoint": endpoint}
        for number, (endpoint, profile) in enumerate(pushed)
    ]
    rows += [{"id": names[who], "profile": who, "endpoint": None} for who in db.scalars(mailed)]
    body = msgspec.json.encode(Content(news=news)).decode()
    if rows:
        db.execute(insert(outbox).values(body=body, attempts=0, first_due=now, due=now), rows)


@moved.add
def _not_to_former_devices(
    db: Connection, room: str, _: str, former: str | None, new: str | None
) -> None:
    if new not in (None, former):
        db.execute(delete(outbox).where(outbox.c.room == room, outbox.c.profile == former))


def _erasing(db: Connection, ids: Collection[str], erased: bool) -> bool:
    """Another profile may be waiting to confirm the same address."""
    theirs = select(mailboxes.c.address).where(mailboxes.c.profile.in_(ids))
    for address in db.scalars(theirs).all() if erased else ():
        for column in (links.c.mailbox, outbox.c.body):
            db.execute(delete(column.table).where(column.contains(f'"{address}"', autoescape=True)))
    return False


claim(outbox, Claim(deleting=_erasing))


def _subscriptions(db: Connection, profile: str) -> list[Subscription]:
    own = select(subscriptions).join(browsers).where(browsers.c.profile == profile)
    return [Subscription(*row) for row in db.execute(own)]


def _takes_mail(db: Connection, profile: str) -> bool:
    wanted = exists().where(mailboxes.c.profile == profile, mailboxes.c.turns == true())
    return bool(db.scalar(select(wanted)))


def mailbox_in(row: Row[Any]) -> Mailbox:
    return Mailbox(row.address, row.language, row.origin, row.stop, row.turns)


def _any_due(db: Connection, now: int) -> bool:
    return bool(db.scalar(select(exists().where(outbox.c.due <= now))))


def _lane(endpoint: str | None) -> str:
    found = _ORIGIN.match(endpoint or "")
    return found[0].lower() if found else ""


def _outside(lane: str) -> ColumnElement[bool]:
    return ~_LANE.startswith(lane, autoescape=True) if lane else outbox.c.endpoint.is_not(None)


def _lease(db: Connection, now: int, until: int, most: int, busy: Counter[str]) -> list[Row[Any]]:
    """It looks again past each lane that fills, so that no backlog hides the others."""
    full = (_outside(lane) for lane, count in busy.items() if count >= most)
    due = select(outbox).where(outbox.c.due <= now, *full).order_by(outbox.c.due).limit(4 * most)
    found, rows = db.execute(due.with_for_update(skip_locked=True)).all(), []
    for row in found:
        if busy[lane := _lane(row.endpoint)] < most:
            busy[lane] += 1
            rows.append(row)
    taken = update(outbox).where(outbox.c.id.in_([row.id for row in rows]))
    db.execute(taken.values(due=until))
    db.execute(taken.where(outbox.c.attempts == _GAVE_WAY).values(attempts=0))
    return rows + _lease(db, now, until, most, busy) if 0 < len(rows) < len(found) else rows


def _take(db: Connection, now: int, until: int, most: int, busy: Mapping[str, int]) -> list[Parcel]:
    """Up to `most` in each lane, with those `busy`. No other process takes them `until`."""
    parcels = []
    for row in _lease(db, now, until, most, Counter(busy)):
        subscription = mailbox = None
        if row.endpoint:
            still = (subscriptions.c.endpoint == row.endpoint, browsers.c.profile == row.profile)
            found = db.execute(select(subscriptions).join(browsers).where(*still)).first()
            subscription = Subscription(*found) if found else None
        elif found := db.execute(
            select(mailboxes).where(mailboxes.c.profile == row.profile)
        ).first():
            mailbox = mailbox_in(found)
        parcels.append(
            Parcel(
                id=row.id,
                profile=row.profile,
                room=row.room,
                content=_content(row.body),
                first_due=row.first_due,
                attempts=max(row.attempts, 0),
                subscription=subscription,
                mailbox=mailbox,
                lane=_lane(row.endpoint),
                gave_way=row.attempts == _GAVE_WAY,
            )
        )
    return parcels


def _put_off(db: Connection, parcel: str, due: int, attempts: int) -> None:
    db.execute(update(outbox).where(outbox.c.id == parcel).values(due=due, attempts=attempts))


def _drop(db: Connection, parcel: str) -> None:
    db.execute(delete(outbox).where(outbox.c.id == parcel))


def _mail_of(parcel: Parcel) -> str:
    return parcel.id.partition(".")[0]


def _untried(parcel: Parcel) -> ColumnElement[bool]:
    push = outbox.alias()
    same = push.c.id.startswith(f"{_mail_of(parcel)}.", autoescape=True)
    near = push.c.room == parcel.room if parcel.room else push.c.profile == parcel.profile
    return exists().where(near, same, push.c.attempts == 0)


def _hold(db: Connection, parcel: Parcel) -> bool:
    """Lock a notice's mail, so that its rows are settled in turn. False if it has none."""
    mail = select(outbox.c.id).where(outbox.c.id == _mail_of(parcel))
    return db.scalar(mail.with_for_update()) is not None


def _give_way(db: Connection, mail: Parcel, until: int) -> bool:
    """Put a mail off while a push of its notice is untried. False if it may leave now."""
    if not _hold(db, mail):
        return True  # A push has just arrived.
    waits = update(outbox).where(outbox.c.id == mail.id, _untried(mail))
    return bool(db.execute(waits.values(due=until, attempts=_GAVE_WAY)).rowcount)


def _arrived(db: Connection, parcel: Parcel) -> None:
    """Drop it, and the mail that would have followed."""
    db.execute(delete(outbox).where(outbox.c.id.in_((_mail_of(parcel), parcel.id))))


def _missed(db: Connection, parcel: Parcel, now: int, again: int | None) -> None:
    """Try it `again`, or never. After the last push of a notice, its mail is due."""
    _hold(db, parcel)
    if again is None:
        _drop(db, parcel.id)
    else:
        _put_off(db, parcel.id, again, parcel.attempts + 1)
    waiting = (outbox.c.id == _mail_of(parcel), outbox.c.attempts == _GAVE_WAY)
    db.execute(update(outbox).where(*waiting, ~_untried(parcel)).values(due=now))


def _end_subscription(db: Connection, endpoint: str) -> None:
    db.execute(delete(subscriptions).where(subscriptions.c.endpoint == endpoint))


def _subscribe(db: Connection, subscription: Subscription, label: str, now: int) -> None:
    owners.visit(db, subscription.browser, label, now)
    own = subscriptions.c.browser == subscription.browser
    others = select(subscriptions.c.endpoint).where(
        own, subscriptions.c.endpoint != subscription.endpoint
    )
    spare = db.scalars(others).all()[MOST_SUBSCRIPTIONS - 1 :]
    db.execute(delete(subscriptions).where(subscriptions.c.endpoint.in_(spare)))
    put(db, subscriptions, [subscription._asdict()])


def _unsubscribe(db: Connection, browser: str) -> None:
    db.execute(delete(subscriptions).where(subscriptions.c.browser == browser))


class Outbox(Queries):
    any_due = reading(_any_due)
    take = writing(_take)
    put_off = writing(_put_off)
    give_way = writing(_give_way)
    arrived = writing(_arrived)
    missed = writing(_missed)
    end_subscription = writing(_end_subscription)
    subscribe = writing(_subscribe)
    unsubscribe = writing(_unsubscribe)
    subscriptions_of = reading(_subscriptions)
    fact = writing(fact)
