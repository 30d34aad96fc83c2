"""What a process does with nobody asking: the heartbeat, the clocks, and tidying."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import NamedTuple

from app.platform.clock import OUTAGE
from app.platform.durations import DAY, HOUR, MINUTE, SECOND
from app.platform.refusal import RefusalError
from app.platform.tasks import Tasks, every
from app.rooms.live.listing import Listing
from app.rooms.live.peers import Peers
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import waiting
from app.rooms.model.commands import timed
from app.rooms.model.commands.base import SERVER

log = logging.getLogger(__name__)
PULSE = 0.5
"""Seconds between heartbeats, and between looks at each room."""
IDLE = 2 * MINUTE
"""A room that nobody uses leaves memory after this long."""
VISITING = 2 * SECOND
"""Or after this long, if all its people are on other processes."""
REST = 5 * MINUTE
"""Between the heartbeats of a process with no room in memory."""
SUSPECT, WARY = DAY, HOUR
"""After a gap in time longer than the first, nothing is deleted for the second."""
BATCH = 50


class Retention(NamedTuple):
    """Days without a visit before a room is deleted, or 0 for never."""

    unstarted: float
    started: float
    profiles: float
    """A room whose game is in the history of a profile is kept as long as that, less its chat."""


class Scheduler:
    def __init__(
        self,
        registry: Registry,
        listing: Listing,
        retention: Retention,
        tidiers: Sequence[Callable[[int], Awaitable[object]]] = (),
    ) -> None:
        """`tidiers` are called each hour, with the time."""
        self._tidiers, self._listing = tidiers, listing
        self.tasks = Tasks()
        self.peers = Peers(registry) if registry.store.shared else None
        self.beating = asyncio.Lock()
        self._registry, self._retention = registry, retention
        self._visited: dict[str, int] = {}
        self._tidied = self._wary_until = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        registry, peers, loops = self._registry, self.peers, Tasks()
        # With no other process, any gap before this start was an outage.
        registry.clock.lost = await registry.store.processes.lost()
        await self.beat(OUTAGE if peers else 0)
        loops.start("beat", every, PULSE, self._beat_in_turn)
        loops.start("tick", every, PULSE, self.tick)
        loops.start("sweep", every, 2 * PULSE, self.sweep)
        if peers:
            loops.start("poll", every, PULSE, peers.poll)
            if registry.wakeups:
                loops.start("wakeups", registry.wakeups.run, peers.hear)
        try:
            yield
        finally:
            for tasks in (loops, self.tasks, registry.bots.tasks):
                await tasks.close()
            with contextlib.suppress(RefusalError):
                if registry.clock.rest:
                    await self.beat(OUTAGE)
            if peers:
                await peers.tasks.close()
                with contextlib.suppress(RefusalError):
                    await peers.forget(own=True)

    async def _beat_in_turn(self) -> None:
        """With no room in memory it beats seldom, so that an idle server hardly writes."""
        clock, idle = self._registry.clock, not self._registry.loaded
        async with self.beating:
            if not (idle and clock.rest and clock.wall() - clock.checked < clock.rest - OUTAGE):
                await self.beat(OUTAGE, REST if idle else 0)
            else:
                clock.correction()

    async def beat(self, outage: int, rest: int = 0) -> None:
        clock, processes = self._registry.clock, self._registry.store.processes
        correction = clock.correction()
        if correction:
            log.warning(
                "The system's clock has moved by %d s, and is followed", correction // SECOND
            )
            await processes.beat(clock.wall(), outage, 0)
        now = clock.wall() + correction
        lost = await processes.beat(now, 0 if correction else outage, rest)
        if correction or abs(lost - clock.lost) > SUSPECT:
            self._wary_until = now + WARY
        clock.offset += correction
        clock.lost, clock.checked, clock.rest = lost, now, rest
        for live in list(self._registry.loaded.values()) if correction else ():
            live.refresh()
            live.audience.tell_the_time()

    async def tick(self) -> None:
        """Look at every room in memory."""
        registry = self._registry
        for index, live in enumerate(list(registry.loaded.values()), 1):
            self._look_at(live)
            if index % BATCH == 0:
                await asyncio.sleep(0)

    def _look_at(self, live: LiveRoom) -> None:
        registry, room = self._registry, live.room.id
        if live.at_ease:
            registry.bots.consider(live)
            return
        if live.in_doubt:
            self.tasks.start(room, live.catch_up)
        elif registry.clock.reliable and (job := timed.due(live.room, live.context())):
            self.tasks.start(room, live.submit, SERVER, job)
        registry.bots.consider(live)
        if live.attendance.anyone_here:
            live.refresh()
            return
        working = live.busy or room in self.tasks or room in registry.bots.tasks
        idle = VISITING if live.attendance.elsewhere else IDLE
        if registry.clock.wall() - live.used > idle and not working:
            registry.loaded.pop(room, None)

    async def sweep(self) -> None:
        """Note visits, load the rooms whose clock ran out, and delete the abandoned ones."""
        registry, directory = self._registry, self._registry.store.directory
        now = registry.clock.wall()
        self._visited = {room: at for room, at in self._visited.items() if now - at < HOUR}
        visits = [
            room
            for room, live in registry.loaded.items()
            if live.attendance.anyone_here or now - live.visited < IDLE
        ]
        if fresh := [room for room in visits if room not in self._visited]:
            await directory.visit(fresh, now)
            self._visited.update(dict.fromkeys(fresh, now))
        await self._note_awaited()
        await self._listing.note_attended()
        for room in await directory.due(registry.clock.play(), BATCH):
            if room not in registry.loaded:
                self.tasks.start(room, registry.open, room)
        trusted = now >= self._wary_until and registry.clock.reliable and not registry.clock.doubted
        if trusted and abs(now - self._tidied) >= HOUR:
            self.tasks.start("tidy", self.tidy, now)

    async def _note_awaited(self) -> None:
        """A player who leaves during their turn will find that room first on the home page."""
        left = {
            live: person
            for live in self._registry.loaded.values()
            if live.row and not live.row.awaited and (person := waiting.awaited(live.room))
            if person not in live.attendance
        }
        if left:
            await self._registry.store.directory.note_awaited(
                {k.room.id: p for k, p in left.items()}
            )
        for live in left:
            live.row = None

    async def tidy(self, now: int) -> None:
        """In many small steps, between which moves are stored."""
        registry, directory = self._registry, self._registry.store.directory
        unstarted, started, profiles = (int(days * DAY) for days in self._retention)
        for kind, life in ((False, unstarted), (True, started)):
            retired, seen_after = set[str](), profiles and now - profiles
            while life and (rooms := await directory.retire(kind, now - life, seen_after, now)):
                retired.update(rooms)
                for room in rooms:
                    registry.drop(room)
                await directory.compact()
            if retired:
                log.info(
                    "Deleted or archived %d rooms that nobody had visited for %g days",
                    len(retired),
                    life / DAY,
                )
        await directory.forget_expired(now)
        for tidy in self._tidiers:
            await tidy(now)
        if self.peers:
            await self.peers.forget()
        self._tidied = now
