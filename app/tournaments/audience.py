"""The sockets that follow tournaments on this process."""

import msgspec

from app.refusal import require
from app.rooms.live.audience import Connection
from app.rooms.live.registry import NO_SUCH_ROOM
from app.tournaments import views
from app.tournaments.ledger import Ledger

PULSE = 1.0
MAX_FOLLOWERS = 2000


class Followers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._sockets: dict[str, set[Connection]] = {}
        self._shown: dict[str, tuple[int, bytes]] = {}

    async def view(self, tournament: str) -> bytes:
        """Encoded once for each version, while anyone follows it."""
        version = (await self._ledger.store.versions([tournament])).get(tournament)
        if tournament in self._shown and self._shown[tournament][0] == version:
            return self._shown[tournament][1]
        return await self._encoded(tournament)

    async def _encoded(self, tournament: str) -> bytes:
        found = await self._ledger.get(tournament)
        return msgspec.json.encode(views.view(found, self._ledger.clock.lost))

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
                view, before = await self._encoded(name), self._shown.get(name)
                self._shown[name] = (versions[name], view)
                if before is None or before[1] != view:
                    frame = self._frame(view)
                    for socket in self._sockets[name]:
                        socket.send_frames([frame])
