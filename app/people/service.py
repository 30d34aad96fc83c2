"""All that can happen to a human. Each is written once, and reaches whatever holds them."""

import hashlib
from collections.abc import Collection

from app.durations import DAY, MINUTE
from app.people.ports import Account, Asker, Holder, Merged, PeopleStore
from app.people.rooms import RoomPeople
from app.refusal import RefusalError, UnavailableError
from app.results.service import Results
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials
from app.rooms.model.commands.account import AddKey, Revoke
from app.rooms.model.text import clean_name
from app.rooms.ports import Arrival
from engine.game import Json

LINK_LIFE = 10 * MINUTE
PULSE = 60
"""Seconds between two looks for merges that a kill has cut short."""
MOST_ATTEMPTS = 5000
"""At erasing. Each takes away some results, or all that was added during the last."""


def device_id(browser: str) -> str:
    """A public name for a browser, from which its key can't be worked out."""
    return hashlib.sha256(browser.encode()).hexdigest()[:12]


class People:
    def __init__(self, store: PeopleStore, results: Results, registry: Registry) -> None:
        self.store, self.rooms = store, RoomPeople(store, registry)
        self.holders: list[Holder] = [self.rooms]
        """A feature adds its own. The latest goes first, since it may build on the others."""
        self._results, self._registry, self._now = results, registry, registry.clock.wall

    async def of_browser(self, browser: str | None, label: str | None = None) -> str | None:
        """With a `label`, this is a visit, which is noted once a day."""
        found = await self.store.of_browser(browser) if browser else None
        if browser and label is not None and found and self._now() - found[1] > DAY:
            await self.store.visit(browser, label, self._now())
        return found[0] if found else None

    async def visit(self, asker: Asker) -> str:
        """The browser's profile, which is made if need be."""
        assert asker.browser is not None
        return await self.store.visit(asker.browser, asker.label, self._now())

    async def account(self, profile: str, browser: str) -> Account:
        account = await self.store.account(profile, browser)
        account.linked = len(await self.rooms.linked(profile))
        return account

    async def link(self, profile: str) -> str:
        token = credentials.new_token()
        await self.store.add_link(credentials.token_key(token), profile, self._now() + LINK_LIFE)
        return token

    async def sign_in(self, token: str, asker: Asker, confirming: bool = False) -> bool:
        """By a profile's link, or by a mail that confirms its address. False if it has none yet."""
        key = credentials.token_key(token.strip())
        return await self._settle(await self.store.use_link(key, asker, confirming, self._now()))

    async def claim(self, place: str, person: str, asker: Asker) -> bool:
        """A guest, or someone who was given a link, comes to a browser of their own."""
        profile = await self.store.of_person(place, person)
        if profile is None:
            return False
        return await self._settle(await self.store.claim(profile, asker, self._now()))

    async def _settle(self, merged: Merged) -> bool:
        if merged.profile is None:
            return False
        while await self.store.gather(merged.profile, self._now()):
            pass
        if merged.signed_out:
            await self._end_keys(merged.profile, await self.store.browsers(merged.profile))
        await self.rooms.keep_the_seats(merged.profile)
        await self._results.catch_up()
        return True

    async def finish_merges(self) -> None:
        while await self.store.gather(None, self._now()):
            pass

    async def open_link(self, live: LiveRoom, person: str, key: str, asker: Asker) -> None:
        """Let a browser stand for the person of a private link, which opens nothing else."""
        assert asker.browser is not None
        room = live.room
        owned = await self._registry.store.directory.owned(room.id, asker.browser)
        here = room.holding(asker.browser) or room.present(owned)
        command = AddKey(id=credentials.new_id(), key=asker.browser)
        await live.submit(person, command, key, arrival=Arrival(asker.browser, asker.label))
        if not here:
            await self.claim(room.id, person, asker)

    async def sign_out(self, profile: str, device: str) -> None:
        browsers = await self.store.browsers(profile)
        if device not in map(device_id, browsers):
            raise RefusalError("not_found", "This profile has no such device.")
        await self.keep_only(profile, [key for key in browsers if device_id(key) != device])

    async def keep_only(self, profile: str, kept: Collection[str]) -> None:
        """Sign out its other browsers. Tokens and links end too: a lost device may have them."""
        lost = [key for key in await self.store.browsers(profile) if key not in kept]
        # Twice: a request that fails can then be made again, and until its row has gone a browser
        # can get back in through its profile.
        await self._end_keys(profile, kept)
        await self.store.forget_browsers(profile, lost)
        await self._end_keys(profile, kept)

    async def _end_keys(self, profile: str, kept: Collection[str]) -> None:
        for holder in reversed(self.holders):
            await holder.end_keys(profile, kept)

    async def revoke(self, live: LiveRoom, person: str, key: str, command: Revoke) -> None:
        """From a room. A profile's own browser signs out the others. Any other credential speaks
        for that person alone, who leaves the profile and stays with it."""
        room, logs = live.room.id, self._registry.store.logs
        if command.id and await logs.has(room, person, command.id):
            return
        profile = await self.store.of_person(room, person)
        if profile and key in live.room.people[person].keys:
            browsers = await self.store.browsers(profile)
            if key in browsers:
                await self.keep_only(profile, [key])
            elif browsers and not live.room.people[person].guest:
                await self.store.move(room, person, await self.store.part(profile, self._now()))
                if await self.store.of_browser(key) and live.room.holding(key)[0].id == person:
                    await self.claim(room, person, Asker(None, key))
        await live.submit(person, command, key)

    async def keys(self, profile: str) -> set[str]:
        """All that stands for a human, for the operator to block."""
        found = {profile, *await self.store.browsers(profile)}
        for holder in self.holders:
            found |= await holder.keys(profile)
        return found

    async def rename(self, profile: str, typed: str) -> None:
        name = clean_name(typed)
        await self.store.rename(profile, name)
        for holder in reversed(self.holders):
            await holder.rename(profile, name)

    async def export(self, profile: str) -> Json:
        found: Json = await self.store.export(profile)
        for holder in self.holders:
            found |= await holder.export(profile)
        return found

    async def erase(self, profile: str) -> None:
        """The profile goes last, and only once nothing hangs from it. So erasing wins every race,
        and a request that fails half way can be made again."""
        for _ in range(MOST_ATTEMPTS):
            for holder in reversed(self.holders):
                await holder.erase(profile)
            if await self.store.delete(profile):
                return await self.store.compact()
        raise UnavailableError("This profile is too busy to be erased. Try again.")

    async def tidy(self, now: int, seen_before: int | None) -> int:
        """Delete the profiles that are empty, out of reach or long unseen. Gives how many."""
        await self.store.forget_expired(now)
        count = 0
        after: str | None = ""
        while after is not None:
            unused, after = await self.store.unused(now, seen_before, after)
            for profile in unused:
                while not await self.store.tidy(profile, now, seen_before):
                    pass
            count += len(unused)
        return count
