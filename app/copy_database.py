"""Backups, and the move from one database to another."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Engine, RowMapping, delete, exists, insert, inspect, select, table
from sqlalchemy.exc import DBAPIError

from app.admin.tables import days
from app.migrate import migrate
from app.platform.db import engines
from app.platform.db.tables import facts, lasting, metadata
from app.platform.settings import SetupError
from app.rooms.tables import rooms, uptime

ROWS_AT_ONCE = 2000
_VERSIONS = "alembic_version"
_LEFT_BY_A_START = {_VERSIONS, days.name, facts.name, uptime.name}
"""A server that nobody has used fills only these."""


def existing(address: str) -> Path | None:
    file = engines.sqlite_file(address)
    if file is not None and not file.is_file():
        raise SetupError(f"There is no database at {file}.")
    return file


def _read_only(file: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def _is_ours(db: sqlite3.Connection) -> bool:
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return {_VERSIONS, rooms.name} <= tables


def _is_backup(file: Path) -> bool:
    """A database that a server has opened is in WAL mode, and a backup is not."""
    try:
        with _read_only(file) as db:
            return _is_ours(db) and db.execute("PRAGMA journal_mode").fetchone() != ("wal",)
    except sqlite3.Error:
        return False


def _write_checked(file: Path, copy: Path) -> None:
    with (
        contextlib.closing(sqlite3.connect(file)) as source,
        contextlib.closing(sqlite3.connect(copy)) as copied,
    ):
        if not _is_ours(source):
            raise sqlite3.DatabaseError(f"{file} is not a database of Tablée")
        source.backup(copied)
        copied.execute("PRAGMA journal_mode=DELETE")  # One file, that opens anywhere.
        if copied.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(f"{file} is damaged")


def backup(address: str, target: Path, replace: bool = False) -> Path:
    """Copy a SQLite database, as it is at one instant, while it is in use. Gives its file.

    An older backup is replaced only by a whole copy that has been checked.
    """
    file = existing(address)
    if file is None:
        raise SetupError("This backs up SQLite. For PostgreSQL, use pg_dump.")
    try:
        if target.is_dir():
            raise SetupError(f"{target} is a folder. Name a file in it.")
        if target.exists() and not replace:
            raise SetupError(f"{target} exists. Choose another name, or add --replace.")
        if target.exists() and (target.samefile(file) or not _is_backup(target)):
            raise SetupError(f"{target} is not a backup of Tablée, so it is not replaced.")
        with tempfile.TemporaryDirectory(prefix=".tablee-", dir=target.parent) as folder:
            partial = Path(folder, "partial")
            partial.touch(mode=0o600)
            _write_checked(file, partial)
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", None) or error
        raise SetupError(f"The backup to {target} failed: {why}.") from None
    return file


def _require_empty(target: Engine) -> None:
    """Before it is migrated, so that a database which is refused stays as it was."""
    fleeting = metadata.tables.keys() - {each.name for each in lasting()}
    with target.connect() as db:
        names = set(inspect(db).get_table_names()) - _LEFT_BY_A_START - fleeting
        used = [n for n in sorted(names) if db.scalar(select(exists().select_from(table(n))))]
    if used:
        raise SetupError(
            f"The target database already has {', '.join(used)}. Copy into an empty one."
        )


def _portable(row: RowMapping) -> dict[str, object]:
    """SQLite keeps a NUL in a text, and PostgreSQL refuses it."""
    return {k: v.replace("\0", "") if isinstance(v, str) else v for k, v in row.items()}


def copy(source_address: str, target_address: str, progress: Callable[[str, int], None]) -> None:
    """Copy everything, as it is at one instant, into an empty database. All or nothing."""
    file = existing(source_address)
    source, target = engines.connect(source_address), engines.connect(target_address)
    try:
        if source.url == target.url:
            raise SetupError("The source and the target are the same database.")
        _require_empty(target)
        migrate(source)
        migrate(target)
        with source.connect() as reader, target.begin() as writer:
            instant = "BEGIN" if file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            reader.exec_driver_sql(instant)
            for each in reversed(lasting()):  # A migration or a start has left a few rows.
                writer.execute(delete(each))
            for each in lasting():
                rows = reader.execute(select(each).execution_options(yield_per=ROWS_AT_ONCE))
                count = 0
                for chunk in rows.mappings().partitions():
                    writer.execute(insert(each), [_portable(row) for row in chunk])
                    count += len(chunk)
                progress(each.name, count)
    except DBAPIError as error:
        raise SetupError(f"The copy failed, and left nothing: {engines.reason(error)}") from None
    finally:
        source.dispose()
        target.dispose()
