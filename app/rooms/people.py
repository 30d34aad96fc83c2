"""What rooms hold about a human: their people, each with a name, words and credentials."""

from collections.abc import AsyncIterator, Collection

import msgspec

from app.people.holding import Holder
from app.people.service import People
from app.people.values import Asker
from app.platform import credentials
from app.platform.refusal import RefusalError, UnavailableError
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import chat, journal
from app.rooms.model.commands.account import AddKey, Leave, Revoke
from app.rooms.model.commands.base import SERVER, Command
from app.rooms.model.commands.identity import DropKey, KeepKeys, Renamed, Vanish
from app.rooms.model.room import Person
from app.rooms.rows import Arrival
from app.rooms.views import messages
from app.rooms.views.wire import named
from engine.game import Json

_CREDENTIALS = ("keys", "key", "id")


async def if_it_can(live: LiveRoom, person: str | None, command: Command) -> None:
    """A refusal means that there is nothing to do in that room."""
    try:
        if person is None or person in live.room.people:
            await live.submit(person or SERVER, command)
    except RefusalError as refusal:
        if isinstance(refusal, UnavailableError):
            raise


async def keep_keys(live: LiveRoom, person: str, kept: Collection[str]) -> None:
    await live.catch_up()  # A key may be on its way in.
    if person in live.room.people and not live.room.people[person].keys.keys() <= set(kept):
        await live.submit(person, KeepKeys(keys=tuple(kept)))


class RoomPeople(Holder):
    def __init__(self, people: People, registry: Registry) -> None:
        self._people, self._registry, self._members = people, registry, registry.store.members
        self.profile_of = self._members.profile_of

    async def _found(self, people: list[tuple[str, str]]) -> AsyncIterator[tuple[LiveRoom, Person]]:
        for room, person in people:
            for live in await self._registry.all([room]):
                if person in live.room.people:
                    yield live, live.room.people[person]

    async def linked(self, profile: str) -> list[tuple[LiveRoom, str, str]]:
        """Those whom a browser has opened by a private link, and who are not its guests."""
        return [
            (live, first.id, browser)
            for room, browser in await self._members.visited(profile)
            for live in await self._registry.all([room])
            for first in live.room.holding(browser)[:1]
            if not first.guest
        ]

    async def open_link(self, live: LiveRoom, person: str, key: str, asker: Asker) -> None:
        """Let a browser stand for the person of a private link, which opens nothing else."""
        assert asker.browser is not None
        room = live.room
        owned = await self._registry.store.directory.owned(room.id, asker.browser)
        here = room.holding(asker.browser) or room.present(owned)
        command = AddKey(id=credentials.new_id(), key=asker.browser)
        await live.submit(person, command, key, arrival=Arrival(asker.browser, asker.label))
        if not here:
            await self._people.claim(await self.profile_of(room.id, person), asker)

    async def revoke(self, live: LiveRoom, person: str, key: str, command: Revoke) -> None:
        """From a room. A profile's own browser signs out the others. Any other credential speaks
        for that person alone, who leaves the profile and stays with it."""
        room, logs = live.room.id, self._registry.store.logs
        if command.id and await logs.has(room, person, command.id):
            return
        profile = await self.profile_of(room, person)
        if profile and key in live.room.people[person].keys:
            browsers = await self._people.store.browsers(profile)
            if key in browsers:
                await self._people.keep_only(profile, [key])
            elif browsers and not live.room.people[person].guest:
                await self._members.move(
                    room,
                    person,
                    await self._people.store.part(profile, self._registry.clock.wall()),
                )
                if (
                    await self._people.store.of_browser(key)
                    and live.room.holding(key)[0].id == person
                ):
                    await self._people.claim(await self.profile_of(room, person), Asker(None, key))
        await live.submit(person, command, key)

    async def account(self, profile: str | None, browser: str | None) -> Json:
        return {"linked": len(await self.linked(profile))} if profile else {}

    async def merged(self, profile: str) -> None:
        """Someone who watched their own game from a new phone is its player."""
        found = [each async for each in self._found(await self._members.twice_in(profile))]
        seated = {live for live, person in found if live.room.seat_of(person.id)}
        for live, person in found:
            if live in seated and person.watcher and not person.gone:
                await if_it_can(live, person.id, Leave())

    async def keys(self, profile: str) -> set[str]:
        people = self._found(await self._members.people(profile))
        return {key async for _, person in people for key in person.keys}

    async def end_keys(self, profile: str, kept: Collection[str]) -> None:
        """A browser's guests stay: it is all that they have."""
        async for live, person in self._found(await self._members.people(profile)):
            await keep_keys(live, person.id, kept)
        for live, linked, browser in await self.linked(profile):
            if browser not in kept:
                await live.submit(linked, DropKey(key=browser))

    async def rename(self, profile: str, name: str) -> None:
        async for live, person in self._found(await self._members.people(profile)):
            await if_it_can(live, person.id, Renamed(name=name, locked=True))

    async def erase(self, profile: str) -> None:
        for live, linked, _ in await self.linked(profile):
            await live.submit(linked, Vanish())
        people = await self._members.people(profile)
        for room, person in people:
            for live in await self._registry.all([room]):
                if person in live.room.people:
                    await live.submit(person, Vanish())
                else:  # A spectator who was displaced.
                    await self._members.release(room, person)
        self._registry.require_sound(room for room, _ in people)

    async def export(self, profile: str) -> Json:
        people = await self._members.people(profile)
        people += [(live.room.id, linked) for live, linked, _ in await self.linked(profile)]
        rooms = [await self.export_person(live, who.id) async for live, who in self._found(people)]
        rooms += [{"room": r, "damaged": True} for r, _ in people if r in self._registry.damaged]
        return {"rooms": rooms}

    async def export_person(self, live: LiveRoom, person: str) -> Json:
        """What someone did and wrote in a room. An entry's draws would tell others' cards."""
        room, commands, said = live.room, [], []
        for body in await self._members.own_entries(room.id, person):
            entry = journal.load_entry(body)
            posted = entry.message and chat.Posted(entry.seq, entry.at, entry.message)
            if posted and chat.withheld(room, posted, person):
                continue
            fields = msgspec.to_builtins(entry.command)
            commands.append(
                {"at": entry.at} | {k: fields[k] for k in fields if k not in _CREDENTIALS}
            )
            if posted:
                said.append(messages.message(room, posted))
        who = named(room.people[person]).plain()
        return {"room": room.id, **who, "messages": said, "commands": commands}
