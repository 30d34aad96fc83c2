"""What rooms hold about a human: their people, each with a name, words and credentials."""

from collections.abc import AsyncIterator, Collection

import msgspec

from app.people.ports import PeopleStore
from app.refusal import RefusalError, UnavailableError
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import chat, journal
from app.rooms.model.commands.account import Leave
from app.rooms.model.commands.base import SERVER, Command
from app.rooms.model.commands.identity import DropKey, KeepKeys, Renamed, Vanish
from app.rooms.model.room import Person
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


class RoomPeople:
    def __init__(self, store: PeopleStore, registry: Registry) -> None:
        self._store, self._registry = store, registry

    async def _found(self, people: list[tuple[str, str]]) -> AsyncIterator[tuple[LiveRoom, Person]]:
        for room, person in people:
            for live in await self._registry.all([room]):
                if person in live.room.people:
                    yield live, live.room.people[person]

    async def linked(self, profile: str) -> list[tuple[LiveRoom, str, str]]:
        """Those whom a browser has opened by a private link, and who are not its guests."""
        return [
            (live, first.id, browser)
            for room, browser in await self._store.visited(profile)
            for live in await self._registry.all([room])
            for first in live.room.holding(browser)[:1]
            if not first.guest
        ]

    async def keep_the_seats(self, profile: str) -> None:
        """After a merge: someone who watched their own game from a new phone is its player."""
        found = [each async for each in self._found(await self._store.twice_in(profile))]
        seated = {live for live, person in found if live.room.seat_of(person.id)}
        for live, person in found:
            if live in seated and person.watcher and not person.gone:
                await if_it_can(live, person.id, Leave())

    async def keys(self, profile: str) -> set[str]:
        people = self._found(await self._store.people(profile))
        return {key async for _, person in people for key in person.keys}

    async def end_keys(self, profile: str, kept: Collection[str]) -> None:
        """A browser's guests stay: it is all that they have."""
        async for live, person in self._found(await self._store.people(profile)):
            await keep_keys(live, person.id, kept)
        for live, linked, browser in await self.linked(profile):
            if browser not in kept:
                await live.submit(linked, DropKey(key=browser))

    async def rename(self, profile: str, name: str) -> None:
        async for live, person in self._found(await self._store.people(profile)):
            await if_it_can(live, person.id, Renamed(name=name, locked=True))

    async def erase(self, profile: str) -> None:
        for live, linked, _ in await self.linked(profile):
            await live.submit(linked, Vanish())
        people = await self._store.people(profile)
        for room, person in people:
            for live in await self._registry.all([room]):
                if person in live.room.people:
                    await live.submit(person, Vanish())
                else:  # A spectator who was displaced.
                    await self._store.release(room, person)
        self._registry.require_sound(room for room, _ in people)

    async def export(self, profile: str) -> Json:
        people = await self._store.people(profile)
        people += [(live.room.id, linked) for live, linked, _ in await self.linked(profile)]
        rooms = [await self.export_person(live, who.id) async for live, who in self._found(people)]
        rooms += [{"room": r, "damaged": True} for r, _ in people if r in self._registry.damaged]
        return {"rooms": rooms}

    async def export_person(self, live: LiveRoom, person: str) -> Json:
        """What someone did and wrote in a room. An entry's draws would tell others' cards."""
        room, commands, said = live.room, [], []
        for body in await self._store.own_entries(room.id, person):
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
