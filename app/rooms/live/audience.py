"""The sockets of one room on this process, and what each has been shown."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from app.platform.clock import Clock
from app.rooms.model import chat
from app.rooms.model.access import Readers
from app.rooms.model.chat import ChatLog, Posted
from app.rooms.model.room import Room
from app.rooms.views import messages, shown, steps, wire
from app.rooms.views.patch import diff
from engine.game import Json

CREDENTIAL_ENDED = 4401
NOT_WELCOME = 4403
SLICE = 64
"""Spectators served before other rooms get a turn."""

encode = msgspec.json.Encoder().encode


class Connection(Protocol):
    """A socket. Neither call waits, and a line that falls too far behind closes itself."""

    def send_frames(self, frames: Sequence[bytes]) -> None: ...

    def hang_up(self, code: int) -> None: ...


@dataclass(eq=False, slots=True)
class Viewer:
    connection: Connection
    guide: bool
    person: str | None = None
    key: str | None = None
    """The credential that let this person in."""
    by_cookie: bool = False
    browser: str | None = None
    names: Collection[str] = ()
    """What a viewer without a name goes by, for `Readers`."""
    address: str = ""
    at_door: bool = False
    """While it has no name, it is not watching."""
    hidden: bool = False

    seat: str | None = None
    own: Json = field(default_factory=dict)
    me: wire.Me | None = None
    outbox: list[bytes] = field(default_factory=list)
    stale: bool = False
    """A snapshot must follow what is in the outbox."""
    asking: bool = False
    """Its command is under way, so the outbox waits to leave in one write with the answer."""


def _update(patch: Json, events: Sequence[Json]) -> bytes:
    return encode(wire.Update(patch=patch, events=events))


class Audience:
    def __init__(self, room: Room, said: ChatLog, clock: Clock) -> None:
        self.views = shown.Views()
        self.shared = shown.Shared({}, {})
        """The spectators' view, as last shown."""
        self._room, self._chat, self._clock = room, said, clock
        self._players: list[Viewer] = []
        self._crowd: dict[Viewer, None] = {}
        self._unserved = False
        self._serving: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._players) + len(self._crowd)

    def everyone(self) -> list[Viewer]:
        return [*self._players, *self._crowd]

    def add(self, viewer: Viewer, *then: bytes) -> None:
        """Start with a snapshot."""
        viewer.seat = self._room.seat_of(viewer.person)
        if viewer.seat is None:
            self._crowd[viewer] = None
        else:
            self._players.append(viewer)
        viewer.stale = True
        self._flush(viewer, *then)

    def preview(self, viewer: Viewer) -> bytes:
        """The snapshot that a viewer would start with, for a page to draw before it connects."""
        viewer.seat = self._room.seat_of(viewer.person)
        return self._snapshot(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._crowd.pop(viewer, None)
        if viewer in self._players:
            self._players.remove(viewer)

    def tell_the_time(self) -> None:
        """Only a snapshot has the server's time, so all get one after it has been corrected."""
        for viewer in self.everyone():
            viewer.stale = True
            self._flush(viewer)

    def answer(self, viewer: Viewer, message: wire.Frame) -> None:
        """Send `message` after all that this viewer is owed."""
        viewer.asking = False
        self._flush(viewer, encode(message))

    def show(
        self,
        room: Room,
        shared: shown.Shared,
        events: Sequence[Json] = (),
        posted: Posted | None = None,
        chat_changed: bool = False,
    ) -> None:
        """Bring everyone from what they were last shown to `room`."""
        before, patch = self._room, diff(self.shared.moving, shared.moving)
        if shared.setting is not self.shared.setting:
            patch |= diff(self.shared.setting, shared.setting)
        self._room, self.shared = room, shared
        same_people = (
            room.people is before.people
            and room.seats is before.seats
            and room.hosting.host == before.hosting.host
        )
        moved = [] if same_people else self._follow_people(before)

        if room.hosting.closed > before.hosting.closed:
            self._turn_away_nameless()

        self._patch(patch, events)
        if posted is not None:
            self._post(posted)
        if chat_changed:
            self._outdate(self.everyone())
        if "status" in patch and self._chat.latest(chat.SPECTATORS) > room.usage.opened:
            self._outdate([viewer for viewer in self._crowd if viewer.person is None])
            self._outdate(self._players if room.status == "over" else [])

        for viewer in self._players:
            self._flush(viewer)
        for viewer in moved:
            self.add(viewer, *([_update({}, events)] if events else []))
        if self._crowd and (patch or events or posted or chat_changed or not same_people):
            self._serve_crowd()

    def _patch(self, patch: Json, events: Sequence[Json]) -> None:
        """The public frame is encoded once. Only a player whose own part changed gets another."""
        common = _update(patch, events) if patch or events else None
        if common:
            for viewer in self._crowd:
                viewer.outbox.append(common)
        for viewer in self._players:
            assert viewer.seat is not None
            own = self.views.own(self._room, viewer.seat, viewer.guide)
            if own is not viewer.own and own != viewer.own:
                rest = patch
                if not patch.keys().isdisjoint(own):
                    rest = {key: value for key, value in patch.items() if key not in own}
                viewer.outbox.append(_update(rest | diff(viewer.own, own), events))
            elif common:
                viewer.outbox.append(common)
            viewer.own = own

    def _post(self, posted: Posted) -> None:
        frame = encode(wire.Said(message=messages.message(self._room, posted)))
        for viewer in self.everyone():
            if chat.readable(self._room, posted, viewer.person):
                viewer.outbox.append(frame)

    @staticmethod
    def _outdate(viewers: list[Viewer]) -> None:
        for viewer in viewers:
            viewer.stale = True

    def _turn_away(self, viewer: Viewer, code: int) -> None:
        self.remove(viewer)
        viewer.stale = False
        # Soon, so that the command that caused this is answered first.
        asyncio.get_running_loop().call_soon(viewer.connection.hang_up, code)

    def _turn_away_nameless(self) -> None:
        readers = Readers(self._room)
        for viewer in list(self._crowd):
            if viewer.person is None and readers.refusal(viewer.names):
                self._turn_away(viewer, NOT_WELCOME)

    def _follow_people(self, before: Room) -> list[Viewer]:
        """Drop those whose credential ended. Take out, and return, those who changed seats."""
        room, moved = self._room, []
        changed = {p.id for p in room.people.values() if before.people.get(p.id) is not p}
        if room.hosting.closed or any(room.people[person].removed for person in changed):
            self._turn_away_nameless()
        changed.update(who for _, who in room.seats.items() ^ before.seats.items() if who)
        changed.update(
            room.seating.formers,
            before.seating.formers,
            filter(None, (room.hosting.host, before.hosting.host)),
        )
        keys = {
            key
            for r in (room, before)
            for p in changed & r.people.keys()
            for key in r.people[p].keys
        }
        for viewer in self.everyone():
            if viewer.person is None:
                continue
            person = room.people.get(viewer.person)
            if person is None:  # Displaced, just as they connected to this process.
                self._turn_away(viewer, CREDENTIAL_ENDED)
                continue
            if viewer.key not in keys and changed.isdisjoint(person.muted):
                continue
            if viewer.key not in person.keys:
                self._turn_away(viewer, CREDENTIAL_ENDED)
            elif room.seat_of(person.id) != viewer.seat:
                self.remove(viewer)
                moved.append(viewer)
            elif self._me(viewer) != viewer.me:
                viewer.stale = True
        return moved

    def _me(self, viewer: Viewer) -> wire.Me | None:
        if viewer.person is None:
            return None
        return shown.me(self._room, viewer.person, viewer.key if viewer.by_cookie else None)

    def _snapshot(self, viewer: Viewer) -> bytes:
        room = self._room
        viewer.own = self.views.own(room, viewer.seat, viewer.guide) if viewer.seat else {}
        viewer.me = self._me(viewer)
        page = messages.page(room, self._chat.read(room, viewer.person))
        log, log_from = steps.from_a_whole_ply(room.play.steps)
        snapshot = wire.Snapshot(
            view=self.shared.whole() | viewer.own,
            chat=page.chat,
            earlier_chat=page.earlier,
            log=log,
            log_from=log_from,
            me=viewer.me,
            now=self._clock.wall(),
        )
        return encode(snapshot)

    def _flush(self, viewer: Viewer, *then: bytes) -> None:
        if viewer.stale:
            viewer.stale = False
            viewer.outbox.append(self._snapshot(viewer))
        viewer.outbox += then
        if viewer.outbox and not viewer.asking:
            frames, viewer.outbox = viewer.outbox, []
            viewer.connection.send_frames(frames)

    def _serve_crowd(self) -> None:
        if len(self._crowd) <= SLICE:
            for viewer in self._crowd:
                self._flush(viewer)
            return
        self._unserved = True
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve_in_slices())

    async def _serve_in_slices(self) -> None:
        while self._unserved:
            self._unserved = False
            for index, viewer in enumerate(list(self._crowd)):
                if index % SLICE == 0 or viewer.stale:
                    await asyncio.sleep(0)
                if viewer in self._crowd:
                    self._flush(viewer)
