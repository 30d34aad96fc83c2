"""Backups, and the move from one database to another."""

import contextlib
import sqlite3
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.exc import DBAPIError

from app.settings import SetupError
from app.storage import engines
from app.storage.migrate import migrate
from app.storage.schema import lasting, results, rooms

ROWS_AT_ONCE = 2000


def existing(address: str) -> Path | None:
    file = engines.sqlite_file(address)
    if file is not None and not file.is_file():
        raise SetupError(f"There is no database at {file}.")
    return file


def backup(address: str, target: Path) -> None:
    """Copy a SQLite database, as it is at one instant, while it is in use."""
    file = existing(address)
    if file is None:
        raise SetupError("This backs up SQLite. For PostgreSQL, use pg_dump.")
    if target.exists():
        raise SetupError(f"{target} exists. Choose another name, or remove it.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with (
            contextlib.closing(sqlite3.connect(file)) as source,
            contextlib.closing(sqlite3.connect(partial)) as copied,
        ):
            source.backup(copied)
            copied.execute("PRAGMA journal_mode=DELETE")  # One file, that opens anywhere.
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        why = getattr(error, "strerror", None) or error
        raise SetupError(f"The backup to {target} failed: {why}.") from None


def copy(source_address: str, target_address: str, progress: Callable[[str, int], None]) -> None:
    """Copy everything, as it is at one instant, into an empty database. All or nothing."""
    file = existing(source_address)
    source, target = engines.connect(source_address), engines.connect(target_address)
    try:
        migrate(source)
        migrate(target)
        with source.connect() as reader, target.begin() as writer:
            if writer.scalar(select(exists(rooms.select()) | exists(results.select()))):
                raise SetupError("The target database already has rooms. Copy into an empty one.")
            instant = "BEGIN" if file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            reader.exec_driver_sql(instant)
            for table in reversed(lasting()):  # A server that ran there has left a few rows.
                writer.execute(delete(table))
            for table in lasting():
                rows = reader.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
                count = 0
                for chunk in rows.mappings().partitions():
                    writer.execute(insert(table), [dict(row) for row in chunk])
                    count += len(chunk)
                progress(table.name, count)
    except DBAPIError as error:
        raise SetupError(f"The copy failed, and left nothing: {engines.reason(error)}") from None
    finally:
        source.dispose()
        target.dispose()
