"""The queries behind `app.notices.ports.Mailboxes`."""

import msgspec
from sqlalchemy import Connection, delete, select, update

from app.notices.ports import Allowance, Content, Mailbox
from app.storage import outbox, profiles
from app.storage.database import Queries, add, put, writing
from app.storage.schema import links, mailboxes, mailings


def _spend(db: Connection, allowance: Allowance, now: int) -> bool:
    same = mailings.c.key == allowance.key
    db.execute(delete(mailings).where(same, mailings.c.expires <= now))
    add(db, mailings, {"key": allowance.key, "count": 0, "expires": allowance.expires})
    left = update(mailings).where(same, mailings.c["count"] < allowance.most)
    return bool(db.execute(left.values(count=mailings.c["count"] + 1)).rowcount)


def _ask_to_confirm(
    db: Connection, profile: str, mailbox: Mailbox, allowance: Allowance, now: int
) -> None:
    if _spend(db, allowance, now):
        outbox.enqueue(db, profile, Content(errand="confirm", mailbox=mailbox), now)


def _ask_to_sign_in(db: Connection, address: str, allowance: Allowance, now: int) -> None:
    row = db.execute(select(mailboxes).where(mailboxes.c.address == address)).first()
    if _spend(db, allowance, now) and row:
        content = Content(errand="signin", mailbox=outbox.mailbox_in(row))
        outbox.enqueue(db, row.profile, content, now)


def _confirm(db: Connection, key: str, now: int) -> bool:
    """An address belongs to the profile that confirmed it last."""
    valid = (links.c.key == key, links.c.expires > now, links.c.mailbox.is_not(None))
    link = db.execute(delete(links).where(*valid).returning(links)).first()
    if link is None:
        return False
    mailbox = msgspec.json.decode(link.mailbox, type=Mailbox)
    db.execute(delete(mailboxes).where(mailboxes.c.address == mailbox.address))
    put(db, mailboxes, [{"profile": link.profile, **msgspec.structs.asdict(mailbox)}])
    return True


def _set_turns(db: Connection, profile: str, turns: bool) -> None:
    db.execute(update(mailboxes).where(mailboxes.c.profile == profile).values(turns=turns))


def _stop(db: Connection, token: str) -> bool:
    return bool(
        db.execute(update(mailboxes).where(mailboxes.c.stop == token).values(turns=False)).rowcount
    )


def _remove(db: Connection, profile: str) -> None:
    for table in (mailboxes, links):
        db.execute(delete(table).where(table.c.profile == profile))


class SqlMailboxes(Queries):
    ask_to_confirm = writing(_ask_to_confirm)
    ask_to_sign_in = writing(_ask_to_sign_in)
    add_link = writing(profiles.add_link)
    confirm = writing(_confirm)
    set_turns = writing(_set_turns)
    stop = writing(_stop)
    remove = writing(_remove)
