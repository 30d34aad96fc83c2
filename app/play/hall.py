"""The rooms that one process has in memory."""

import asyncio
import secrets
from collections.abc import Callable

import msgspec

from app.play import credentials, views
from app.play.attendance import Presence
from app.play.bots import Bots
from app.play.chat import ChatLog
from app.play.clock import DAY, SECOND, Clock
from app.play.ports import Bell, Store
from app.play.refusal import RefusalError
from app.play.room import Room
from app.play.table import Services, Table
from app.play.workers import Workers
from engine.game import Json

LIST_LENGTH = 50
NO_SUCH_ROOM = 4404
SILENCE = 5 * SECOND
"""A process that says nothing for this long is taken for dead."""

_presence = msgspec.json.Decoder(Presence).decode


def random_secret() -> bytes:
    return secrets.token_bytes(32)


class Hall:
    def __init__(
        self,
        store: Store,
        bell: Bell | None,
        clock: Clock,
        workers: Workers,
        bot_delay: float,
        new_secret: Callable[[], bytes] = random_secret,
    ) -> None:
        self.process = credentials.new_id()
        self.store, self.bell, self.clock = store, bell, clock
        self.bots = Bots(self.process, workers, bot_delay)
        self.tables: dict[str, Table] = {}
        self._services = Services(store, bell, clock, new_secret, self.bots.consider)
        self._loading: dict[str, asyncio.Task[Table | None]] = {}

    def new_table(self) -> Table:
        """The table of a room that exists once its first command is stored."""
        return Table(self._services, Room(credentials.new_room_id()), ChatLog())

    async def table(self, room_id: str) -> Table:
        """The room, as the database has it. Raises `RefusalError`."""
        room_id = room_id.strip().lower()
        table = self.tables.get(room_id)
        if table is None and credentials.ROOM_ID.fullmatch(room_id):
            if room_id not in self._loading:
                self._loading[room_id] = asyncio.create_task(self._load(room_id))
            table = await asyncio.shield(self._loading[room_id])
        if table is None:
            raise RefusalError("no_such_room", "There is no such room. It may have been deleted.")
        table.used = self.clock.wall()
        if self.store.shared or table.in_doubt:
            await table.catch_up()
        return table

    async def _load(self, room_id: str) -> Table | None:
        try:
            table = await Table.load(self._services, room_id)
            if table and self.store.shared:
                await self.look_around({room_id: table})
            return table and self.tables.setdefault(room_id, table)
        finally:
            del self._loading[room_id]

    async def look_around(self, tables: dict[str, Table]) -> dict[str, int]:
        """Tell tables who is on the other processes. Gives the latest `seq` of those that exist."""
        alive_since = self.clock.wall() - SILENCE
        news = await self.store.processes.news(self.process, list(tables), alive_since)
        for room, (_, presence) in news.items():
            tables[room].hear({peer: _presence(body) for peer, body in presence.items()})
        return {room: seq for room, (seq, _) in news.items()}

    def drop(self, room_id: str) -> None:
        """Forget a room that has been deleted."""
        if table := self.tables.pop(room_id, None):
            for viewer in table.audience.everyone():
                viewer.line.hang_up(NO_SUCH_ROOM)

    async def view(self, room_id: str) -> Json:
        """A spectator's view."""
        return (await self.table(room_id)).refresh()

    async def listed(self) -> list[Json]:
        """The listed rooms that were visited in the last day, those with a free seat first."""
        rooms = await self.store.directory.listed(self.clock.wall() - DAY, LIST_LENGTH)
        found = [views.summary(t.room, t.refresh(), []) for t in await self._all(rooms)]
        return sorted(found, key=lambda r: r["status"] != "waiting" or all(r["seats"].values()))

    async def rooms_of(self, cookie: str) -> list[Json]:
        """The rooms that a cookie's key opens, those that wait for it first."""
        tables = await self._all(await self.store.directory.of_device(cookie, LIST_LENGTH))
        found = [
            views.summary(table.room, table.refresh(), people)
            for table in tables
            if (people := table.room.holding(cookie))
        ]
        return sorted(found, key=lambda room: ("your_turn" not in room, room["status"] == "over"))

    async def _all(self, rooms: list[str]) -> list[Table]:
        tables = []
        for room in rooms:
            try:
                tables.append(await self.table(room))
            except RefusalError as refusal:
                if refusal.code != "no_such_room":
                    raise
        return tables
