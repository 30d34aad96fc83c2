"""Records, replays and analyses, in a worker that yields to everything else."""

import gzip
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from app.platform.refusal import RefusalError, UnavailableError
from app.platform.tasks import Tasks
from app.platform.workers.fair_queue import SERVER, Turns, has_room
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import Workers
from app.replays import records
from app.replays.card.words import Words
from app.replays.sql import Analyses
from app.rooms.model.room import Result, Room
from app.rooms.sql.logs import Logs
from app.rooms.views import shown, steps
from engine.game import Json
from engine.replay import frames, game_of, replay
from engine.teaching.analysis import MODEL, analyse_steps, summarise

PART = 12
"""The entries that are analysed in one job, which another asker may have to wait for."""
MAX_ANALYSES, MAX_ANALYSED = 100, 30_000
"""Games in the queue, and the entries of one asker's in sum."""
MAX_PENDING, KEPT_BYTES = 64, 16 * 1024 * 1024
QUICK = 2000
"""The entries of a game that is read at once. Longer ones go one at a time."""
_LAST = 1000
"""The rank of an analysis that nobody is waiting to see."""


class AnalysisFailedError(Exception):
    """The game's log is damaged, or the engine could not follow it."""


class _Made(msgspec.Struct):
    model: object = None


@dataclass(slots=True)
class _Queued:
    """An analysis that is under way."""

    total: int
    done: int = 0
    askers: set[str] = field(default_factory=set)
    watched: bool = False

    @property
    def rank(self) -> int:
        return self.total // QUICK + (2 if self.watched else _LAST)


def _packed(answer: object) -> bytes:
    return gzip.compress(msgspec.json.encode(answer), 3, mtime=0)


def unpacked(packed: bytes) -> Any:
    return msgspec.json.decode(gzip.decompress(packed))


def _record(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed(records.record(room, result, bodies))


def _frames(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed({"frames": frames(records.record(room, result, bodies))})


def _card(words: Words, room: Room, result: Result, bodies: list[str]) -> bytes:
    from app.replays.card.drawing import picture  # Only a worker holds the fonts in memory.

    record = records.record(room, result, bodies)
    game, (state, _) = game_of(record), deque(replay(record), maxlen=1)[0]
    return picture(result.game, words, game.board(), game.view(state, None))


def _steps(room: str, first: int, before: int, bodies: list[str]) -> bytes:
    return _packed(steps.before(room, bodies, first, before))


def _authors(room: Room, result: Result, bodies: list[str]) -> bytes:
    return _packed(records.authors(room, bodies))


def _part(packed: bytes, start: int) -> tuple[list[Json], int]:
    record = unpacked(packed)
    return analyse_steps(record, start, start + PART), len(record["log"])


def _summary(packed: bytes, parts: list[Json]) -> str:
    return msgspec.json.encode(summarise(unpacked(packed), parts)).decode()


class Reviews:
    """`record`, `frames` and `steps` give gzipped JSON."""

    def __init__(self, logs: Logs, analyses: Analyses) -> None:
        self._logs, self._analyses = logs, analyses
        self.tasks = Tasks()
        self.workers = Workers(1, niceness=10, seconds=60)
        self._shared = Shared(MAX_PENDING, KEPT_BYTES)
        self._queued: dict[tuple[str, int], _Queued] = {}
        self._failed: deque[tuple[str, int]] = deque(maxlen=MAX_ANALYSES)
        self._long = Turns(1)

    async def _from_log(
        self,
        askers: Collection[str],
        room: Room,
        after: int,
        upto: int,
        work: Callable[..., bytes],
        *args: Any,
    ) -> bytes:
        """An asker's short jobs go first, and only one long log is in memory at a time."""
        long = upto - after > QUICK
        payer = await self._long.take(askers, 0) if long else None
        try:
            bodies = await self._logs.entries(room.id, after, upto)
            if work is _record and not long:
                return work(*args, bodies)
            return await self.workers.run(work, *args, bodies, rank=long, askers=askers)
        finally:
            if payer is not None:
                self._long.give_back(payer, upto - after)

    async def _from_game(
        self, askers: Collection[str], room: Room, number: int, work: Callable[..., bytes]
    ) -> bytes:
        result = records.result_of(room, number)
        small = replace(room, results=()).with_play(steps=(), state=None)
        after, upto = result.first - 1, result.last
        return await self._from_log(askers, room, after, upto, work, small, result)

    async def _of_game(
        self, room: Room, number: int, work: Callable[..., bytes], asker: str
    ) -> bytes:
        result = records.result_of(room, number)
        # A record has names and a verdict, which may change. Frames have neither.
        told = (shown.players_of(room, result), result.verdict) if work is _record else ()
        return await self._shared.get(
            (work, room.id, number, msgspec.json.encode(told)),
            lambda askers: self._from_game(askers, room, number, work),
            asker,
        )

    async def record(self, room: Room, number: int, asker: str = SERVER) -> bytes:
        return await self._of_game(room, number, _record, asker)

    async def frames(self, room: Room, number: int, asker: str = SERVER) -> bytes:
        return await self._of_game(room, number, _frames, asker)

    async def card(self, room: Room, number: int, words: Words, asker: str = SERVER) -> bytes:
        """A PNG. It is kept by its words, so a name that has changed is never shown again."""
        return await self._shared.get(
            (_card, room.id, number, msgspec.json.encode(words)),
            lambda askers: self._from_game(askers, room, number, partial(_card, words)),
            asker,
        )

    async def steps(self, room: Room, before: int, asker: str = SERVER) -> bytes:
        """Earlier steps of the current game. Only a replay of the room's log can tell them."""
        if room.play.state is None:
            return _packed({"log": []})
        latest = room.seq if before > room.current.ply else 0
        return await self._shared.get(
            (room.id, room.play.first, before, latest),
            lambda askers: self._from_log(
                askers, room, 0, room.seq, _steps, room.id, room.play.first, before
            ),
            asker,
        )

    async def analysis(
        self, room: Room, number: int, asker: str = SERVER, watched: bool = True
    ) -> str | Json:
        """The stored analysis, or else the progress of the work that this starts."""
        result, game = records.result_of(room, number), (room.id, number)
        if game not in self._queued and (stored := await self._stored(game)):
            return stored
        if game not in self._queued:
            own = [each.total for each in self._queued.values() if asker in each.askers]
            if not has_room(len(own), len(self._queued), MAX_ANALYSES) or sum(own) >= MAX_ANALYSED:
                raise UnavailableError("Many games are being analysed. Try again in a minute.")
            self._queued[game] = _Queued(result.last - result.first + 1)
            self.tasks.start(game, self._analyse, room, number)
        queued = self._queued[game]
        queued.askers.add(asker)
        queued.watched |= watched
        return {"done": queued.done, "total": queued.total}

    async def own_choices(
        self, room: Room, number: int, asker: str = SERVER
    ) -> dict[str, list[Json]]:
        """By seat, the analysed choices of the person whose result it is. It is in no hurry."""
        result, game = records.result_of(room, number), (room.id, number)
        await self.analysis(room, number, asker, watched=False)
        await self.tasks.wait(game)
        stored = await self._stored(game)
        if stored is None and game in self._failed:
            raise AnalysisFailedError
        if stored is None:
            raise UnavailableError("The analysis was interrupted.")
        choices = msgspec.json.decode(stored)["choices"]
        authors = unpacked(await self._of_game(room, number, _authors, asker))
        return {
            seat: [each for each in choices if authors[each["frame"]] == result.player(seat)]
            for seat in result.seats
        }

    async def _stored(self, game: tuple[str, int]) -> str | None:
        """An analysis by an earlier model is made again."""
        body = await self._analyses.find(*game)
        return body if body and msgspec.json.decode(body, type=_Made).model == MODEL else None

    async def _analyse(self, room: Room, number: int) -> None:
        """One asker's games take turns, part by part, and a much longer one has fewer."""
        game = (room.id, number)
        queued, done = self._queued[game], list[Json]()

        async def run(work: Callable[..., Any], *args: Any) -> Any:
            return await self.workers.run(work, *args, rank=queued.rank, askers=queued.askers)

        if game in self._failed:
            self._failed.remove(game)
        try:
            if await self._stored(game):
                return
            packed = await self._from_game(queued.askers, room, number, _record)
            while queued.done < queued.total:
                found, queued.total = await run(_part, packed, queued.done)
                done += found
                queued.done = len(done)
            summary = await run(_summary, packed, done)
            await self._analyses.keep(*game, summary)
        except RefusalError:
            raise  # The database is away, or the workers are: another try may do.
        except Exception:
            self._failed.append(game)
            raise
        finally:
            del self._queued[game]
