"""Reading and changing stored tournaments. A change is made again if another came first."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable

import msgspec

from app.clock import Clock
from app.refusal import RefusalError, UnavailableError
from app.rooms.model import credentials
from app.rooms.model.journal import NewerFormatError
from app.tournaments.model import VERSION, Tournament
from app.tournaments.ports import Owner, Saving, TournamentStore

MAX_ATTEMPTS = 50
Change = Callable[[Tournament], Tournament | Awaitable[Tournament]]
_decode = msgspec.json.Decoder(Tournament).decode


class NoSuchTournamentError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_such_tournament", "There is no such tournament.")


def _due(tournament: Tournament) -> int | None:
    current = tournament.open_round
    if current and (current.calling or not current.seated):
        return 0
    return tournament.round_ends or tournament.next_round


class Ledger:
    def __init__(self, store: TournamentStore, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()

    async def _load(self, pasted: str) -> tuple[int, Tournament]:
        name = credentials.room_id_in(pasted)
        found = name and await self.store.load(name)
        if not found:
            raise NoSuchTournamentError
        tournament = _decode(found[1])
        if tournament.v > VERSION:
            raise NewerFormatError
        return found[0], tournament

    async def get(self, tournament: str) -> Tournament:
        return (await self._load(tournament))[1]

    def _saving(self, tournament: Tournament, version: int, due: int | None) -> Saving:
        body = msgspec.json.encode(tournament).decode()
        return Saving(tournament.id, version, body, self.clock.wall(), due)

    async def add(
        self, tournament: Tournament, owner: Owner | None = None, owners_from: str | None = None
    ) -> None:
        """Nothing happens if it exists."""
        saving = self._saving(tournament, 0, None)
        await self.store.save(saving._replace(owner=owner, owners_from=owners_from))

    async def change(
        self, name: str, change: Change, owner: Owner | None = None, settles: bool = False
    ) -> Tournament:
        """`settles` is for a change that has taken in all results. After others, one is due."""
        async with self._locks.setdefault(credentials.room_id_in(name) or "", asyncio.Lock()):
            for _ in range(MAX_ATTEMPTS):
                version, before = await self._load(name)
                changed = change(before)
                after = changed if isinstance(changed, Tournament) else await changed
                due = _due(after) if settles or not after.open_round else 0
                if await self.store.save(self._saving(after, version, due)._replace(owner=owner)):
                    return after
        raise UnavailableError("The tournament is too busy. Try again.")
