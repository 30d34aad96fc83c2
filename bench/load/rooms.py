"""What the load needs of a room, and the rooms of the floor and of the peer."""

import asyncio
import functools
import itertools
import random
from abc import ABC, abstractmethod

import msgspec

from bench.load.wire import Wire

encode, decode = msgspec.json.encode, msgspec.json.decode
_names = itertools.count()


class Room(ABC):
    def __init__(self, port: int) -> None:
        self.port, self.name = port, f"room{next(_names)}"
        self.random = random.Random(self.name)
        self.wires: list[Wire] = []
        self.sizes: list[int] = []
        """Of the updates to players who had nothing to do."""
        self._owed = 0
        self._all_in: asyncio.Future[None] | None = None

    @abstractmethod
    async def open(self) -> None: ...

    async def prepare(self) -> None:  # noqa: B027
        """Whatever must come before the next action."""

    @abstractmethod
    def act(self) -> asyncio.Future[None]:
        """Send one action. Done when its last viewer has it."""

    def expect(self, frames: int) -> asyncio.Future[None]:
        self._owed, self._all_in = frames, asyncio.get_running_loop().create_future()
        return self._all_in

    def arrived(self) -> None:
        self._owed -= 1
        if self._owed == 0 and self._all_in and not self._all_in.done():
            self._all_in.set_result(None)

    def fail(self, why: str) -> None:
        if self._all_in and not self._all_in.done():
            self._all_in.set_exception(RuntimeError(why))

    def close(self) -> None:
        for wire in self.wires:
            wire.close()


class FloorRoom(Room):
    def __init__(self, port: int, size: int) -> None:
        super().__init__(port)
        self._size, self._ply = size, 0

    async def open(self) -> None:
        greeted = self.expect(4)
        for _ in range(4):
            self.wires.append(
                await Wire.open(self.port, f"/ws/{self.name}/{self._size}", self._got)
            )
        await greeted

    def _got(self, frame: bytes) -> None:
        if decode(frame).get("type") == "act":
            self.sizes.append(len(frame))
        self.arrived()

    def act(self) -> asyncio.Future[None]:
        self._ply += 1
        action = {"type": "move", "pawn": "green1", "to": "e4"}
        command = {"type": "act", "id": f"c{self._ply}", "ply": self._ply, "action": action}
        self.wires[self._ply // 2 % 4].send(encode(command))
        return self.expect(5)


class PeerRoom(Room):
    """Speaks Socket.IO as boardgame.io's own client does."""

    _ply = 0

    async def open(self) -> None:
        for seat in range(4):
            got = functools.partial(self._got, seat)
            greeted = self.expect(1)
            wire = await Wire.open(self.port, "/socket.io/?EIO=4&transport=websocket", got)
            self.wires.append(wire)
            await greeted
            for request in (
                b"40/race,",
                b"42/race," + encode(["sync", self.name, str(seat), None, 4]),
            ):
                wire.send(request)
                await self.expect(1)

    def _got(self, seat: int, frame: bytes) -> None:
        if frame == b"2":
            self.wires[seat].send(b"3")
        elif frame.startswith(b'42/race,["update"'):
            if decode(frame[8:])[2]["_stateID"] != self._ply:
                self.fail("boardgame.io refused a move")
            self.sizes.append(len(frame))
            self.arrived()
        elif frame.startswith((b"0", b"40", b'42/race,["sync"')):
            self.arrived()

    def act(self) -> asyncio.Future[None]:
        ply, seat = self._ply, self._ply // 2 % 4
        move, args = ("move", [self.random.randint(1, 4)]) if ply % 2 else ("roll", [])
        action = {
            "type": "MAKE_MOVE",
            "payload": {"type": move, "args": args, "playerID": str(seat)},
        }
        self.wires[seat].send(b"42/race," + encode(["update", action, ply, self.name, str(seat)]))
        self._ply += 1
        return self.expect(4)
