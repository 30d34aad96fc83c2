"""Puzzles and mistakes tried again, in the bots' workers."""

import hashlib
from collections.abc import Callable
from typing import Any

import msgspec

from app.platform.refusal import RefusalError
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import Workers
from app.replays.reviews import Reviews, unpacked
from app.rooms.model.room import Room
from engine.game import IllegalActionError, Json
from engine.teaching import exercise

MAX_PENDING, KEPT_BYTES = 64, 2 * 1024 * 1024
_AFTER_HINTS = 2


def _solve(*asked: Any) -> bytes:
    return msgspec.json.encode(exercise.solve(*asked))


def _retry(packed: bytes, *asked: Any) -> bytes:
    return msgspec.json.encode(exercise.retry(unpacked(packed), *asked))


class Exercises:
    """Each answer is JSON."""

    def __init__(self, workers: Workers, reviews: Reviews) -> None:
        self._workers, self._reviews = workers, reviews
        self._shared = Shared(MAX_PENDING, KEPT_BYTES)

    async def puzzle(
        self, game: str, puzzle: Json, actions: list[Json], reveal: bool, asker: str
    ) -> bytes:
        return await self._run((game, puzzle["id"]), _solve, (game, puzzle), actions, reveal, asker)

    async def retry(
        self, room: Room, number: int, frame: int, actions: list[Json], reveal: bool, asker: str
    ) -> bytes:
        where = await self._reviews.record(room, number, asker), frame
        return await self._run((room.id, number, frame), _retry, where, actions, reveal, asker)

    async def _run(
        self,
        name: tuple[object, ...],
        work: Callable[..., bytes],
        where: tuple[object, ...],
        actions: list[Json],
        reveal: bool,
        asker: str,
    ) -> bytes:
        # No action nests deeper, and the rest needn't cross to a worker.
        plain = [{k: v for k, v in action.items() if _flat(v)} for action in actions]
        try:
            return await self._shared.get(
                (name, hashlib.sha256(ascii(plain).encode()).digest(), reveal),
                lambda askers: self._workers.run(
                    work, *where, plain, reveal, rank=_AFTER_HINTS, askers=askers
                ),
                asker,
            )
        except IllegalActionError:
            raise RefusalError("illegal", "One of these actions can't be played.") from None
        except exercise.NoChoiceError:
            raise RefusalError("not_found", "Nobody had a choice at that step.") from None


def _flat(value: object) -> bool:
    return all(
        isinstance(item, str | int) for item in (value if isinstance(value, list) else [value])
    )
