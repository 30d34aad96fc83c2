"""What can be done with a profile, across all its rooms."""

import contextlib
import hashlib
import re
from collections.abc import Awaitable, Callable

import msgspec

from app.durations import DAY, MINUTE
from app.profiles.ports import Cursor, History, ProfileStore, ResultStore
from app.refusal import RefusalError, UnavailableError, require
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials, journal
from app.rooms.model.chat import Posted
from app.rooms.model.commands.account import DropKey, Erase, Leave
from app.rooms.model.commands.resigning import Resign
from app.rooms.views import messages
from app.rooms.views.wire import named
from engine.game import Json

LINK_LIFE = 10 * MINUTE
_CURSOR = re.compile(r"([0-9]{1,18})\.([a-z0-9]+)\.([0-9]{1,9})\.([a-z]+)")
_CREDENTIALS = ("keys", "key", "id")


def device_id(browser: str) -> str:
    """A public name for a browser, from which its key can't be worked out."""
    return hashlib.sha256(browser.encode()).hexdigest()[:12]


async def erase_person(live: LiveRoom, person: str) -> None:
    """Take someone out of a room for good: their game, their name, their words, their keys."""
    if person not in live.room.people:
        return
    if live.room.status == "playing" and live.room.seat_of(person):
        with contextlib.suppress(RefusalError):  # If it fails, so does `Leave`.
            await live.submit(person, Resign())
    await live.submit(person, Erase())
    if not live.room.people[person].gone:
        await live.submit(person, Leave())


class Profiles:
    def __init__(self, store: ProfileStore, results: ResultStore, registry: Registry) -> None:
        self.store, self.results, self._registry = store, results, registry
        self.erasers: list[Callable[[str], Awaitable[None]]] = []
        """Each erases a profile from one more part of the product."""

    async def of_browser(self, browser: str | None, label: str | None = None) -> str | None:
        """With a `label`, this is a visit, which is noted once a day."""
        found = await self.store.of_browser(browser) if browser else None
        now = self._registry.clock.wall()
        if browser and label is not None and found and now - found[1] > DAY:
            await self.store.visit(browser, label, now)
        return found[0] if found else None

    async def link(self, profile: str) -> str:
        token, expires = credentials.new_token(), self._registry.clock.wall() + LINK_LIFE
        await self.store.add_link(credentials.token_key(token), profile, expires)
        return token

    async def adopt(self, token: str, browser: str, label: str) -> None:
        key, now = credentials.token_key(token.strip()), self._registry.clock.wall()
        adopted = await self.store.adopt(key, browser, label, now)
        require(adopted, "bad_token", "This link has been used, or has expired.")

    async def history(self, profile: str, after: str | None, limit: int) -> History:
        cursor = None
        if after:
            found = _CURSOR.fullmatch(after)
            if found is None:
                raise RefusalError("bad_request", "`after` is the `next` of an earlier page.")
            cursor = Cursor(int(found[1]), found[2], int(found[3]), found[4])
        games = await self.results.history(profile, cursor, limit + 1)
        if len(games) <= limit:
            return History(games=games)
        last = games[limit - 1]
        following = f"{last.ended}.{last.room}.{last.number}.{last.seat}"
        return History(games=games[:limit], next=following)

    async def sign_out(self, profile: str, device: str) -> None:
        browsers = (await self.store.holdings(profile)).browsers
        browser = next((key for key in browsers if device_id(key) == device), None)
        if browser is None:
            raise RefusalError("not_found", "This profile has no such device.")
        await self._drop(browser)
        await self.store.forget_browser(browser)
        await self._drop(browser)  # Until just now, it could get back in through its profile.

    async def _drop(self, browser: str) -> None:
        """Guests stay: that browser is all that they have."""
        opened = await self.store.opened_by(browser)
        for live in await self._registry.all(list(opened)):
            for person in live.room.holding(browser):
                if person.id in opened[live.room.id]:
                    await live.submit(person.id, DropKey(key=browser))

    async def erase(self, profile: str) -> None:
        """The profile goes last, so that a request that fails half way can be made again."""
        for eraser in self.erasers:
            await eraser(profile)
        browsers, people = await self.store.holdings(profile)
        for room, person in people:
            for live in await self._registry.all([room]):
                try:
                    await erase_person(live, person)
                except RefusalError as refusal:
                    if isinstance(refusal, UnavailableError) or not live.room.people[person].erased:
                        raise
        self._registry.require_sound(room for room, _ in people)
        for browser in browsers:
            await self._drop(browser)
        await self.store.delete(profile)

    async def export(self, profile: str) -> Json:
        people = (await self.store.holdings(profile)).people
        rooms = [
            await self.export_person(live, person)
            for room, person in people
            for live in await self._registry.all([room])
            if person in live.room.people
        ]
        rooms += [{"room": r, "damaged": True} for r, _ in people if r in self._registry.damaged]
        return {**await self.store.export(profile), "rooms": rooms}

    async def export_person(self, live: LiveRoom, person: str) -> Json:
        """What someone did and wrote in a room. An entry's draws would tell others' cards."""
        commands, said = [], []
        for body in await self.store.own_entries(live.room.id, person):
            entry = journal.load_entry(body)
            fields = msgspec.to_builtins(entry.command)
            commands.append(
                {"at": entry.at} | {k: fields[k] for k in fields if k not in _CREDENTIALS}
            )
            if entry.message:
                said.append(messages.message(live.room, Posted(entry.seq, entry.at, entry.message)))
        who = named(live.room.people[person]).plain()
        return {"room": live.room.id, **who, "messages": said, "commands": commands}
