"""All that can happen to a human. Each is written once, and reaches whatever holds them."""

from collections.abc import Collection

import msgspec

from app.people.holding import Holder
from app.people.sql import PeopleStore
from app.people.values import Account, Asker, Merged, device_id
from app.platform import credentials
from app.platform.clean_text import clean_name
from app.platform.clock import Clock
from app.platform.durations import DAY, MINUTE
from app.platform.refusal import RefusalError, UnavailableError
from engine.game import Json

LINK_LIFE = 10 * MINUTE
MOST_ATTEMPTS = 5000
"""At erasing. Each takes away some results, or all that was added during the last."""


class People:
    def __init__(self, store: PeopleStore, clock: Clock) -> None:
        self.store, self._now = store, clock.wall
        self.holders: list[Holder] = []
        """A feature adds its own. The latest goes first, since it may build on the others."""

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

    async def account(self, profile: str | None, browser: str | None) -> Account:
        account = await self.store.account(profile or "", browser or "")
        for holder in self.holders:
            account = msgspec.structs.replace(account, **await holder.account(profile, browser))
        return account

    async def link(self, profile: str) -> str:
        token = credentials.new_token()
        await self.store.add_link(credentials.token_key(token), profile, self._now() + LINK_LIFE)
        return token

    async def sign_in(self, token: str, asker: Asker, confirming: bool = False) -> bool:
        """By a profile's link, or by a mail that confirms its address. False if it has none yet."""
        key = credentials.token_key(token.strip())
        return await self._settle(await self.store.use_link(key, asker, confirming, self._now()))

    async def claim(self, profile: str | None, asker: Asker) -> bool:
        """A guest, or someone who was given a link, comes to a browser of their own."""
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
        for holder in self.holders:
            await holder.merged(merged.profile)
        return True

    async def finish_merges(self) -> None:
        """Those that a kill has cut short."""
        while await self.store.gather(None, self._now()):
            pass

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

    async def keys(self, profile: str) -> set[str]:
        """All that stands for a human, for the operator to block."""
        found = {profile, *await self.store.browsers(profile)}
        for holder in self.holders:
            found |= await holder.keys(profile)
        return found

    async def rename(self, profile: str, typed: str) -> None:
        name = clean_name(typed)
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
                    await self.store.compact()
                await self.store.compact()  # Or SQLite would write back many steps in one.
            count += len(unused)
        return count
