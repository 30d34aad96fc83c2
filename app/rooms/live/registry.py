"""The rooms that one process has in memory."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable

import msgspec

from app.platform import credentials
from app.platform.clock import Clock
from app.platform.durations import MINUTE, SECOND
from app.platform.refusal import RefusalError
from app.platform.workers.pool import Workers
from app.rooms.live.bots import Bots
from app.rooms.live.room import NAMED_BY, DamagedError, LiveRoom, Services
from app.rooms.model.attendance import Presence
from app.rooms.model.chat import ChatLog
from app.rooms.model.room import Room
from app.rooms.rows import Wakeups
from app.rooms.sql.store import Store
from app.rooms.views import shown
from app.rooms.views.wire import Summary

log = logging.getLogger(__name__)
SET_ASIDE = MINUTE
LIST_LENGTH = 50
NO_SUCH_ROOM = 4404
SILENCE = 5 * SECOND
"""A process that says nothing for this long is taken for dead."""

_presence = msgspec.json.Decoder(Presence).decode


def random_secret() -> bytes:
    return secrets.token_bytes(32)


class Registry:
    def __init__(
        self,
        store: Store,
        wakeups: Wakeups | None,
        clock: Clock,
        workers: Workers,
        bot_delay: float,
        new_secret: Callable[[], bytes] = random_secret,
    ) -> None:
        self.process = credentials.new_id()
        self.store, self.wakeups, self.clock = store, wakeups, clock
        self.workers = workers
        self.bots = Bots(self.process, workers, bot_delay)
        self.loaded: dict[str, LiveRoom] = {}
        self.damaged: dict[str, int] = {}
        """Until when each room that can't be loaded is not tried again."""
        self._services = Services(store, wakeups, clock, new_secret, self.bots.consider)
        self._loading: dict[str, asyncio.Task[LiveRoom | None]] = {}

    def sockets(self) -> int:
        return sum(len(live.audience) for live in self.loaded.values())

    def new_room(self, room_id: str | None = None) -> LiveRoom:
        """A room that exists once its first command is stored."""
        return LiveRoom(self._services, Room(room_id or credentials.new_room_id()), ChatLog())

    async def open(self, room_id: str) -> LiveRoom:
        """The room, as the database has it. Raises `RefusalError`."""
        room_id = credentials.room_id_in(room_id) or ""
        live = self.loaded.get(room_id)
        if live is None and room_id:
            if room_id not in self._loading:
                self._loading[room_id] = asyncio.create_task(self._load(room_id))
            live = await asyncio.shield(self._loading[room_id])
        if live is None:
            raise RefusalError("no_such_room", "There is no such room. It may have been deleted.")
        live.used = self.clock.wall()
        if self.store.shared or live.in_doubt:
            await live.catch_up()
        return live

    async def _load(self, room_id: str) -> LiveRoom | None:
        try:
            if self.clock.wall() < self.damaged.get(room_id, 0):
                raise DamagedError
            live = await self._load_or_set_aside(room_id)
            if live and self.store.shared:
                await self.look_around({room_id: live})
            return live and self.loaded.setdefault(room_id, live)
        finally:
            del self._loading[room_id]

    async def _load_or_set_aside(self, room_id: str) -> LiveRoom | None:
        try:
            live = await LiveRoom.load(self._services, room_id)
        except DamagedError:
            if room_id not in self.damaged:
                log.warning(
                    "Room %s… is damaged, and set aside. Run `tablee check`.", room_id[:NAMED_BY]
                )
            self.damaged[room_id] = self.clock.wall() + SET_ASIDE
            raise
        self.damaged.pop(room_id, None)
        return live

    async def look_around(self, loaded: dict[str, LiveRoom]) -> dict[str, int]:
        """Tell rooms who is on the other processes. Gives the latest `seq` of those that exist."""
        alive_since = self.clock.wall() - SILENCE
        news = await self.store.processes.news(self.process, list(loaded), alive_since)
        for room, (_, presence) in news.items():
            loaded[room].hear({peer: _presence(body) for peer, body in presence.items()})
        return {room: seq for room, (seq, _) in news.items()}

    def kept(self, live: LiveRoom) -> LiveRoom:
        """For whoever has waited since `open`: a room that is only visited soon leaves memory."""
        return self.loaded.setdefault(live.room.id, live) if self.store.shared else live

    def drop(self, room_id: str) -> None:
        """Forget a room that has been deleted."""
        self.damaged.pop(room_id, None)
        if live := self.loaded.pop(room_id, None):
            for viewer in live.audience.everyone():
                viewer.connection.hang_up(NO_SUCH_ROOM)

    async def rooms_of(self, browser: str) -> list[Summary]:
        """The rooms that a browser or its profile opens, those that wait for it first."""
        owned: dict[str, list[str | None]] = {}
        for room, person in await self.store.directory.of_device(browser, LIST_LENGTH):
            owned.setdefault(room, []).append(person)
        found = [
            shown.summary(live.room, live.refresh(), people)
            for live in await self.all(list(owned))
            if (people := live.room.holding(browser) + live.room.present(owned[live.room.id]))
        ]
        return sorted(found, key=lambda room: (not room.your_turn, room.status == "over"))

    async def all(self, rooms: list[str]) -> list[LiveRoom]:
        """Those of these rooms that still exist, and can be read."""
        loaded = []
        for room in rooms:
            try:
                loaded.append(await self.open(room))
            except RefusalError as refusal:
                if refusal.code != "no_such_room" and not isinstance(refusal, DamagedError):
                    raise
        return loaded

    def require_sound(self, rooms: Iterable[str]) -> None:
        """After `all`, for work that is not done if it has left out a damaged room."""
        if not self.damaged.keys().isdisjoint(rooms):
            raise DamagedError
