"""The table of short codes."""

from collections.abc import Awaitable, Callable

from sqlalchemy import BigInteger, Column, Connection, Index, Table, Text, delete, select, update

from app.platform import credentials
from app.platform.db.database import Database, Queries, add, deleting, reading, writing
from app.platform.db.tables import about, metadata

codes = Table(
    "codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("path", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("codes_by_path", "path", unique=True),
    info=about("nothing"),
)


def _code_for(db: Connection, path: str, now: int, expires: int) -> str:
    """A page's code, which is made if it has none, and lasts until `expires`."""
    db.execute(delete(codes).where(codes.c.path == path, codes.c.expires <= now))
    shown = (
        update(codes).where(codes.c.path == path).values(expires=expires).returning(codes.c.code)
    )
    while (code := db.scalar(shown)) is None:
        add(db, codes, {"code": credentials.new_code(), "path": path, "expires": expires})
    return str(code)


def _path_of(db: Connection, code: str, now: int) -> str | None:
    path: str | None = db.scalar(
        select(codes.c.path).where(codes.c.code == code, codes.c.expires > now)
    )
    return path


class Codes(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.other_pages: list[Callable[[str], Awaitable[str | None]]] = []
        """A bare id is taken for a room's, unless one of these gives its page."""

    code_for = writing(_code_for)
    path_of = reading(_path_of)
    forget_expired = deleting(codes, lambda now: codes.c.expires <= now)
