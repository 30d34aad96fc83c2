"""The people of a tournament: coming, going, and what it holds about them.

An entrant is the same in every edition of a season and at each of their tables, so whatever
happens to them happens in all of those.
"""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection

from msgspec.structs import replace

from app.people.holding import Holder
from app.people.service import People
from app.people.values import Asker
from app.platform import credentials
from app.platform.refusal import RefusalError, UnavailableError, require
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.base import SERVER
from app.rooms.model.commands.identity import GiveBack, Renamed, Vanish
from app.rooms.model.commands.resigning import Resign
from app.rooms.model.commands.tournament_table import Untitle
from app.rooms.people import if_it_can, keep_keys
from app.rooms.rows import REMEMBERED
from app.tournaments import model
from app.tournaments.ledger import Ledger, NoSuchTournamentError
from app.tournaments.model import ORGANISER, Act, Entrant, Tournament
from app.tournaments.stored import Owner
from engine.game import Json

MAX_KEYS = 20
Edit = Callable[[Tournament, Entrant], Entrant]


class Entrants(Holder):
    def __init__(self, ledger: Ledger, registry: Registry, people: People) -> None:
        self._ledger, self._registry, self._clock = ledger, registry, registry.clock
        self._people = people

    async def held(self, tournament: Tournament, asker: Asker) -> list[str]:
        """Whom these credentials open, the organiser included. A token counts alone."""
        key, owned = asker.token or asker.browser, []
        if asker.browser and not asker.token:
            owned = await self._ledger.store.owned(tournament.id, asker.browser)
        return [who.id for who in tournament.people if key in who.keys or who.id in owned]

    async def join(
        self, name: str, wanted: Entrant, asker: Asker, request: str | None, unless_here: bool
    ) -> str:
        """`wanted` has its token's key. A second entrant on one browser is a guest there."""
        assert asker.browser is not None
        tournament, now = await self._ledger.get(name), self._clock.wall()
        if earlier := _made_by(tournament, request, now):
            await self._add_key(tournament.id, earlier.id, wanted.keys[0])
            await self.adopt(tournament, earlier.id, asker)
            return earlier.id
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

        profile = await (self._people.store.part(None, now) if guest else self._people.visit(asker))
        await self._ledger.change(name, admitted, Owner(entrant.id, profile))
        return entrant.id

    async def add(self, name: str, entrant: Entrant) -> None:
        act = Act(self._clock.wall(), "add", entrant.id)
        owner = Owner(entrant.id, await self._people.store.part(None, act.at))
        await self._ledger.change(name, lambda t: model.admit(t, entrant).noting(act), owner)

    async def withdraw(self, name: str, entrant: str, withdrawn: bool, noted: bool) -> None:
        """Leaving resigns the game in hand. Whoever returns plays from the next round."""

        def changed(before: Tournament) -> Tournament:
            who = _not_erased(before.entrant(entrant))
            before.require_not_over()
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

        table = (await self._ledger.change(name, changed)).table_of(entrant)
        for live in await self._registry.all([table.room] if table and withdrawn else []):
            await if_it_can(live, entrant, Resign())

    async def _season(self, name: str) -> AsyncIterator[Tournament]:
        """From the first edition that is still kept. One that is made meanwhile is not missed."""
        edition = await self._ledger.get(name)
        with contextlib.suppress(NoSuchTournamentError):
            while edition.previous:
                edition = await self._ledger.get(edition.previous)
        with contextlib.suppress(NoSuchTournamentError):
            while True:
                yield edition
                edition = await self._ledger.get(
                    (await self._ledger.get(edition.id)).following or ""
                )

    async def _edit(
        self, name: str, person: str, edit: Edit, owner: Owner | None = None, act: Act | None = None
    ) -> list[tuple[LiveRoom, Entrant]]:
        """Change someone in every edition. Gives each of their tables, with what they now are."""

        def changed(before: Tournament) -> Tournament:
            after = before.with_entrant(edit(before, before.person(person)))
            return after.noting(act) if act and before.id == asked.id else after

        asked, tables = await self._ledger.get(name), []
        edit(asked, asked.person(person))  # So that a refusal changes nothing.
        async for edition in self._season(name):
            if person == ORGANISER or person in edition.entrants:
                after = await self._ledger.change(edition.id, changed, owner)
                rooms = await self._registry.all(after.rooms_of(person))
                tables += [(live, after.person(person)) for live in rooms]
        return [(live, who) for live, who in tables if person in live.room.people]

    async def change_name(self, name: str, person: str, typed: object, locked: bool) -> None:
        """By the organiser, or by the operator, whose choice is `locked`."""

        def renamed(tournament: Tournament, who: Entrant) -> Entrant:
            require(locked or not who.locked, "not_allowed", "The operator has given that name.")
            return replace(model.named(tournament, _not_erased(who), typed), locked=locked)

        act = None if locked else Act(self._clock.wall(), "rename", person)
        for live, who in await self._edit(name, person, renamed, act=act):
            await if_it_can(live, person, Renamed(name=who.name, locked=locked))

    async def _add_key(self, name: str, person: str, key: str) -> None:
        def with_key(_: Tournament, who: Entrant) -> Entrant:
            require(len(who.keys) < MAX_KEYS, "limit_reached", "That was tried too often.")
            return replace(_not_erased(who), keys=tuple(dict.fromkeys((*who.keys, key))))

        for live, _ in await self._edit(name, person, with_key):
            await if_it_can(live, person, AddKey(key=key))

    async def give_back(self, name: str, entrant: str) -> str:
        """A new token for someone who lost their phone. The entry leaves their profile, of which
        the organiser must get nothing, and all its other credentials end."""
        token, now, store = credentials.new_token(), self._clock.wall(), self._people.store
        keys = (credentials.token_key(token),)
        _not_erased((await self._ledger.get(name)).entrant(entrant))
        owner = Owner(
            entrant, await store.part(await self._ledger.store.profile_of(name, entrant), now)
        )

        def given(_: Tournament, who: Entrant) -> Entrant:
            return replace(_not_erased(who), keys=keys, request=None)

        for live, _ in await self._edit(
            name, entrant, given, owner, Act(now, "give_back", entrant)
        ):
            await live.submit(entrant, GiveBack(keys=keys))
        return token

    async def adopt(
        self, tournament: Tournament, person: str, asker: Asker, exclusive: bool = False
    ) -> None:
        """This browser's profile owns that person from now on, unless it is someone else here: then
        they are its guest. With `exclusive`, only that profile opens them any more."""
        assert asker.browser is not None
        name, held = tournament.id, await self.held(tournament, Asker(None, asker.browser))
        owned = await self._ledger.store.owned(name, asker.browser)
        if person != ORGANISER and person not in owned and set(held) - {person}:
            return await self._add_key(name, person, asker.browser)
        former = await self._ledger.store.profile_of(name, person)
        if await self._people.claim(former, asker) and not exclusive:
            return None

        def kept(_: Tournament, who: Entrant) -> Entrant:
            return (
                replace(_not_erased(who), keys=(), request=None) if exclusive else _not_erased(who)
            )

        profile = await self._people.visit(asker)
        browsers = await self._people.store.browsers(profile)
        for live, who in await self._edit(name, person, kept, Owner(person, profile)):
            await keep_keys(live, person, (*who.keys, *browsers))
        return None

    async def remove(self, name: str, person: str) -> None:
        """Erase someone from a season. The tables go first, so that a request which fails can be
        made again, and once more after, since a round may have been seated meanwhile."""

        def erased(before: Tournament) -> Tournament:
            after = before.with_entrant(model.erased(before.person(person)))
            return replace(after, title="") if person == ORGANISER else after

        async for edition in self._season(name):
            if person == ORGANISER or person in edition.entrants:
                await self._leave_tables(edition, person)
                after = await self._ledger.change(edition.id, erased, Owner(person, None))
                await self._leave_tables(after, person)
        await self._people.store.compact()

    async def _leave_tables(self, tournament: Tournament, person: str) -> None:
        rooms = tournament.rooms_of(None if person == ORGANISER else person)
        for live in await self._registry.all(rooms):
            who = live.room.people.get(person)
            if person == ORGANISER:
                await live.submit(SERVER, Untitle(id="untitle"))
            elif who and not (who.erased and who.gone):
                await live.submit(person, Vanish())
        self._registry.require_sound(rooms)

    # As a `Holder` of people. Their tables are rooms, which hold their own.

    async def _entries(self, profile: str) -> list[tuple[Tournament, Entrant]]:
        found = [
            (await self._ledger.get(t), who)
            for t, who in await self._ledger.store.of_profile(profile)
        ]
        return [(tournament, tournament.person(who)) for tournament, who in found]

    async def keys(self, profile: str) -> set[str]:
        return {key for _, who in await self._entries(profile) for key in who.keys}

    async def end_keys(self, profile: str, kept: Collection[str]) -> None:
        def ended(_: Tournament, who: Entrant) -> Entrant:
            return replace(who, keys=tuple(key for key in who.keys if key in kept), request=None)

        for tournament, who in await self._entries(profile):
            if who != ended(tournament, who):
                await self._edit(tournament.id, who.id, ended)

    async def rename(self, profile: str, name: str) -> None:
        for tournament, who in await self._entries(profile):
            await self.change_name(tournament.id, who.id, name, locked=True)

    async def export(self, profile: str) -> Json:
        found = [
            {"tournament": tournament.id, "entrant": who.id, "name": who.name}
            | ({"title": tournament.title} if who.id == ORGANISER else {})
            for tournament, who in await self._entries(profile)
        ]
        return {"tournaments": found}

    async def erase(self, profile: str) -> None:
        while entries := await self._ledger.store.of_profile(profile):
            await self.remove(*entries[0])


def _not_erased(who: Entrant) -> Entrant:
    if who.erased:
        raise RefusalError("not_allowed", "That entrant has been erased.")
    return who


def _made_by(tournament: Tournament, request: str | None, now: int) -> Entrant | None:
    made = (e for e in tournament.entrants.values() if e.request and e.request[0] == request)
    return next((entrant for entrant in made if entrant.request and entrant.request[1] > now), None)
