"""The listed rooms that have someone in them: for the home page, and for whoever asks to play."""

from collections.abc import AsyncIterator

from app.platform.durations import DAY, SECOND
from app.rooms.live.registry import LIST_LENGTH, Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import pool
from app.rooms.rows import Listed, Unrecorded
from app.rooms.views import shown
from app.rooms.views.wire import Summary

WHILE_WAITING, WHILE_PLAYING = SECOND, 30 * SECOND
"""How often the directory is told that a listed room has someone in it."""
SLACK = 3 * SECOND
"""How late that may come."""


def _interval(live: LiveRoom) -> int:
    return WHILE_WAITING if live.room.status == "waiting" else WHILE_PLAYING


def _unrecorded(live: LiveRoom) -> Unrecorded:
    room = live.room
    return Unrecorded(room.id, room.seq, room.status == "waiting", pool.pool_of(room))


class Listing:
    def __init__(self, registry: Registry, policy: str) -> None:
        """`policy` is the setting `listing`."""
        self._registry, self._policy = registry, policy
        self._clock, self._directory = registry.clock, registry.store.directory

    async def note_attended(self, overdue_by: int = 0) -> None:
        now = self._clock.play()
        found = [
            live
            for live in self._registry.loaded.values()
            if live.room.hosting.listed and now - live.attended >= _interval(live) + overdue_by
            if any(who in live.attendance.sockets for who in pool.keepers(live.room))
        ]
        if found:
            first = [_unrecorded(live) for live in found if not (live.attended or live.room.slow)]
            await self._directory.attend([live.room.id for live in found], now, first)
        for live in found:
            live.attended = now

    async def _attended(self, rows: list[Listed]) -> AsyncIterator[tuple[LiveRoom, Listed]]:
        """The directory only narrows it down. The room knows who is there."""
        for row in rows:
            for live in await self._registry.all([row.room]):
                if row.attended is None and not live.room.slow:
                    await self._directory.record([_unrecorded(live)])
                left_by = (row.attended or 0) + _interval(live) - WHILE_WAITING
                now = self._clock.play()
                if live.room.slow or pool.attended(live.room, live.attendance, now, left_by):
                    yield live, row

    async def summaries(self) -> list[Summary]:
        """Those with a free seat first. A slow room needs only a visit in the last day."""
        if self._policy == "off":
            return []
        await self.note_attended(SLACK)
        lately = self._clock.play() - pool.PRESENT - WHILE_PLAYING - SLACK
        rows = await self._directory.listed(
            self._clock.wall() - DAY, lately, self._policy == "approved", LIST_LENGTH
        )
        found = [shown.summary(t.room, t.refresh(), []) async for t, _ in self._attended(rows)]
        return sorted(found, key=lambda r: r.status != "waiting" or all(r.seats.values()))

    async def waiting_in(self, name: str) -> AsyncIterator[LiveRoom]:
        """The rooms of a pool, the longest waiting first. The server's own need no approval."""
        await self.note_attended(SLACK)
        rows = await self._directory.pooled(name, self._clock.play() - pool.PRESENT - SLACK)
        async for live, row in self._attended(rows):
            allowed = self._policy != "off" and (row.approved or self._policy != "approved")
            if allowed or live.room.hosting.matched:
                yield live
