"""What a process does with nobody asking: the heartbeat, the clocks, and tidying."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

from app.play.clock import DAY, HOUR, MINUTE, OUTAGE
from app.play.commands import chores
from app.play.commands.base import SERVER
from app.play.hall import Hall
from app.play.peers import Peers
from app.play.refusal import RefusalError
from app.play.table import Table
from app.play.tasks import Tasks, every

PULSE = 0.5
"""Seconds between heartbeats, and between looks at each table."""
IDLE = 2 * MINUTE
"""A room that nobody uses leaves memory after this long."""
BATCH = 50


class Retention(NamedTuple):
    """Days without a visit before a room is deleted, or 0 for never."""

    unstarted: float
    started: float


class Keeper:
    def __init__(self, hall: Hall, retention: Retention) -> None:
        self.tasks = Tasks()
        self.peers = Peers(hall) if hall.store.shared else None
        self.beating = asyncio.Lock()
        self._hall, self._retention = hall, retention
        self._visited: dict[str, int] = {}
        self._tidied = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        hall, peers, loops = self._hall, self.peers, Tasks()
        # With no other process, any gap before this start was an outage.
        await self.beat(OUTAGE if peers else 0)
        loops.start("beat", every, PULSE, self._beat_in_turn)
        loops.start("tick", every, PULSE, self.tick)
        loops.start("sweep", every, 2 * PULSE, self.sweep)
        if peers:
            loops.start("poll", every, PULSE, peers.poll)
            if hall.bell:
                loops.start("bell", hall.bell.run, peers.hear)
        try:
            yield
        finally:
            for tasks in (loops, self.tasks, hall.bots.tasks):
                await tasks.close()
            if peers:
                await peers.tasks.close()
                with contextlib.suppress(RefusalError):
                    await peers.forget(own=True)

    async def _beat_in_turn(self) -> None:
        async with self.beating:
            await self.beat(OUTAGE)

    async def beat(self, outage: int) -> None:
        clock = self._hall.clock
        now = clock.wall()
        clock.lost = await self._hall.store.processes.beat(now, outage)
        clock.checked = now

    async def tick(self) -> None:
        """Look at every table in memory."""
        hall = self._hall
        for index, table in enumerate(list(hall.tables.values()), 1):
            self._look_at(table)
            if index % BATCH == 0:
                await asyncio.sleep(0)

    def _look_at(self, table: Table) -> None:
        hall, room = self._hall, table.room.id
        if table.in_doubt:
            self.tasks.start(room, table.catch_up)
        elif hall.clock.reliable and (chore := chores.due(table.room, table.scene())):
            self.tasks.start(room, table.submit, SERVER, chore)
        hall.bots.consider(table)
        if table.attendance.anyone_here:
            table.refresh()
            return
        working = table.busy or room in self.tasks or room in hall.bots.tasks
        if hall.clock.wall() - table.used > IDLE and not working:
            hall.tables.pop(room, None)

    async def sweep(self) -> None:
        """Note visits, load the rooms whose clock ran out, and delete the abandoned ones."""
        hall, directory = self._hall, self._hall.store.directory
        now = hall.clock.wall()
        self._visited = {room: at for room, at in self._visited.items() if now - at < HOUR}
        visits = [
            room
            for room, table in hall.tables.items()
            if table.attendance.anyone_here or now - table.visited < IDLE
        ]
        if fresh := [room for room in visits if room not in self._visited]:
            await directory.visit(fresh, now)
            self._visited.update(dict.fromkeys(fresh, now))
        for room in await directory.due(hall.clock.play(), BATCH):
            if room not in hall.tables:
                self.tasks.start(room, hall.table, room)
        if now - self._tidied >= HOUR and await self._tidy(now):
            self._tidied = now

    async def _tidy(self, now: int) -> bool:
        """Delete some rooms. True if that was all."""
        hall, finished = self._hall, True
        for started, days in zip((False, True), self._retention, strict=True):
            if days:
                deleted = await hall.store.directory.delete(started, now - int(days * DAY), BATCH)
                finished = finished and len(deleted) < BATCH
                for room in deleted:
                    hall.drop(room)
        if self.peers:
            await self.peers.forget()
        return finished
