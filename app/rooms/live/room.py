"""A room in one process's memory: the one way that a command takes, whoever sends it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from app.clock import Clock
from app.refusal import RefusalError, UnavailableError, require
from app.rooms.live.audience import SLICE, Audience, Viewer
from app.rooms.model import chat, journal, waiting
from app.rooms.model.attendance import Attendance, Presence
from app.rooms.model.chat import ChatLog, Posted
from app.rooms.model.commands.account import Erase
from app.rooms.model.commands.base import Command, Effect, Scene
from app.rooms.model.commands.entering import MAX_SPECTATORS
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.ports import Card, ConflictError, Store, Wakeups, Write
from engine.game import Json

SNAPSHOT_EVERY = 64
MAX_SOCKETS = 20
MAX_ATTEMPTS = 50


class Services(NamedTuple):
    store: Store
    wakeups: Wakeups | None
    clock: Clock
    new_secret: Callable[[], bytes]
    changed: Callable[["LiveRoom"], None]
    """Called after each change of a room or its attendance."""


def _card(room: Room) -> Card:
    return Card(room.first > 0, room.listed, waiting.deadline(room))


def _posted(entry: Entry) -> Posted | None:
    return Posted(entry.seq, entry.at, entry.message) if entry.message else None


class LiveRoom:
    def __init__(self, services: Services, room: Room, messages: ChatLog) -> None:
        self.room = room
        self.attendance = Attendance(services.clock.play())
        self.audience = Audience(room, messages, services.clock)
        self.used = services.clock.wall()
        self.visited = 0
        """When a socket last came or went."""
        self._doubted: int | None = None
        self._services, self._chat = services, messages
        self._lock = asyncio.Lock()

    @classmethod
    async def load(cls, services: Services, room_id: str) -> "LiveRoom | None":
        stored = await services.store.logs.load(room_id, chat.KEPT)
        room = journal.load_room(stored.snapshot) if stored.snapshot else Room(room_id)
        earlier = (_posted(journal.load_entry(body)) for body in stored.messages)
        messages = ChatLog(posted for posted in earlier if posted)
        for entry in map(journal.load_entry, stored.tail):
            room = journal.replay(room, entry).room
            if posted := _posted(entry):
                messages.add(posted)
        return cls(services, room, messages) if room.seq else None

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    @property
    def in_doubt(self) -> bool:
        """A commit got no answer, so the database may be ahead."""
        return self._doubted is not None

    def scene(self) -> Scene:
        return Scene(self.attendance, self._services.clock.play())

    async def submit(
        self, by: str, command: Command, key: str | None = None, device: str | None = None
    ) -> None:
        """Return once the command is stored and shown, now or earlier. Raises `RefusalError`.

        The database's unique keys find a repeated id and a lost race, so the usual command
        costs no read.
        """
        services = self._services
        async with self._lock:
            for _ in range(MAX_ATTEMPTS):
                self.used = at = services.clock.wall()
                scene = Scene(self.attendance, at - services.clock.lost, key)
                try:
                    entry, effect = journal.decide(
                        self.room, by, command, scene, at, services.new_secret
                    )
                    await services.store.logs.append(self._write(entry, effect.room, device))
                except (RefusalError, ConflictError) as error:
                    if await self._was_done(by, command, error):
                        return
                    continue
                self._accept(entry, effect)
                if services.wakeups:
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
        raise error

    def _write(self, entry: Entry, room: Room, device: str | None) -> Write:
        command, card = entry.command, _card(room)
        erasing = isinstance(command, Erase)
        # A snapshot lists everyone, so a crowded room takes them less often.
        interval = SNAPSHOT_EVERY * (1 + len(room.people) // SNAPSHOT_EVERY)
        return Write(
            room.id,
            entry.seq,
            entry.by,
            command.id,
            entry.message.channel if entry.message else None,
            command.personal or entry.message is not None,
            journal.dump_entry(entry),
            entry.at,
            card if entry.seq == 1 or card != _card(self.room) else None,
            journal.dump_room(room) if erasing or entry.seq % interval == 0 else None,
            device,
            journal.anonymous if erasing else None,
        )

    async def catch_up(self) -> None:
        """Take in, and show, what the database has beyond this copy."""
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> None:
        # Writes keep their order, so a later heartbeat means that a doubtful commit has ended.
        settled = self._services.clock.checked >= (self._doubted or 0)
        for body in await self._services.store.logs.entries(self.room.id, self.room.seq, None):
            entry = journal.load_entry(body)
            self._accept(entry, journal.replay(self.room, entry))
        if settled:
            self._doubted = None

    def _accept(self, entry: Entry, effect: Effect) -> None:
        self.room = effect.room
        if posted := _posted(entry):
            self._chat.add(posted)
        erased = isinstance(entry.command, Erase) and self._chat.erase(entry.by)
        self.audience.show(self.room, self._shared(), effect.events, posted, erased)
        self._services.changed(self)

    def _shared(self) -> Json:
        clock = self._services.clock
        return self.audience.views.shared(self.room, self.attendance, clock.play(), clock.lost)

    def refresh(self) -> Json:
        """Show what time and attendance have changed, and give the spectators' view."""
        shared = self._shared()
        if shared != self.audience.shared:
            self.audience.show(self.room, shared)
        return shared

    def enter(self, viewer: Viewer) -> None:
        """Let a socket in. Raises `RefusalError`."""
        room, attendance, person = self.room, self.attendance, viewer.person
        if person is None:
            require(not room.closed, "room_closed", "This room is closed to new spectators.")
        else:
            require(attendance.sockets[person] < MAX_SOCKETS, "room_full", "Too many sockets.")
        if room.seat_of(person) is None and person not in attendance:
            crowd = attendance.total - sum(who in attendance for who in room.seats.values())
            require(crowd < MAX_SPECTATORS, "room_full", "Too many spectators.")
        attendance.arrive(person)
        self._attendance_changed(person)
        self.audience.add(viewer)

    def leave(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self.attendance.depart(viewer.person, self._services.clock.play())
        self._attendance_changed(viewer.person)

    def hear(self, elsewhere: dict[str, Presence]) -> None:
        """Take in who is connected to the other processes."""
        if self.attendance.hear(elsewhere, self._services.clock.play()):
            self.refresh()
            self._services.changed(self)

    def _attendance_changed(self, person: str | None) -> None:
        self.used = self.visited = self._services.clock.wall()
        # In a crowd, the count of spectators waits for the next tick.
        if len(self.audience) < SLICE or self.room.seat_of(person):
            self.refresh()
        self._services.changed(self)
