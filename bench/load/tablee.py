"""Rooms of Tablée, where four people play Groove game after game."""

import asyncio
import functools
import itertools
from typing import Any

import httpx

from bench.load.rooms import Room, decode, encode
from bench.load.wire import Wire
from engine.game import Json
from engine.registry import GAMES

_STANDARD = GAMES["groove"].presets["standard"].for_players(4)
_BOARD = GAMES["groove"].with_options(_STANDARD).board()
_FAR = 12
_TO_GO: dict[tuple[str, str], int] = {
    (seat, spot): min(
        max(abs(x - _BOARD["spots"][end][0]), abs(y - _BOARD["spots"][end][1]))
        for end in colour["finish"]
    )
    for seat, colour in _BOARD["colours"].items()
    for spot, (x, y) in _BOARD["spots"].items()
}
_ids = itertools.count()


def _patch(target: Json, patch: Json) -> None:
    for key, value in patch.items():
        if value is None:
            del target[key]
        elif isinstance(value, dict):
            _patch(target.setdefault(key, {}), value)
        else:
            target[key] = value


class TableeRoom(Room):
    def __init__(
        self, port: int, http: httpx.AsyncClient, purpose: float = 0.9, guide: bool = False
    ) -> None:
        """`purpose` is the share of moves that race. With none, games last 200 rounds.

        Each player says what our own client does, unless it asks for the `guide`.
        """
        super().__init__(port)
        self._http, self._purpose, self._guide = http, purpose, guide
        self.views: list[Json] = []
        self.spectators = 0
        self.ports = [port]
        """The seats take these in turn."""

    async def open(self) -> None:
        await self._seat(await self._enter("", game="groove", players=4, rules=_STANDARD))
        for _ in range(3):
            await self._seat(await self._enter(f"/{self.name}/join"))
        await self._command(0, type="start")

    async def _enter(self, path: str, **body: Any) -> str:
        url = f"http://127.0.0.1:{self.port}/api/rooms{path}"
        wishes = {"name": "Zoé", **body}
        # With no cookie, each person gets a profile of their own.
        answer = await self._http.post(url, json=wishes, headers={"Cookie": ""})
        place = answer.raise_for_status().json()
        self.name = place["room"]
        return str(place["token"])

    async def _seat(self, token: str) -> None:
        self.views.append({})
        got = functools.partial(self._got, len(self.wires))
        port = self.ports[len(self.wires) % len(self.ports)]
        self.wires.append(await Wire.open(port, f"/ws/rooms/{self.name}", got))
        self.wires[-1].send(encode({"type": "hello", "token": token, "guide": self._guide}))
        await self.expect(1)

    async def add_spectators(self, count: int) -> None:
        greeted = self.expect(count)
        for _ in range(count):
            self.wires.append(await Wire.open(self.port, f"/ws/rooms/{self.name}", self._watched))
            self.wires[-1].send(b'{"type":"hello"}')
        await greeted
        self.spectators += count

    def _watched(self, frame: bytes) -> None:
        if b'"ply":' in frame:
            self.arrived()

    def _got(self, index: int, frame: bytes) -> None:
        message = decode(frame)
        if message["type"] == "update":
            patch = message["patch"]
            _patch(self.views[index], patch)
            readying = "seats" in patch and self.views[index]["number"] > 1
            if "state" not in patch and not readying:
                return  # Someone came or went.
            if not self.views[index]["legal"]:
                self.sizes.append(len(frame))
        elif message["type"] == "snapshot":
            self.views[index] = message["view"]
        elif message["type"] == "error":
            self.fail(message["code"])
        self.arrived()

    def _send(self, index: int, command: Json) -> None:
        self.wires[index].send(encode({**command, "id": f"{next(_ids):024x}"}))

    def _command(self, index: int, **command: Any) -> asyncio.Future[None]:
        self._send(index, command)
        watching = 0 if command["type"] in ("ready", "rematch") else self.spectators
        return self.expect(len(self.views) + 1 + watching)

    async def prepare(self) -> None:
        if self.views[0]["status"] == "over":
            host = self.views[0]["order"].index(self.views[0]["proposers"][0])
            await self._command(host, type="rematch")
            for index in {0, 1, 2, 3} - {host}:
                await self._command(index, type="ready")
            await self._command(host, type="start")

    def act(self) -> asyncio.Future[None]:
        index = next(index for index, view in enumerate(self.views) if view["legal"])
        return self._command(index, **self._choice(self.views[index]))

    def _choice(self, view: Json) -> Json:
        legal, state, seat = view["legal"], view["state"], view["you"]

        def loss(action: Json) -> float:
            if action["type"] not in ("move", "leg"):
                return 1
            origin = state["pawns"][action["pawn"]]
            return (
                _TO_GO[seat, action["to"]] - _TO_GO.get((seat, origin), _FAR) + self.random.random()
            )

        racing = self.random.random() < self._purpose
        action = min(legal, key=loss) if racing else self.random.choice(legal)
        return {"type": "act", "ply": state["ply"], "action": action, "betray": True}


class BotsRoom(TableeRoom):
    """One person who answers at once, and three `hard` bots. It plays by itself."""

    actions = 0

    async def open(self) -> None:
        await self._seat(await self._enter("", game="groove", players=4, bots="hard"))
        self._send(0, {"type": "start"})

    def _got(self, index: int, frame: bytes) -> None:
        super()._got(index, frame)
        if not frame.startswith(b'{"type":"update"') or b'"state":' not in frame:
            return
        view, self.actions = self.views[0], self.actions + 1
        if view["legal"]:
            self._send(0, self._choice(view))
        elif view["status"] == "waiting":
            self._send(0, {"type": "start"})
        elif view["status"] == "over":
            self._send(0, {"type": "rematch"})
