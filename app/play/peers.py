"""Keeping up with the other processes. The database says all; the bell only says it sooner."""

import asyncio

import msgspec

from app.play.attendance import Presence
from app.play.clock import HOUR
from app.play.hall import Hall
from app.play.table import Table
from app.play.tasks import Tasks


class Peers:
    def __init__(self, hall: Hall) -> None:
        self.tasks = Tasks()
        self._hall = hall
        self._announced: dict[str, Presence] = {}
        self._heads: dict[str, int] = {}
        self._rung: set[str] = set()
        self._announcing = asyncio.Lock()

    def hear(self, room: str, seq: int) -> None:
        """The bell rang."""
        table = self._hall.tables.get(room)
        if table is not None and seq:
            self._follow(table, seq)
        elif table is not None:
            self._rung.add(room)
            self.tasks.start("attendance", self._answer_the_bell)

    async def poll(self) -> None:
        await self.announce()
        await self._look(list(self._hall.tables))

    async def announce(self) -> None:
        """Tell the others who has come to this process, or left it."""
        hall = self._hall
        async with self._announcing:
            here = {
                r: t.attendance.here for r, t in hall.tables.items() if t.attendance.anyone_here
            }
            changes: dict[str, str | None] = dict.fromkeys(self._announced.keys() - here.keys())
            for room, presence in here.items():
                if self._announced.get(room) != presence:
                    changes[room] = msgspec.json.encode(presence).decode()
            known = await hall.store.processes.announce(hall.process, hall.clock.wall(), changes)
            self._announced = {room: p for room, p in here.items() if known or room in changes}
        if hall.bell:
            for room in changes:
                hall.bell.ring(room, 0)

    async def forget(self, own: bool = False) -> None:
        """Remove what long-dead processes announced, and with `own` what this one did."""
        hall = self._hall
        await hall.store.processes.forget(hall.process if own else None, hall.clock.wall() - HOUR)

    async def _answer_the_bell(self) -> None:
        while self._rung:
            rooms, self._rung = self._rung, set()
            await self._look(list(rooms))

    async def _look(self, rooms: list[str]) -> None:
        hall = self._hall
        tables = {room: hall.tables[room] for room in rooms if room in hall.tables}
        heads = await hall.look_around(tables) if tables else {}
        for room, table in tables.items():
            if room in heads:
                self._follow(table, heads[room])
            else:
                hall.drop(room)

    def _follow(self, table: Table, seq: int) -> None:
        room = table.room
        if seq > max(room.seq, self._heads.get(room.id, 0)):
            self._heads[room.id] = seq
            self.tasks.start(room.id, self._catch_up, table)

    async def _catch_up(self, table: Table) -> None:
        room, reached = table.room.id, 0
        try:
            while max(table.room.seq, reached) < self._heads[room]:
                reached = self._heads[room]
                await table.catch_up()
        finally:
            del self._heads[room]
