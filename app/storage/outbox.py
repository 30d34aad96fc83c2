"""The queries behind `app.notices.ports.Outbox`. A row is one notice for one address."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Row, delete, exists, insert, select, true, update

from app.notices.ports import Content, Mailbox, Parcel, Subscription
from app.rooms.model import credentials
from app.rooms.ports import Letter
from app.storage import owners
from app.storage.database import Queries, put, reading, writing
from app.storage.facts import fact
from app.storage.schema import browsers, mailboxes, members, outbox, subscriptions

MOST_SUBSCRIPTIONS = 5
"""For one browser. It has one at a time, but several may share a copied cookie."""
_content = msgspec.json.Decoder(Content).decode
_SUBSCRIBED = select(subscriptions.c.endpoint, browsers.c.profile).join(browsers)


def enqueue(db: Connection, profile: str, content: Content, due: int, **where: str | None) -> None:
    body = msgspec.json.encode(content).decode()
    row = {"id": credentials.new_id(16), "profile": profile, "body": body, "attempts": 0}
    db.execute(insert(outbox), {**row, "first_due": due, "due": due, **where})


def post(db: Connection, letters: list[tuple[str, Letter]]) -> None:
    """To each subscribed browser that opens the person. With none, to their mailbox."""
    for room, (notice, keys, due, by_mail) in letters:
        theirs = (members.c.room == room, members.c.person == notice.person)
        owner = db.scalar(select(members.c.profile).where(*theirs))
        reached = browsers.c.key.in_(keys)
        if owner:
            reached |= browsers.c.profile == owner
        targets = db.execute(_SUBSCRIBED.where(reached)).all()
        for endpoint, profile in targets:
            content = Content(notice, by_mail and profile == owner)
            enqueue(db, profile, content, due, room=room, endpoint=endpoint)
        if by_mail and owner and not targets and _takes_mail(db, owner):
            enqueue(db, owner, Content(notice), due, room=room)


def _takes_mail(db: Connection, profile: str) -> bool:
    wanted = exists().where(mailboxes.c.profile == profile, mailboxes.c.turns == true())
    return bool(db.scalar(select(wanted)))


def mailbox_in(row: Row[Any]) -> Mailbox:
    return Mailbox(row.address, row.language, row.origin, row.stop, row.turns)


def _any_due(db: Connection, now: int) -> bool:
    return bool(db.scalar(select(exists().where(outbox.c.due <= now))))


def _take(db: Connection, now: int, until: int, limit: int) -> list[Parcel]:
    due = select(outbox).where(outbox.c.due <= now).order_by(outbox.c.due).limit(limit)
    rows = db.execute(due.with_for_update(skip_locked=True)).all()
    db.execute(update(outbox).where(outbox.c.id.in_([row.id for row in rows])).values(due=until))
    parcels = []
    for row in rows:
        subscription = mailbox = None
        if row.endpoint:
            still = (subscriptions.c.endpoint == row.endpoint, browsers.c.profile == row.profile)
            found = db.execute(select(subscriptions).join(browsers).where(*still)).first()
            subscription = Subscription(*found) if found else None
        elif found := db.execute(
            select(mailboxes).where(mailboxes.c.profile == row.profile)
        ).first():
            mailbox = mailbox_in(found)
        content, times = _content(row.body), (row.first_due, row.attempts)
        parcels.append(
            Parcel(row.id, row.profile, row.room, content, *times, subscription, mailbox)
        )
    return parcels


def _put_off(db: Connection, parcel: str, due: int, attempts: int) -> None:
    db.execute(update(outbox).where(outbox.c.id == parcel).values(due=due, attempts=attempts))


def _drop(db: Connection, parcel: str) -> None:
    db.execute(delete(outbox).where(outbox.c.id == parcel))


def _end_subscription(db: Connection, parcel: Parcel, now: int) -> None:
    assert parcel.subscription is not None
    _drop(db, parcel.id)
    ended = delete(subscriptions).where(subscriptions.c.endpoint == parcel.subscription.endpoint)
    db.execute(ended)
    others = db.execute(_SUBSCRIBED.where(browsers.c.profile == parcel.profile)).first()
    if parcel.content.by_mail and not others and _takes_mail(db, parcel.profile):
        enqueue(db, parcel.profile, Content(parcel.content.notice), now, room=parcel.room)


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


class SqlOutbox(Queries):
    any_due = reading(_any_due)
    take = writing(_take)
    put_off = writing(_put_off)
    drop = writing(_drop)
    end_subscription = writing(_end_subscription)
    subscribe = writing(_subscribe)
    unsubscribe = writing(_unsubscribe)
    fact = writing(fact)
