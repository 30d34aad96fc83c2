"""Tournaments, as the operator's tools find and change them."""

from msgspec.structs import replace

from app.rooms.live.registry import Registry
from app.rooms.model.commands.operating import Retitle
from app.rooms.people import if_it_can
from app.tournaments.ledger import Ledger
from engine.game import Json


class Operating:
    def __init__(self, ledger: Ledger, registry: Registry) -> None:
        self._ledger, self._registry = ledger, registry
        self.starting_with, self.profile_of = ledger.store.starting_with, ledger.store.profile_of
        self.delete = ledger.store.delete

    async def describe(self, place: str) -> Json:
        tournament = await self._ledger.get(place)
        people = [
            {"person": who.id, "name": who.name} | ({"erased": True} if who.erased else {})
            for who in tournament.people
        ]
        return {"room": place, "listed": False, "title": tournament.title, "people": people}

    async def retitle(self, place: str, title: str) -> None:
        renamed = await self._ledger.change(place, lambda t: replace(t, title=title))
        for live in await self._registry.all(renamed.rooms_of(None)):
            await if_it_can(live, None, Retitle(title=title))
