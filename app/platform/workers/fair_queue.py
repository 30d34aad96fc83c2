"""Whose job goes next. Time is shared between askers, however many jobs each brings."""

import asyncio
import itertools
from collections.abc import Collection
from dataclasses import dataclass

SERVER = ""
"""The asker of all that nobody is waiting to see. It has one share, like any other."""
_OVERTAKEN = 16
"""For each step of a job's rank, how many later jobs may pass it."""


@dataclass(eq=False, slots=True)
class _Waiting:
    askers: Collection[str]
    place: int
    turn: asyncio.Future[str]


def has_room(held: int, taken: int, most: int) -> bool:
    """Whether an asker who has `held` of the `taken` places gets another. Half stay for others."""
    return held < most - taken


class Turns:
    """Turns at `count` workers. A job that several ask for goes on the share of whoever owes least.

    `askers` is read whenever a worker comes free, so someone can join a job that is waiting.
    """

    def __init__(self, count: int) -> None:
        self._free, self._arrivals = count, itertools.count()
        self._waiting: list[_Waiting] = []
        self._owed: dict[str, float] = {}
        """What each asker has cost beyond the last one served."""

    async def take(self, askers: Collection[str], rank: int) -> str:
        """Wait for a worker, and give the asker who pays for it. `give_back` must follow."""
        turn = asyncio.get_running_loop().create_future()
        job = _Waiting(askers, next(self._arrivals) + rank * _OVERTAKEN, turn)
        self._waiting.append(job)
        self._serve()
        try:
            return await job.turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back(turn.result(), 0)
            raise

    def give_back(self, payer: str, cost: float) -> None:
        self._owed[payer] = self._debt(payer) + cost
        self._free += 1
        self._serve()

    def _debt(self, asker: str) -> float:
        return self._owed.get(asker, 0)

    def _payer(self, job: _Waiting) -> str:
        return min(job.askers, key=self._debt, default=SERVER)

    def _serve(self) -> None:
        self._waiting = [job for job in self._waiting if not job.turn.cancelled()]
        if not self._waiting:
            self._owed.clear()
        elif self._free:
            job = min(self._waiting, key=lambda job: (self._debt(self._payer(job)), job.place))
            payer = self._payer(job)
            least = self._debt(payer)
            self._owed = {who: owed - least for who, owed in self._owed.items() if owed > least}
            self._waiting.remove(job)
            self._free -= 1
            job.turn.set_result(payer)
