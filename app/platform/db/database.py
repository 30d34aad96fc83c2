"""Queries run in threads, so that the event loop never waits for the database."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import ColumnElement, Connection, Delete, Engine, Table, delete, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import (
    CompileError,
    DataError,
    IntegrityError,
    ProgrammingError,
    SQLAlchemyError,
)

from app.platform.db.engines import limit_transaction, reason
from app.platform.refusal import ConflictError, UnavailableError

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
READERS = 3
PATIENCE = 5.0
"""Seconds after which a caller is told `unavailable`, however many wait before it."""


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._autocommit = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._failing = False

    async def read(self, query: Callable[[Connection], T]) -> T:
        engine = self._autocommit if self.engine.dialect.name == "postgresql" else self.engine
        return await self._run(self._readers, engine, query)

    async def write(self, change: Callable[[Connection], T]) -> T:
        """In a transaction. One thread writes, so SQLite never waits for this process."""
        result = await self._run(self._writer, self.engine, change)
        if self._failing:
            self._failing = False
            log.info("The database is back")
        return result

    async def _run(
        self, threads: ThreadPoolExecutor, engine: Engine, work: Callable[[Connection], T]
    ) -> T:
        def run() -> T:
            with engine.connect() as db:
                if threads is self._writer:
                    limit_transaction(db)
                result = work(db)
                db.commit()
                return result

        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.get_running_loop().run_in_executor(threads, run)
        except IntegrityError:
            raise ConflictError from None
        except (DataError, ProgrammingError, CompileError):
            raise  # A fault of this program, which waiting would not mend.
        except (SQLAlchemyError, TimeoutError) as error:
            if not self._failing:
                self._failing = True
                log.warning("The database is unavailable: %s", reason(error) or "no answer")
            raise UnavailableError from None

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        self.engine.dispose()


class Queries:
    """A group of queries. Each is written with its connection, and awaited without it."""

    def __init__(self, database: Database) -> None:
        self.database = database


def reading(
    query: Callable[Concatenate[Connection, P], T],
) -> Callable[Concatenate[Queries, P], Awaitable[T]]:
    @functools.wraps(query)
    def method(self: Queries, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        return self.database.read(lambda db: query(db, *args, **kwargs))

    return method


def writing(
    change: Callable[Concatenate[Connection, P], T],
) -> Callable[Concatenate[Queries, P], Awaitable[T]]:
    @functools.wraps(change)
    def method(self: Queries, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        return self.database.write(lambda db: change(db, *args, **kwargs))

    return method


def _insert(dialect: str, table: Table) -> Any:
    return (postgresql.insert if dialect == "postgresql" else sqlite.insert)(table)


@functools.cache
def _upsert(dialect: str, table: Table) -> Any:
    statement = _insert(dialect, table)
    others = {c.name: statement.excluded[c.name] for c in table.columns if not c.primary_key}
    if not others:
        return statement.on_conflict_do_nothing()
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=others)


def add(db: Connection, table: Table, row: dict[str, Any]) -> bool:
    """Insert the row, unless one has the same key. True if it was inserted."""
    statement = _insert(db.dialect.name, table).on_conflict_do_nothing()
    return db.execute(statement.returning(*table.primary_key), row).first() is not None


def deleting(
    table: Table, where: Callable[[int], ColumnElement[bool]], at_once: int = 200
) -> Callable[[Queries, int], Awaitable[int]]:
    """A method that deletes old rows, given a time, and says how many.

    A reader finds them, and the writer takes a few at a time, so that no move waits for long.
    """
    (key,) = table.primary_key

    async def method(self: Queries, time: int) -> int:
        count, query = 0, select(key).where(where(time)).limit(at_once)
        while found := await self.database.read(lambda db: db.scalars(query).all()):
            change = delete(table).where(key.in_(found), where(time))
            count += await self.database.write(functools.partial(_count, change))
        return count

    return method


def _count(change: Delete, db: Connection) -> int:
    return db.execute(change).rowcount


def put(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert the rows, or replace those with the same primary key."""
    if rows:
        db.execute(_upsert(db.dialect.name, table), rows)
