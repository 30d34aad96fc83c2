"""What an organiser does with a tournament as a whole."""

from msgspec.structs import replace

from app.refusal import require
from app.rooms.live.registry import Registry
from app.rooms.model import credentials
from app.tournaments import model
from app.tournaments.audience import Followers
from app.tournaments.ledger import Ledger
from app.tournaments.model import Act, Tournament
from app.tournaments.people import People
from app.tournaments.ports import TournamentStore
from app.tournaments.rounds import Rounds
from app.tournaments.standings import standings


class Tournaments:
    def __init__(self, store: TournamentStore, registry: Registry) -> None:
        self.ledger = ledger = Ledger(store, registry.clock)
        self.rounds, self.people = Rounds(ledger, registry), People(ledger, registry)
        self.followers, self._clock = Followers(ledger), registry.clock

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
        now = self._clock.wall()
        return await self.ledger.change(name, lambda t: model.corrected(t, room, places, now))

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

    async def again(self, name: str) -> Tournament:
        """The next tournament of the season, with the same people. There is only ever one."""

        def followed(before: Tournament) -> Tournament:
            require(before.status == "over", "not_over", "This tournament is not over.")
            return replace(before, following=before.following or credentials.new_room_id())

        last = await self.ledger.change(name, followed)
        assert last.following is not None
        points = {row.entrant: row.points for row in standings(last)}
        entrants = {
            who.id: replace(who, earlier=who.earlier + points[who.id], request=None)
            for who in last.entrants.values()
        }
        fresh = replace(last, id=last.following, entrants=entrants, rounds=(), acts=())
        fresh = replace(fresh, edition=last.edition + 1, previous=last.id, following=None)
        await self.ledger.add(fresh, owners_from=last.id)
        return await self.ledger.get(fresh.id)
