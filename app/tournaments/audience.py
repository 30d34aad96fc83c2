"""Who reads tournaments on this process: what is kept for them, and their sockets."""

from collections.abc import Callable, Hashable

import msgspec

from app.platform import credentials
from app.platform.refusal import require
from app.platform.texts import Catalogue
from app.rooms.live.audience import Connection
from app.rooms.live.registry import NO_SUCH_ROOM
from app.tournaments import views
from app.tournaments.ledger import Ledger
from app.tournaments.model import Tournament

PULSE = 1.0
MAX_FOLLOWERS = 2000
KEPT = 64
"""Tournaments in memory, those last read."""


class Followers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._sockets: dict[str, set[Connection]] = {}
        self._shown: dict[str, tuple[int, bytes]] = {}
        self._kept: dict[str, tuple[Tournament, dict[Hashable, bytes]]] = {}

    async def _read(self, pasted: str) -> tuple[Tournament, dict[Hashable, bytes]]:
        """Until it changes, a tournament costs one look at its version."""
        name = credentials.room_id_in(pasted) or ""
        version = (await self._ledger.store.versions([name])).get(name)
        kept = self._kept.pop(name, None)
        if kept is None or kept[0].version != version:
            kept = (await self._ledger.get(name), {})
        self._kept[name] = kept
        if len(self._kept) > KEPT:
            del self._kept[next(iter(self._kept))]
        return kept

    async def _once(self, name: str, form: Hashable, make: Callable[[Tournament], bytes]) -> bytes:
        tournament, made = await self._read(name)
        if form not in made:
            made[form] = make(tournament)
        return made[form]

    async def tournament(self, name: str) -> Tournament:
        return (await self._read(name))[0]

    async def view(self, name: str) -> bytes:
        lost = self._ledger.clock.lost
        return await self._once(name, lost, lambda t: msgspec.json.encode(views.view(t, lost)))

    async def spreadsheet(self, name: str, texts: Catalogue) -> bytes:
        return await self._once(name, texts.language, lambda t: views.spreadsheet(t, texts))

    def _frame(self, view: bytes) -> bytes:
        now = self._ledger.clock.wall()
        return msgspec.json.encode({"type": "tournament", "view": msgspec.Raw(view), "now": now})

    async def add(self, tournament: str, socket: Connection) -> None:
        view = await self.view(tournament)
        sockets = self._sockets.setdefault(tournament, set())
        require(len(sockets) < MAX_FOLLOWERS, "room_full", "Too many sockets.")
        sockets.add(socket)
        socket.send_frames([self._frame(view)])
        if tournament in self._shown and self._shown[tournament][1] != view:
            del self._shown[tournament]  # One of the two is out of date, so all get the next.

    def remove(self, tournament: str, socket: Connection) -> None:
        self._sockets.get(tournament, set()).discard(socket)

    async def poll(self) -> None:
        self._sockets = {name: sockets for name, sockets in self._sockets.items() if sockets}
        self._shown = {name: shown for name, shown in self._shown.items() if name in self._sockets}
        if not self._sockets:
            return
        names = list(self._sockets)
        versions = await self._ledger.store.versions(names)
        for name in names:
            if name not in versions:
                for socket in self._sockets[name]:
                    socket.hang_up(NO_SUCH_ROOM)
            elif self._shown.get(name, (None,))[0] != versions[name]:
                view, before = await self.view(name), self._shown.get(name)
                self._shown[name] = (versions[name], view)
                if before is None or before[1] != view:
                    frame = self._frame(view)
                    for socket in self._sockets[name]:
                        socket.send_frames([frame])
