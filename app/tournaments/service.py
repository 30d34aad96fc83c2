"""What an organiser does with a tournament as a whole."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from app.people.service import People
from app.platform import credentials
from app.platform.refusal import require
from app.results.service import Results
from app.rooms.live.registry import Registry
from app.tournaments import model
from app.tournaments.audience import Followers
from app.tournaments.entrants import Entrants
from app.tournaments.ledger import Ledger
from app.tournaments.model import Act, Correction, Tournament
from app.tournaments.rounds import Rounds
from app.tournaments.sql import TournamentStore
from app.tournaments.standings import carried


class Tournaments:
    def __init__(
        self, store: TournamentStore, registry: Registry, people: People, results: Results
    ) -> None:
        self.ledger = ledger = Ledger(store, registry.clock)
        self.rounds = Rounds(ledger, registry, results)
        self.entrants = Entrants(ledger, registry, people)
        self.followers, self._clock = Followers(ledger), registry.clock

    async def page_of(self, name: str) -> str | None:
        found = credentials.room_id_in(name)
        return f"/t/{found}" if found and await self.ledger.store.versions([found]) else None

    async def call_round(self, name: str, expected: int | None) -> Tournament:
        """End the round by the current places."""

        def calling(before: Tournament) -> Tournament:
            current, number = before.open_round, len(before.rounds)
            require(
                current and expected in (None, number), "not_allowed", "That round is not open."
            )
            assert current is not None
            after = before.with_round(number, replace(current, calling=True))
            return (
                before
                if current.calling
                else after.noting(Act(self._clock.wall(), "call", round=number))
            )

        await self.ledger.change(name, calling)
        return await self.rounds.go_on(name)

    async def correct(self, name: str, room: str, places: dict[str, int]) -> Tournament:
        now, correction = self._clock.wall(), Correction(credentials.new_id(), room, places)
        await self.rounds.go_on(name)  # Its game may just have ended.
        await self.ledger.change(name, lambda t: model.correcting(t, correction, now))
        return await self.rounds.go_on(name)

    async def finish(self, name: str) -> Tournament:
        """Make the current round the last."""

        def shortened(before: Tournament) -> Tournament:
            require(before.rounds, "not_allowed", "No round has been played.")
            if before.planned == len(before.rounds):
                return before
            return replace(before, planned=len(before.rounds)).noting(
                Act(self._clock.wall(), "finish")
            )

        return await self.ledger.change(name, shortened)

    async def again(self, name: str, also: Callable[[Tournament, Any], None]) -> Tournament:
        """The next tournament of the season, with the same people. There is only ever one."""

        def next_of(last: Tournament) -> Tournament:
            require(last.status == "over", "not_over", "This tournament is not over.")
            entrants = {who.id: replace(who, request=None) for who in last.entrants.values()}
            fresh = replace(last, id=credentials.new_room_id(), entrants=entrants, previous=last.id)
            fresh = replace(fresh, rounds=(), acts=(), corrections=(), edition=last.edition + 1)
            return carried(last, fresh)

        return await self.ledger.follow(name, next_of, also)
