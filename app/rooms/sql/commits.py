"""Appending to logs. Entries of all rooms that arrive during one commit share the next."""

import asyncio
import functools
import operator
import time

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from app.platform import metrics
from app.platform.db import engines, facts
from app.platform.db.database import Database, put
from app.platform.refusal import ConflictError, OvertakenError, UnavailableError
from app.rooms.rows import Write
from app.rooms.sql.members import arrive, release
from app.rooms.tables import admissions, entries, rooms, snapshots

MAX_BATCH = 128
SPACING = 0.010
"""Seconds between commits while entries queue: a commit costs more than the entries in it."""
_COLUMNS = ("room", "seq", "person", "command_id", "channel", "personal", "body")
_row = operator.attrgetter(*_COLUMNS)
_UPDATE_CARD = update(rooms).where(rooms.c.id == bindparam("room"))


@functools.cache
def _insert_entries(rows: int, paramstyle: str) -> str:
    # One statement for the batch: with one a row, this thread would queue for the GIL each time.
    row = ",".join("?" if paramstyle == "qmark" else "%s" for _ in _COLUMNS)
    return f"INSERT INTO entries ({','.join(_COLUMNS)}) VALUES {','.join([f'({row})'] * rows)}"


def store(db: Connection, writes: list[Write]) -> None:
    listed = [(write, write.row._asdict()) for write in writes if write.row]
    if new := [{"id": w.room, "visited": w.at, **row} for w, row in listed if w.seq == 1]:
        db.execute(insert(rooms), new)
    values = tuple(value for write in writes for value in _row(write))
    db.exec_driver_sql(_insert_entries(len(writes), db.dialect.paramstyle), values)
    if changed := [{"room": w.room, "visited": w.at, **row} for w, row in listed if w.seq > 1]:
        db.execute(_UPDATE_CARD, changed)
    taken = [{"room": w.room, "seq": w.seq, "body": w.snapshot} for w in writes if w.snapshot]
    put(db, snapshots, taken)
    for write in writes:
        if write.vanishes:
            release(db, write.room, write.person)
        if write.scrub:
            _scrub(db, write)
        if write.admission:
            same = admissions.c.request == write.admission.request
            db.execute(delete(admissions).where(same, admissions.c.expires <= write.at))
            db.execute(insert(admissions), write.admission._asdict())
        if write.arrival:
            arrive(db, write.room, write.person, write.arrival, write.at)
        if write.lister is not None:
            db.execute(
                _UPDATE_CARD, {"room": write.room, "lister": facts.disguised(db, write.lister)}
            )
        for also in write.also:
            also(db)


def _scrub(db: Connection, write: Write) -> None:
    assert write.scrub is not None
    here = entries.c.room == write.room
    personal = entries.c.personal | entries.c.body.contains('"title":')
    theirs = select(entries.c.seq, entries.c.body).where(here, entries.c.person == write.person)
    found = [(seq, *write.scrub(body)) for seq, body in db.execute(theirs.where(personal))]
    if rows := [{"at": seq, "body": body, "channel": channel} for seq, body, channel in found]:
        rewrite = update(entries).where(here, entries.c.seq == bindparam("at"))
        db.execute(rewrite.values(personal=False), rows)


def _commit(writes: list[Write], db: Connection, again: bool = True) -> dict[str, Exception]:
    """Gives the rooms whose entry was refused, each with why."""
    try:
        store(db, writes)
        db.commit()
        if any(write.scrub for write in writes):
            engines.compact(db)
        return {}
    except (IntegrityError, OvertakenError) as error:
        db.rollback()
        refusal = OvertakenError() if isinstance(error, OvertakenError) else ConflictError()
    if len(writes) > 1:
        half = len(writes) // 2
        return _commit(writes[:half], db) | _commit(writes[half:], db)
    if (
        again and writes[0].also and isinstance(refusal, ConflictError)
    ):  # A profile may just have been erased.
        return _commit(writes, db, again=False)
    return {writes[0].room: refusal}


class Committer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def append(self, write: Write) -> asyncio.Future[None]:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        done: asyncio.Future[None] = self._task.get_loop().create_future()
        self._waiting.append((write, done))
        return done

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            # In one order, so that two processes can't deadlock.
            writes = sorted((write for write, _ in batch), key=lambda write: write.room)
            began = time.perf_counter()
            try:
                refused = await self._database.write(functools.partial(_commit, writes))
            except Exception as error:
                if isinstance(error, UnavailableError):
                    batch, self._waiting = batch + self._waiting, []
                for _, done in batch:
                    _settle(done, error)
                continue
            metrics.COMMIT.observe(time.perf_counter() - began)
            metrics.COMMANDS.inc(len(batch) - len(refused))
            for write, done in batch:
                _settle(done, refused.get(write.room))
            if self._waiting:
                await asyncio.sleep(began + SPACING - time.perf_counter())


def _settle(done: asyncio.Future[None], error: Exception | None) -> None:
    if done.cancelled():
        return
    if error is None:
        done.set_result(None)
    else:
        done.set_exception(error)
