"""The queries behind `app.notices.ports.Mailboxes`."""

from sqlalchemy import Connection, delete, select, update

from app.notices.ports import Allowance, Content, Mailbox
from app.storage import outbox, people
from app.storage.database import Queries, add, writing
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
    add_link = writing(people.add_link)
    set_turns = writing(_set_turns)
    stop = writing(_stop)
    remove = writing(_remove)
