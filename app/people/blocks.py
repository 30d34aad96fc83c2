"""Who is blocked. Each process keeps a copy, so that no request costs a read."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.people.tables import blocks
from app.platform.clock import Clock
from app.platform.db.database import Database, Queries, deleting, put, reading, writing


def _block(db: Connection, keys: Collection[str], expires: int) -> None:
    put(db, blocks, [{"key": key, "expires": expires} for key in keys])


def _blocks(db: Connection, now: int) -> dict[str, int]:
    return {
        row.key: row.expires for row in db.execute(select(blocks).where(blocks.c.expires > now))
    }


class Blocks(Queries):
    def __init__(self, database: Database, clock: Clock) -> None:
        super().__init__(database)
        self._clock, self._until = clock, dict[str, int]()

    add = writing(_block)
    forget_expired = deleting(blocks, lambda now: blocks.c.expires <= now)
    _stored = reading(_blocks)

    async def refresh(self) -> None:
        self._until = await self._stored(self._clock.wall())

    def any_of(self, *keys: str | None) -> bool:
        """One of these addresses or credentials is blocked now."""
        return bool(self._until) and any(
            self._until.get(key or "", 0) > self._clock.wall() for key in keys
        )
