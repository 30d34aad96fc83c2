"""A profile's past games, and keeping ratings true of them."""

import re

from app.people.holding import Holder
from app.platform.refusal import RefusalError
from app.results.history import ResultStore
from app.results.values import Cursor, History

STEPS_AWAITED = 15
"""Of rating again, by the request that made it necessary. The rest is done in the background."""
_CURSOR = re.compile(r"([0-9]{1,18})\.([a-z0-9]+)\.([0-9]{1,9})\.([a-z]+)")


class Results(Holder):
    def __init__(self, store: ResultStore) -> None:
        self.store = store

    async def history(self, profile: str, after: str | None, limit: int) -> History:
        cursor = None
        if after:
            found = _CURSOR.fullmatch(after)
            if found is None:
                raise RefusalError("bad_request", "`after` is the `next` of an earlier page.")
            cursor = Cursor(int(found[1]), found[2], int(found[3]), found[4])
        games = await self.store.history(profile, cursor, limit + 1)
        if len(games) <= limit:
            return History(games=games)
        last = games[limit - 1]
        following = f"{last.ended}.{last.room}.{last.number}.{last.seat}"
        return History(games=games[:limit], next=following)

    async def catch_up(self) -> None:
        """After a merge or a correction, so that its asker usually sees the new ratings at once."""
        for _ in range(STEPS_AWAITED):
            if not await self.store.rate_again():
                return

    async def merged(self, profile: str) -> None:
        await self.catch_up()

    async def rename(self, profile: str, name: str) -> None:
        await self.store.rename(profile, name)

    async def poll(self) -> None:
        while await self.store.any_stale():
            await self.store.rate_again()
