"""Addresses, the links that prove them, and their allowances."""

import msgspec
from sqlalchemy import Connection, delete, exists, select, update

from app.notices import mail_limits
from app.notices.outbox import enqueue, mailbox_in
from app.notices.tables import mailings, outbox
from app.notices.values import Allowance, Content, Parcel
from app.people import owners, sql
from app.people.tables import links, mailboxes
from app.people.values import Mailbox
from app.platform.db.database import Queries, add, deleting, put, writing
from app.platform.durations import DAY

_ASKED = "asked:"
"""Begins the key of a link that no token opens. It notes that a profile has given an address."""


def _spend(db: Connection, allowance: Allowance, now: int) -> bool:
    same = mailings.c.key == allowance.key
    db.execute(delete(mailings).where(same, mailings.c.expires <= now))
    add(db, mailings, {"key": allowance.key, "count": 0, "expires": allowance.expires})
    left = update(mailings).where(same, mailings.c["count"] < allowance.most)
    return bool(db.execute(left.values(count=mailings.c["count"] + 1)).rowcount)


def _forget(db: Connection, *keys: str) -> bool:
    return bool(db.execute(delete(mailings).where(mailings.c.key.in_(keys))).rowcount)


def _ask_to_confirm(db: Connection, profile: str, mailbox: Mailbox, network: str, now: int) -> bool:
    """False if this profile has asked too often. True doesn't say that a mail leaves."""
    address = mailbox.address
    own = mail_limits.of_profile(profile, address, now)
    allowed = _spend(db, own, now)
    db.execute(delete(links).where(links.c.key == _ASKED + own.key))
    sql.add_link(db, _ASKED + own.key, profile, now + DAY, msgspec.json.encode(mailbox).decode())
    if not allowed:
        return False
    if _spend(db, mail_limits.at_once("confirm", address, now), now):
        enqueue(db, profile, Content(errand="confirm", mailbox=mailbox), now)
    elif _spend(db, lasting := mail_limits.lasting(address, now), now):
        if _spend(db, mail_limits.of_network(network, address, now), now):
            enqueue(db, profile, Content(errand="confirm", mailbox=mailbox, lasting=True), now)
        else:
            _forget(db, lasting.key)
    return True


def _has_lasting_link(db: Connection, profile: str, now: int) -> bool:
    """To sign in with, unused, in their mailbox or on its way there."""
    unused = (links.c.mailbox.is_(None), links.c.used_by.is_(None))
    good = links.c.expires > now + DAY - mail_limits.PACE
    errands = select(outbox.c.body).where(outbox.c.profile == profile, outbox.c.room.is_(None))
    coming = (msgspec.json.decode(body, type=Content) for body in db.scalars(errands).all())
    return any(each.lasting and each.errand == "signin" for each in coming) or bool(
        db.scalar(select(exists().where(links.c.profile == profile, good, *unused)))
    )


def _ask_to_sign_in(db: Connection, address: str, now: int) -> None:
    row = db.execute(
        select(mailboxes).where(mailboxes.c.address == address).with_for_update()
    ).first()
    brief = mail_limits.at_once("signin", address, now)
    lasting = not _spend(db, brief, now)
    # A lasting link always follows the brief ones, so that the latest mail is the good one.
    owed = not lasting or _spend(db, brief._replace(most=brief.most + 1), now)
    if row and (owed or not _has_lasting_link(db, row.profile, now)):
        content = Content(errand="signin", mailbox=mailbox_in(row), lasting=lasting)
        enqueue(db, row.profile, content, now)


def _add_link(db: Connection, key: str, errand: Parcel, now: int) -> None:
    to, expires = errand.content.mailbox, now + mail_limits.link_life(errand.content)
    if to is None or errand.content.errand != "confirm":
        return sql.add_link(db, key, errand.profile, expires)
    sql.add_link(db, key, errand.profile, expires, msgspec.json.encode(to).decode())
    marks = [(mail_limits.proof(key, to.address), expires)]
    if errand.content.lasting:
        paced = mail_limits.lasting(to.address, now, sent=True)
        marks.append((paced.key, paced.expires))
    return put(db, mailings, [{"key": name, "count": 1, "expires": end} for name, end in marks])


def _prove(db: Connection, key: str, browser: str, now: int) -> None:
    """Whoever reads an address's mail gets its allowances back."""
    known = owners.of_browser(db, browser)
    asked = links.c.key.startswith(_ASKED) & (links.c.profile == (known[0] if known else ""))
    waiting = select(links).where(asked | (links.c.key == key), links.c.mailbox.is_not(None))
    for link in sorted(db.execute(waiting).all(), key=lambda link: link.key == key):
        address = msgspec.json.decode(link.mailbox, type=Mailbox).address
        good = (mailings.c.key == mail_limits.proof(key, address), mailings.c.expires > now)
        if expires := db.scalar(delete(mailings).where(*good).returning(mailings.c.expires)):
            db.execute(delete(links).where(links.c.key == link.key))
            put(db, links, [{**link._asdict(), "key": key, "expires": expires}])
            _forget(
                db,
                mail_limits.at_once("confirm", address, now).key,
                mail_limits.lasting(address, now).key,
                mail_limits.of_profile(link.profile, address, now).key,
            )


def _set_turns(db: Connection, profile: str, turns: bool) -> None:
    db.execute(update(mailboxes).where(mailboxes.c.profile == profile).values(turns=turns))


def _stop(db: Connection, token: str) -> bool:
    return bool(
        db.execute(update(mailboxes).where(mailboxes.c.stop == token).values(turns=False)).rowcount
    )


def _remove(db: Connection, profile: str) -> None:
    for table in (mailboxes, links):
        db.execute(delete(table).where(table.c.profile == profile))


class Mailboxes(Queries):
    ask_to_confirm = writing(_ask_to_confirm)
    ask_to_sign_in = writing(_ask_to_sign_in)
    add_link = writing(_add_link)
    prove = writing(_prove)
    spend = writing(_spend)
    set_turns = writing(_set_turns)
    stop = writing(_stop)
    remove = writing(_remove)
    forget_expired = deleting(mailings, lambda now: mailings.c.expires <= now)
