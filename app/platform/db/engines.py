"""From a database's URL to an engine that is set up for durable commits."""

import contextlib
import importlib.util
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.platform.settings import ESCAPE_PASSWORD, SetupError

LOCK_WAIT = 2.0
"""Seconds for which SQLite waits for another program's lock."""
HANDOVER = 3.0
"""Seconds for which a new server waits for one that is stopping."""
OLDEST_SQLITE = (3, 35)
"""The first with `RETURNING`."""

_SQLITE = (
    "auto_vacuum = INCREMENTAL",  # It takes effect on a new file, and after a VACUUM.
    "journal_mode = WAL",
    "fullfsync = ON",
    "checkpoint_fullfsync = ON",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "cache_size = -16000",
    "wal_autocheckpoint = 4000",
)
_POSTGRES = {
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}


def require_driver(module: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise SetupError(
            f"The driver {module} is missing. Install Tablée again, as 'tablee[cluster]'."
        )


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise SetupError(
            f"This Python has SQLite {found}, and Tablée needs {needed} or newer. Install Tablée "
            "with `uv tool install --managed-python`, which brings its own, or use PostgreSQL."
        )


def parse(address: str) -> URL:
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":  # The driver's error would quote the password's end.
            raise SetupError(f"This database's URL can't be read: {ESCAPE_PASSWORD}.")
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES, **url.query})
    if kind == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite", database=str(Path(str(url.database)).expanduser()))
    raise SetupError("Write a database's URL as sqlite:///FILE or postgresql://USER:PASS@HOST/NAME")


def sqlite_file(address: str) -> Path | None:
    """None for PostgreSQL."""
    url = parse(address)
    return Path(str(url.database)) if url.drivername == "sqlite" else None


@contextlib.contextmanager
def _writing(file: Path) -> Iterator[None]:
    """Make the folder of `file`, and say plainly if it can't be written to."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise SetupError(f"Can't write {file}: {error.strerror}.") from None


def _engine(url: URL, options: dict[str, Any]) -> Engine:
    try:
        return create_engine(url, hide_parameters=True, connect_args=options)
    except (ArgumentError, ValueError, TypeError):
        raise SetupError("An option after the ? of this database's URL is not valid.") from None


def connect(address: str) -> Engine:
    url, file = parse(address), sqlite_file(address)
    if file is None:
        require_driver("psycopg")
        # A pooler in transaction mode keeps neither prepared statements nor settings.
        options = {"prepare_threshold": None, "client_encoding": "utf8"}
        return _engine(url, options)
    require_recent_sqlite()
    with _writing(file):
        file.touch(mode=0o600)  # It holds whispers and the dice's secrets.
    engine = _engine(url, {"timeout": LOCK_WAIT})
    event.listen(engine, "connect", _set_up_sqlite)
    return engine


@contextlib.contextmanager
def sole_server(address: str) -> Iterator[None]:
    """Keep a second server off a SQLite file: its players would not see this one's moves."""
    file = sqlite_file(address)
    if file is None:
        yield
        return
    with _writing(file):
        try:
            held = FileLock(f"{file.resolve()}.lock").acquire(HANDOVER)
        except Timeout:
            raise SetupError(
                f"Another server is using {file}. Stop it, or set TABLEE_DATABASE_URL to another "
                "file. Several servers can share PostgreSQL."
            ) from None
    with held:
        yield


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _SQLITE:
        connection.execute(f"PRAGMA {pragma}")


def limit_transaction(db: Connection) -> None:
    """So that a process which hangs in a transaction can't keep its locks."""
    if db.dialect.name == "postgresql":
        db.exec_driver_sql(
            "SELECT set_config('statement_timeout', '5s', true),"
            " set_config('idle_in_transaction_session_timeout', '10s', true)"
        )


def compact(db: Connection) -> None:
    """Outside a transaction. PostgreSQL does this by itself, in its own time."""
    if db.dialect.name == "sqlite":
        driver: Any = db.connection.driver_connection
        with contextlib.suppress(sqlite3.OperationalError):  # A backup may be reading.
            driver.executescript("PRAGMA incremental_vacuum(300); PRAGMA wal_checkpoint(TRUNCATE);")


def reason(error: Exception) -> str:
    """The driver's first line. The others may quote a row."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]
