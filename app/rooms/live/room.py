"""A room in one process's memory: the one way that a command takes, whoever sends it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.platform.clock import Clock
from app.platform.refusal import ConflictError, RefusalError, UnavailableError, require
from app.rooms.live import writes
from app.rooms.live.audience import SLICE, Audience, Viewer
from app.rooms.model import chat, journal
from app.rooms.model.access import Readers
from app.rooms.model.attendance import Attendance, Presence
from app.rooms.model.chat import ChatLog, Posted
from app.rooms.model.commands import timed
from app.rooms.model.commands.base import CheckContext, Command, Effect
from app.rooms.model.commands.entering import MAX_SPECTATORS
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.rows import Also, DirectoryRow, Stored, Wakeups, Write
from app.rooms.sql.store import Store
from app.rooms.views.shown import Shared
from engine.game import Json

log = logging.getLogger(__name__)
NAMED_BY = 6
"""How much of a room's id a log gives: enough for `tablee admin`, too little to get in."""
MAX_SOCKETS = 20
MAX_ATTEMPTS = 50


class DamagedError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("This room is damaged. Whoever runs the server has been told.")


class Services(NamedTuple):
    store: Store
    wakeups: Wakeups | None
    clock: Clock
    new_secret: Callable[[], bytes]
    changed: Callable[["LiveRoom"], None]
    """Called after each change of a room or its attendance."""


def _posted(entry: Entry) -> Posted | None:
    return Posted(entry.seq, entry.at, entry.message) if entry.message else None


def _messages(bodies: list[str]) -> list[Posted]:
    return [posted for body in bodies if (posted := _posted(journal.load_entry(body)))]


class LiveRoom:
    def __init__(self, services: Services, room: Room, messages: ChatLog) -> None:
        self.room = room
        self.attendance = Attendance(services.clock.play())
        self.audience = Audience(room, messages, services.clock)
        self.used = services.clock.wall()
        self.visited = 0
        """When a socket last came or went."""
        self.attended = 0
        """When this process last told the directory that one of its players was there."""
        self.row: DirectoryRow | None = None
        """The one in the database, if this process wrote it."""
        self._snapshot_due = False
        self._doubted: int | None = None
        self._counted = -1
        """The version of the attendance that was last shown."""
        self._services, self.chat = services, messages
        self._lock = asyncio.Lock()

    @classmethod
    async def load(cls, services: Services, room_id: str) -> "LiveRoom | None":
        """From its snapshot or, if that is damaged, from its whole log. Raises `DamagedError`."""
        logs = services.store.logs
        stored = await logs.load(room_id, chat.KEPT + 1)
        if stored.snapshot:
            try:
                return await cls._from(services, room_id, stored)
            except journal.DAMAGE:
                stored = Stored(None, [], await logs.entries(room_id, 0, None))
        try:
            live = await cls._from(services, room_id, stored)
        except journal.DAMAGE:
            raise DamagedError from None
        if live and live.room.seq >= writes.SNAPSHOT_EVERY:
            log.warning("Room %s… was rebuilt from its log", room_id[:NAMED_BY])
            live._snapshot_due = True
        return live

    @classmethod
    async def _from(cls, services: Services, room_id: str, stored: Stored) -> "LiveRoom | None":
        logs = services.store.logs
        snapshot = journal.load_snapshot(stored.snapshot) if stored.snapshot else None
        if isinstance(snapshot, journal.OldSnapshot):
            entries = map(journal.load_entry, await logs.entries(room_id, 0, snapshot.room.seq))
            room = await asyncio.to_thread(journal.upgraded, room_id, snapshot, entries)
        else:
            room = snapshot.room if snapshot else Room(room_id)
        messages = ChatLog(_messages(stored.messages))
        for entry in map(journal.load_entry, stored.tail):
            room = journal.replay(room, entry).room
            if posted := _posted(entry):
                messages.add(posted)
        if not room.seq:
            return None
        live = cls(services, room, messages)
        live._snapshot_due = isinstance(snapshot, journal.OldSnapshot)
        return live

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    @property
    def in_doubt(self) -> bool:
        """A commit got no answer, so the database may be ahead."""
        return self._doubted is not None

    @property
    def at_ease(self) -> bool:
        """Nothing is due, and `refresh` would show nothing."""
        settled = not self.in_doubt and self._counted == self.attendance.version
        return settled and timed.at_ease(self.room, self.attendance, self._services.clock.play())

    def context(self) -> CheckContext:
        return CheckContext(self.attendance, self._services.clock.play())

    async def submit(
        self,
        by: str,
        command: Command,
        key: str | None = None,
        also: Also | None = None,
        **extras: Any,
    ) -> None:
        """Return once the command is stored and shown, now or earlier. Raises `RefusalError`.

        `key` is the sender's credential. `extras` are further fields of the entry's `Write`.
        The database's unique keys find a repeated id and a lost race, so the usual command
        costs no read.
        """
        services = self._services
        async with self._lock:
            for _ in range(MAX_ATTEMPTS):
                self.used = at = services.clock.wall()
                context = CheckContext(self.attendance, at - services.clock.lost, key)
                try:
                    entry, effect = journal.decide(
                        self.room, by, command, context, at, services.new_secret
                    )
                    write = self._write(entry, effect.room)
                    if also or extras:
                        write = replace(write, also=[*write.also, *filter(None, [also])], **extras)
                    await services.store.logs.append(write)
                except (RefusalError, ConflictError) as error:
                    if await self._was_done(by, command, error):
                        return
                    continue
                self._snapshot_due, self.row = False, write.row or self.row
                self._accept(entry, effect)
                if services.wakeups and self.attendance.elsewhere:
                    services.wakeups.send(self.room.id, entry.seq)
                return
        raise UnavailableError("The room is too busy. Try again.")

    async def _was_done(self, by: str, command: Command, error: Exception) -> bool:
        """After a failure: True if the log has the command, False to try again, or raise."""
        store, seq = self._services.store, self.room.seq
        conflict = isinstance(error, ConflictError)
        if isinstance(error, UnavailableError):
            self._doubted = self._services.clock.wall()
        done = command.id is not None and await store.logs.has(self.room.id, by, command.id)
        if conflict or store.shared or self.in_doubt:
            await self._catch_up()
        if done or (self.room.seq > seq and not isinstance(error, UnavailableError)):
            return done
        if conflict:
            raise RefusalError("no_such_room", "This room has been deleted.")
        try:
            raise error
        finally:
            del error  # Or this frame and the error's traceback would hold each other.

    def _write(self, entry: Entry, room: Room) -> Write:
        row = writes.row_of(room, self.attendance)
        changed = None if row == self.row else row
        return writes.write_of(self.room, room, entry, self.attendance, changed, self._snapshot_due)

    async def earlier_chat(self, person: str | None, before: int) -> chat.Page:
        """The messages before a `seq` that `person` may read. Mutes can leave a page empty."""
        room, channels = self.room, self.chat.channels()
        ends = {c: int(min(before - 1, chat.readable_until(room, c, person))) for c in channels}
        upto = {channel: end for channel, end in ends.items() if end > 0}
        found = await self._services.store.logs.messages(room.id, upto, chat.KEPT + 1)
        return chat.page(room, person, map(_messages, found))

    async def catch_up(self) -> None:
        """Take in, and show, what the database has beyond this copy."""
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> None:
        # Writes keep their order, so a later heartbeat means that a doubtful commit has ended.
        settled = self._services.clock.checked >= (self._doubted or 0)
        for body in await self._services.store.logs.entries(self.room.id, self.room.seq, None):
            entry, self.row = journal.load_entry(body), None
            self._accept(entry, journal.replay(self.room, entry))
        if settled:
            self._doubted = None

    def _accept(self, entry: Entry, effect: Effect) -> None:
        if effect.room.seats is not self.room.seats and effect.room.status == "waiting":
            for person in {*effect.room.humans().values()} - {*self.room.seats.values()}:
                self.attendance.expect(person, entry.at - entry.lost)
        self.room = effect.room
        if posted := _posted(entry):
            self.chat.add(posted)
        erased = entry.command.scrubs and self.chat.erase(entry.by)
        rewritten = erased or entry.command.rewrites_chat
        self.audience.show(self.room, self._shared(), effect.events, posted, rewritten)
        self._services.changed(self)

    def _shared(self) -> Shared:
        clock, self._counted = self._services.clock, self.attendance.version
        return self.audience.views.shared(self.room, self.attendance, clock.play(), clock.lost)

    def refresh(self) -> Json:
        """Show what time and attendance have changed, and give the spectators' view."""
        shared = self._shared()
        if shared != self.audience.shared:
            self.audience.show(self.room, shared)
        return shared.whole()

    def enter(self, viewer: Viewer) -> None:
        """Let a socket in. Raises `RefusalError`."""
        room, attendance, person = self.room, self.attendance, viewer.person
        if person is None:
            Readers(room).require(viewer.names)
        else:
            require(attendance.sockets[person] < MAX_SOCKETS, "room_full", "Too many sockets.")
        if room.seat_of(person) is None and person not in attendance:
            crowd = attendance.total - sum(who in attendance for who in room.seats.values())
            require(crowd < MAX_SPECTATORS, "room_full", "Too many spectators.")
        attendance.arrive(person, self._services.clock.play(), viewer.at_door)
        self._attendance_changed(person)
        self.audience.add(viewer)

    def hide(self, viewer: Viewer, hidden: bool) -> None:
        """Only notices care whether a page is in sight, so nobody is shown it."""
        if viewer.person is not None and hidden != viewer.hidden:
            viewer.hidden = hidden
            self.attendance.hide(viewer.person, hidden)

    def leave(self, viewer: Viewer) -> None:
        self.hide(viewer, False)
        self.audience.remove(viewer)
        self.attendance.depart(viewer.person, self._services.clock.play(), viewer.at_door)
        self._attendance_changed(viewer.person)

    def hear(self, elsewhere: dict[str, Presence]) -> None:
        """Take in who is connected to the other processes."""
        if self.attendance.hear(elsewhere, self._services.clock.play()):
            self.refresh()
            self._services.changed(self)

    def _attendance_changed(self, person: str | None) -> None:
        self.used = self.visited = self._services.clock.wall()
        if wakeups := self._services.wakeups:
            wakeups.follow(self.room.id, self.attendance.anyone_here)
        # In a crowd, the count of spectators waits for the next tick.
        if len(self.audience) < SLICE or self.room.seat_of(person):
            self.refresh()
        self._services.changed(self)
