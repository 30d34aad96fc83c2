"""Replays and analyses of finished games, in a worker that yields to everything else."""

import asyncio

import msgspec

from app.jobs.workers import Workers
from app.refusal import UnavailableError
from app.rooms.model.room import Room
from app.rooms.ports import Store
from app.rooms.views import records, steps
from app.tasks import Tasks
from engine.analysis import MODEL, analyse_steps, summarise
from engine.game import Json
from engine.replay import frames

CHUNK = 8
MAX_WAITING = 100


class _Made(msgspec.Struct):
    model: object = None


def _frames(record: Json) -> bytes:
    return msgspec.json.encode({"frames": frames(record)})


class Reviews:
    def __init__(self, store: Store) -> None:
        self.tasks = Tasks()
        self.workers = Workers(1, niceness=19)
        self._store = store
        self._progress: dict[tuple[str, int], Json] = {}
        self._one_at_a_time = asyncio.Lock()

    async def record(self, room: Room, number: int) -> Json:
        result = records.result_of(room, number)
        bodies = await self._store.logs.entries(room.id, result.first - 1, result.last)
        return records.record(room, result, bodies)

    async def steps(self, room: Room, before: int) -> Json:
        """Earlier steps of the current game. Only a replay of the room's log can tell them."""
        if room.state is None:
            return {"log": []}
        bodies = await self._store.logs.entries(room.id, 0, room.seq)
        return await self.workers.run(steps.before, room.id, bodies, room.first, before)

    async def frames(self, room: Room, number: int) -> bytes:
        record = await self.record(room, number)
        return await self.workers.run(_frames, record)

    async def analysis(self, room: Room, number: int) -> str | Json:
        """The stored analysis, or else the progress of the work that this starts."""
        records.result_of(room, number)
        game = (room.id, number)
        if game in self._progress:
            return self._progress[game]
        if stored := await self._stored(game):
            return stored
        if len(self.tasks) >= MAX_WAITING:
            raise UnavailableError("Many games are being analysed. Try again in a minute.")
        record = await self.record(room, number)
        self.tasks.start(game, self._analyse, game, record)
        return {"done": 0, "total": len(record["log"])}

    async def _stored(self, game: tuple[str, int]) -> str | None:
        """An analysis by an earlier model is made again."""
        body = await self._store.directory.analysis(*game)
        return body if body and msgspec.json.decode(body, type=_Made).model == MODEL else None

    async def _analyse(self, game: tuple[str, int], record: Json) -> None:
        total = len(record["log"])
        progress = self._progress[game] = {"done": 0, "total": total}
        try:
            async with self._one_at_a_time:
                if await self._stored(game):
                    return
                analysed: list[Json] = []
                for start in range(0, total, CHUNK):
                    stop = min(start + CHUNK, total)
                    analysed += await self.workers.run(analyse_steps, record, start, stop)
                    progress["done"] = stop
                summary = await self.workers.run(summarise, record, analysed)
            await self._store.directory.keep_analysis(*game, msgspec.json.encode(summary).decode())
        finally:
            del self._progress[game]
