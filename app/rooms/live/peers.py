"""Keeping up with the other processes. The database says all; wake-ups only say it sooner."""

import asyncio

import msgspec

from app.platform.durations import HOUR
from app.platform.tasks import Tasks
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model.attendance import Presence


class Peers:
    def __init__(self, registry: Registry) -> None:
        self.tasks = Tasks()
        self._registry = registry
        self._announced: dict[str, Presence] = {}
        self._heads: dict[str, int] = {}
        self._woken: set[str] = set()
        self._announcing = asyncio.Lock()

    def hear(self, room: str, seq: int) -> None:
        """Another process says that a room has changed."""
        live = self._registry.loaded.get(room)
        if live is not None and seq:
            self._follow(live, seq)
        elif live is not None:
            self._woken.add(room)
            self.tasks.start("attendance", self._look_at_woken)

    async def poll(self) -> None:
        await self.announce()
        await self._look(list(self._registry.loaded))

    async def announce(self) -> None:
        """Tell the others who has come to this process, or left it."""
        registry = self._registry
        async with self._announcing:
            here = {
                r: t.attendance.here for r, t in registry.loaded.items() if t.attendance.anyone_here
            }
            if not here and not self._announced:
                return
            changes: dict[str, str | None] = dict.fromkeys(self._announced.keys() - here.keys())
            for room, presence in here.items():
                if self._announced.get(room) != presence:
                    changes[room] = msgspec.json.encode(presence).decode()
            known = await registry.store.processes.announce(
                registry.process, registry.clock.wall(), changes
            )
            self._announced = {room: p for room, p in here.items() if known or room in changes}
        if registry.wakeups:
            for room in changes:
                registry.wakeups.send(room, 0)

    async def forget(self, own: bool = False) -> None:
        """Remove what long-dead processes announced, and with `own` what this one did."""
        registry = self._registry
        await registry.store.processes.forget(
            registry.process if own else None, registry.clock.wall() - HOUR
        )

    async def _look_at_woken(self) -> None:
        while self._woken:
            rooms, self._woken = self._woken, set()
            await self._look(list(rooms))

    async def _look(self, rooms: list[str]) -> None:
        registry = self._registry
        loaded = {room: registry.loaded[room] for room in rooms if room in registry.loaded}
        heads = await registry.look_around(loaded) if loaded else {}
        for room, live in loaded.items():
            if room in heads:
                self._follow(live, heads[room])
            else:
                registry.drop(room)

    def _follow(self, live: LiveRoom, seq: int) -> None:
        room = live.room
        if seq > max(room.seq, self._heads.get(room.id, 0)):
            self._heads[room.id] = seq
            self.tasks.start(room.id, self._catch_up, live)

    async def _catch_up(self, live: LiveRoom) -> None:
        room, reached = live.room.id, 0
        try:
            while max(live.room.seq, reached) < self._heads[room]:
                reached = self._heads[room]
                await live.catch_up()
        finally:
            del self._heads[room]
