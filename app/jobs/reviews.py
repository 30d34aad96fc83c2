"""Records, replays and analyses, in a worker that yields to everything else."""

import asyncio
import gzip
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from app.jobs.sharing import Shared
from app.jobs.workers import Workers
from app.refusal import RefusalError, UnavailableError
from app.rooms.model.room import Result, Room
from app.rooms.ports import Store
from app.rooms.views import records, shown, steps
from app.tasks import Tasks
from engine.analysis import MODEL, analyse_steps, summarise
from engine.game import Json
from engine.replay import frames

LEAST_STEPS, MOST_PARTS = 8, 40
"""An analysis goes in parts, each of which replays the game so far. So they are few."""
MAX_ANALYSES, MAX_ANALYSED = 100, 60_000
"""Games in the queue, and their entries in sum."""
MAX_PENDING, KEPT_BYTES = 64, 16 * 1024 * 1024
QUICK = 2000
"""The entries of a game that is read at once. Longer ones go one at a time."""
_LAST = 1000
"""The rank of an analysis that nobody is waiting to see."""


class AnalysisFailedError(Exception):
    """The game's log is damaged, or the engine could not follow it."""


class _Made(msgspec.Struct):
    model: object = None


def _packed(answer: object) -> bytes:
    return gzip.compress(msgspec.json.encode(answer), 3, mtime=0)


def unpacked(packed: bytes) -> Any:
    return msgspec.json.decode(gzip.decompress(packed))


def _record(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed(records.record(room, result, bodies))


def _frames(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed({"frames": frames(records.record(room, result, bodies))})


def _steps(room: str, first: int, before: int, bodies: list[str]) -> bytes:
    return _packed(steps.before(room, bodies, first, before))


def _authors(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed(records.authors(room, bodies))


def _part(packed: bytes, part: int) -> tuple[list[Json], int]:
    record = unpacked(packed)
    total = len(record["log"])
    size = max(LEAST_STEPS, -(-total // MOST_PARTS))
    return analyse_steps(record, part * size, min((part + 1) * size, total)), total


def _summary(packed: bytes, parts: list[Json]) -> str:
    return msgspec.json.encode(summarise(unpacked(packed), parts)).decode()


class Reviews:
    """`record`, `frames` and `steps` give gzipped JSON."""

    def __init__(self, store: Store) -> None:
        self.tasks = Tasks()
        self.workers = Workers(1, niceness=10, seconds=60)
        self._store, self._shared = store, Shared(MAX_PENDING, KEPT_BYTES)
        self._progress: dict[tuple[str, int], Json] = {}
        self._watched: set[tuple[str, int]] = set()
        self._failed: deque[tuple[str, int]] = deque(maxlen=MAX_ANALYSES)
        self._long = asyncio.Lock()

    async def _from_log(
        self, room: Room, after: int, upto: int, work: Callable[..., bytes], *args: Any
    ) -> bytes:
        """Short jobs go first, and only one long log is in memory at a time."""
        async with self._long if upto - after > QUICK else asyncio.Lock():
            bodies = await self._store.logs.entries(room.id, after, upto)
            if work is _record and upto - after <= QUICK:
                return work(*args, bodies)
            return await self.workers.run(work, *args, bodies, rank=upto - after > QUICK)

    async def _of_game(self, room: Room, number: int, work: Callable[..., bytes]) -> bytes:
        result = records.result_of(room, number)
        # A record has names, which may change. Frames have none.
        names = msgspec.json.encode(shown.players_of(room, result)) if work is _record else b""
        small = replace(room, results=(), steps=(), state=None)
        return await self._shared.get(
            (work, room.id, number, names),
            lambda: self._from_log(room, result.first - 1, result.last, work, small, result),
        )

    async def record(self, room: Room, number: int) -> bytes:
        return await self._of_game(room, number, _record)

    async def frames(self, room: Room, number: int) -> bytes:
        return await self._of_game(room, number, _frames)

    async def steps(self, room: Room, before: int) -> bytes:
        """Earlier steps of the current game. Only a replay of the room's log can tell them."""
        if room.state is None:
            return _packed({"log": []})
        latest = room.seq if before > room.current.ply else 0
        return await self._shared.get(
            (room.id, room.first, before, latest),
            lambda: self._from_log(room, 0, room.seq, _steps, room.id, room.first, before),
        )

    async def analysis(self, room: Room, number: int, watched: bool = True) -> str | Json:
        """The stored analysis, or else the progress of the work that this starts."""
        result, game = records.result_of(room, number), (room.id, number)
        if game not in self._progress and (stored := await self._stored(game)):
            return stored
        if game not in self._progress:
            queued = sum(progress["total"] for progress in self._progress.values())
            if len(self._progress) >= MAX_ANALYSES or queued >= MAX_ANALYSED:
                raise UnavailableError("Many games are being analysed. Try again in a minute.")
            self._progress[game] = {"done": 0, "total": result.last - result.first + 1}
            self.tasks.start(game, self._analyse, room, number)
        if watched:
            self._watched.add(game)
        return self._progress[game]

    async def own_choices(self, room: Room, number: int) -> dict[str, list[Json]]:
        """By seat, the analysed choices of the person whose result it is. Other work goes first."""
        result, game = records.result_of(room, number), (room.id, number)
        await self.analysis(room, number, watched=False)
        await self.tasks.wait(game)
        stored = await self._stored(game)
        if stored is None and game in self._failed:
            raise AnalysisFailedError
        if stored is None:
            raise UnavailableError("The analysis was interrupted.")
        choices = msgspec.json.decode(stored)["choices"]
        authors = unpacked(await self._of_game(room, number, _authors))
        return {
            seat: [each for each in choices if authors[each["frame"]] == result.player(seat)]
            for seat in result.seats
        }

    async def _stored(self, game: tuple[str, int]) -> str | None:
        """An analysis by an earlier model is made again."""
        body = await self._store.directory.analysis(*game)
        return body if body and msgspec.json.decode(body, type=_Made).model == MODEL else None

    async def _analyse(self, room: Room, number: int) -> None:
        """Games of the same length take turns, part by part, and a much longer one waits."""
        game = (room.id, number)
        progress, done = self._progress[game], list[Json]()
        length: int = progress["total"] // QUICK

        def rank() -> int:
            return length + (2 if game in self._watched else _LAST)

        if game in self._failed:
            self._failed.remove(game)
        try:
            if await self._stored(game):
                return
            packed = await self.record(room, number)
            for part in range(MOST_PARTS):
                found, progress["total"] = await self.workers.run(_part, packed, part, rank=rank())
                done += found
                progress["done"] = len(done)
                if len(done) == progress["total"]:
                    break
            summary = await self.workers.run(_summary, packed, done, rank=rank())
            await self._store.directory.keep_analysis(*game, summary)
        except RefusalError:
            raise  # The database is away, or the workers are: another try may do.
        except Exception:
            self._failed.append(game)
            raise
        finally:
            self._watched.discard(game)
            del self._progress[game]
