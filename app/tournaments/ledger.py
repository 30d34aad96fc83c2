"""Reading and changing stored tournaments. A change is made again if another came first."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from app.platform import credentials
from app.platform.clock import Clock
from app.platform.refusal import ConflictError, OvertakenError, RefusalError, UnavailableError
from app.rooms.model.journal import NewerFormatError
from app.rooms.rows import Also
from app.tournaments.model import VERSION, Tournament
from app.tournaments.sql import TournamentStore
from app.tournaments.stored import Owner, Saving

MAX_ATTEMPTS = 50
Change = Callable[[Tournament], Tournament | Awaitable[Tournament]]
_decode = msgspec.json.Decoder(Tournament).decode


class NoSuchTournamentError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_such_tournament", "There is no such tournament.")


def _body(tournament: Tournament) -> str:
    return msgspec.json.encode(replace(tournament, v=VERSION, version=0)).decode()


def _due(tournament: Tournament) -> int | None:
    current = tournament.open_round
    if tournament.corrections or (current and (current.calling or not current.seated)):
        return 0
    return tournament.round_ends or tournament.next_round


class Ledger:
    def __init__(self, store: TournamentStore, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()

    async def get(self, pasted: str) -> Tournament:
        name = credentials.room_id_in(pasted)
        found = name and await self.store.load(name)
        if not found:
            raise NoSuchTournamentError
        tournament = _decode(found[1])
        if tournament.v > VERSION:
            raise NewerFormatError
        return replace(tournament, version=found[0])

    async def _save(self, tournament: Tournament, due: int | None, **more: Any) -> bool:
        saving = Saving(
            tournament.id, tournament.version, _body(tournament), self.clock.wall(), due
        )
        try:
            return await self.store.save(saving._replace(**more))
        except ConflictError:  # Its owner has just been erased.
            raise OvertakenError from None

    async def add(self, tournament: Tournament, owner: Owner, also: Also | None = None) -> None:
        await self._save(tournament, None, owner=owner, also=also)

    async def follow(
        self,
        name: str,
        next_of: Callable[[Tournament], Tournament],
        also: Callable[[Tournament, Any], None],
    ) -> Tournament:
        """Give a tournament its next edition, unless it has one, in one commit with its link."""
        for _ in range(MAX_ATTEMPTS):
            last = await self.get(name)
            if last.following:
                return await self.get(last.following)
            fresh = next_of(last)
            linked = replace(last, following=fresh.id)
            await self._save(
                linked, _due(last), following=(fresh.id, _body(fresh)), also=partial(also, fresh)
            )
        raise UnavailableError("The tournament is too busy. Try again.")

    async def change(
        self, name: str, change: Change, owner: Owner | None = None, settles: bool = False
    ) -> Tournament:
        """`settles` is for a change that has taken in all results. After others, one is due."""
        async with self._locks.setdefault(credentials.room_id_in(name) or "", asyncio.Lock()):
            for _ in range(MAX_ATTEMPTS):
                changed = change(await self.get(name))
                try:
                    after = changed if isinstance(changed, Tournament) else await changed
                except OvertakenError:
                    continue
                due = _due(after) if settles or not after.open_round else 0
                owner = owner and owner._replace(rooms=after.rooms_of(owner.entrant))
                if await self._save(after, due, owner=owner):
                    return after
        raise UnavailableError("The tournament is too busy. Try again.")
