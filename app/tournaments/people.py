"""The entrants of a tournament: coming, going, and getting a seat back."""

import contextlib
from typing import NamedTuple

from msgspec.structs import replace

from app.profiles.service import erase_person
from app.refusal import RefusalError, UnavailableError, require
from app.rooms.live.registry import Registry
from app.rooms.model import credentials
from app.rooms.model.commands.account import AddKey, KeepKey
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.fixtures import Renamed
from app.rooms.model.commands.resigning import Resign
from app.rooms.ports import REMEMBERED, Arrival
from app.tournaments import model
from app.tournaments.ledger import Ledger, NoSuchTournamentError
from app.tournaments.model import ORGANISER, Act, Entrant, Tournament
from app.tournaments.ports import Owner

MAX_KEYS = 20


class Asker(NamedTuple):
    """The credentials of a request, as keys."""

    token: str | None
    browser: str | None
    label: str = ""


class People:
    def __init__(self, ledger: Ledger, registry: Registry) -> None:
        self._ledger, self._registry, self._clock = ledger, registry, registry.clock

    async def held(self, tournament: Tournament, asker: Asker) -> list[str]:
        """Whom these credentials open, the organiser included. A token counts alone."""
        key, everyone = (
            asker.token or asker.browser,
            [tournament.organiser, *tournament.entrants.values()],
        )
        owned = []
        if asker.browser and not asker.token:
            owned = await self._ledger.store.owned(tournament.id, asker.browser)
        return [who.id for who in everyone if who.keys and (key in who.keys or who.id in owned)]

    async def join(
        self, name: str, wanted: Entrant, asker: Asker, request: str | None, unless_here: bool
    ) -> tuple[Tournament, str]:
        """`wanted` has its token's key. A second entrant on one browser is a guest there."""
        assert asker.browser is not None
        tournament, now = await self._ledger.get(name), self._clock.wall()
        if earlier := _made_by(tournament, request, now):
            return await self._again(tournament, earlier, wanted.keys[0], asker), earlier.id
        guest = any(who != ORGANISER for who in await self.held(tournament, asker))
        require(not (guest and unless_here), "already_here", "This browser has joined already.")
        keys = (*wanted.keys, asker.browser) if guest else wanted.keys
        entrant = replace(
            wanted, keys=keys, request=(request, now + REMEMBERED) if request else None
        )

        def admitted(before: Tournament) -> Tournament:
            if _made_by(before, request, now):
                raise UnavailableError("The same request is under way. Try again.")
            return model.admit(before, entrant)

        owner = None if guest else Owner(entrant.id, asker.browser, asker.label)
        return await self._ledger.change(name, admitted, owner), entrant.id

    async def _again(
        self, tournament: Tournament, who: Entrant, key: str, asker: Asker
    ) -> Tournament:
        def with_key(before: Tournament) -> Tournament:
            entrant = before.entrant(who.id)
            require(len(entrant.keys) < MAX_KEYS, "limit_reached", "That was tried too often.")
            return before.with_entrant(replace(entrant, keys=(*entrant.keys, key)))

        after = await self._ledger.change(tournament.id, with_key)
        await self._at_table(after, who.id, AddKey(key=key))
        return after if asker.browser in who.keys else await self.adopt(after, who.id, asker)

    async def add(self, name: str, entrant: Entrant) -> Tournament:
        act = Act(self._clock.wall(), "add", entrant.id)
        return await self._ledger.change(name, lambda t: model.admit(t, entrant).noting(act))

    async def rename(self, name: str, entrant: str, typed: object, noted: bool) -> None:
        def renamed(before: Tournament) -> Tournament:
            who = before.entrant(entrant)
            require(not who.erased, "not_allowed", "That entrant has been erased.")
            after = before.with_entrant(model.named(before, who, typed))
            return after.noting(Act(self._clock.wall(), "rename", entrant)) if noted else after

        after = await self._ledger.change(name, renamed)
        await self._at_table(after, entrant, Renamed(name=after.entrants[entrant].name))

    async def withdraw(self, name: str, entrant: str, withdrawn: bool, noted: bool) -> None:
        """Leaving resigns the game in hand. Whoever returns plays from the next round."""

        def changed(before: Tournament) -> Tournament:
            who = before.entrant(entrant)
            before.require_not_over()
            require(not who.erased, "not_allowed", "That entrant has been erased.")
            by_organiser = [
                a.act
                for a in before.acts
                if a.entrant == entrant and a.act in ("withdraw", "return")
            ]
            barred = not noted and not withdrawn and by_organiser[-1:] == ["withdraw"]
            require(not barred, "not_allowed", "The organiser has withdrawn you.")
            after = before.with_entrant(replace(who, withdrawn=withdrawn))
            act = Act(self._clock.wall(), "withdraw" if withdrawn else "return", entrant)
            return after.noting(act) if noted and withdrawn != who.withdrawn else after

        after = await self._ledger.change(name, changed)
        if withdrawn:
            await self._at_table(after, entrant, Resign())

    async def give_back(self, name: str, entrant: str) -> str:
        """A new token for someone who lost their phone. All their other credentials end."""
        token = credentials.new_token()
        key = credentials.token_key(token)

        def changed(before: Tournament) -> Tournament:
            who = before.entrant(entrant)
            require(not who.erased, "not_allowed", "That entrant has been erased.")
            after = before.with_entrant(replace(who, keys=(key,), request=None))
            return after.noting(Act(self._clock.wall(), "give_back", entrant))

        after = await self._ledger.change(name, changed, Owner(entrant, None))
        await self._at_table(after, entrant, AddKey(key=key))
        await self._at_table(after, entrant, KeepKey(key=key))
        return token

    async def adopt(self, tournament: Tournament, person: str, asker: Asker) -> Tournament:
        """This browser's profile owns that entrant, or the organiser, from now on."""
        assert asker.browser is not None
        owner = Owner(person, asker.browser, asker.label)
        after = await self._ledger.change(tournament.id, lambda same: same, owner)
        if person != ORGANISER:
            arrival = Arrival(
                asker.browser, asker.label, after.entrants[person].keys[0], takes_over=True
            )
            await self._at_table(after, person, AddKey(key=asker.browser), arrival=arrival)
        return after

    async def erase(self, name: str, person: str) -> None:
        """From every tournament of the season. The one that was asked for goes last."""
        asked = await self._ledger.get(name)
        for link in ("previous", "following"):
            other = asked
            with contextlib.suppress(NoSuchTournamentError):
                while neighbour := getattr(other, link):
                    other = await self._ledger.get(neighbour)
                    await self._erase_from(other, person)
        await self._erase_from(asked, person)

    async def _erase_from(self, tournament: Tournament, person: str) -> None:
        if person != ORGANISER and person not in tournament.entrants:
            return
        tables = (t for played in tournament.rounds for t in played.tables)
        rooms = [t.room for t in tables if person in t.seats.values()]
        for live in await self._registry.all(rooms):
            if person in live.room.people:
                await erase_person(live, person)

        def changed(before: Tournament) -> Tournament:
            who = before.organiser if person == ORGANISER else before.entrant(person)
            return before.with_entrant(model.erased(who))

        self._registry.require_sound(rooms)
        await self._ledger.change(tournament.id, changed, Owner(person, None))

    async def erase_profile(self, profile: str) -> None:
        for tournament, person in await self._ledger.store.of_profile(profile):
            await self.erase(tournament, person)

    async def _at_table(
        self, tournament: Tournament, entrant: str, command: Command, **extras: object
    ) -> None:
        """Do the same in the room where the entrant is playing, if it still can be done."""
        table = tournament.table_of(entrant)
        for live in await self._registry.all([table.room] if table else []):
            try:
                await live.submit(entrant, command, None, **extras)
            except RefusalError as refusal:
                if isinstance(refusal, UnavailableError):
                    raise


def _made_by(tournament: Tournament, request: str | None, now: int) -> Entrant | None:
    made = (e for e in tournament.entrants.values() if e.request and e.request[0] == request)
    return next((entrant for entrant in made if entrant.request and entrant.request[1] > now), None)
