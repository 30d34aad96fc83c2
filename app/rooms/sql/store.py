"""All of rooms' queries."""

from typing import NamedTuple

from app.platform.db.database import Database
from app.rooms.sql.directory import Directory
from app.rooms.sql.logs import Logs
from app.rooms.sql.members import Members
from app.rooms.sql.processes import Processes


class Store(NamedTuple):
    """Any call can raise `UnavailableError`."""

    logs: Logs
    directory: Directory
    members: Members
    processes: Processes
    shared: bool
    """Other processes may be serving the same rooms."""


def open_store(database: Database) -> Store:
    shared = database.engine.dialect.name == "postgresql"
    return Store(
        Logs(database), Directory(database), Members(database), Processes(database), shared
    )
