"""How well a person chooses, game after game. It is worked out from the analyses."""

import logging
import secrets
from collections import Counter

from app.durations import HOUR
from app.jobs.reviews import Reviews
from app.profiles.ports import Improvement, ProgressStore, Review
from app.refusal import RefusalError
from app.rooms.live.registry import Registry
from app.tasks import Tasks
from engine.analysis import NEGLIGIBLE
from engine.game import Json

log = logging.getLogger(__name__)
PULSE = 300
"""Seconds between two looks for games that nobody has opened."""
LEFT_ALONE = HOUR
"""How long after its end such a game is analysed."""
BATCH = 10
MAX_VISITORS = 8
"""Profiles whose games are being analysed because they have asked."""


def review_of(choices: list[Json]) -> Review:
    kinds = Counter(choice["kind"] for choice in choices if "kind" in choice)
    return Review(len(choices), sum(choice["cost"] < NEGLIGIBLE for choice in choices), dict(kinds))


class Progress:
    def __init__(self, store: ProgressStore, registry: Registry, reviews: Reviews) -> None:
        self.tasks = Tasks()
        self._store, self._registry, self._reviews = store, registry, reviews

    async def of(self, profile: str) -> Improvement:
        """What is known so far. The latest games that are missing are analysed meanwhile."""
        waiting = await self._store.unreviewed(profile, self._registry.clock.wall(), BATCH)
        if waiting and len(self.tasks) < MAX_VISITORS:
            self.tasks.start(profile, self._review_all, waiting)
        return Improvement(games=await self._store.accuracy(profile), pending=len(waiting))

    async def sweep(self) -> None:
        """Review the games that nobody has asked about, one at a time, while their rooms last."""
        ended_by = self._registry.clock.wall() - LEFT_ALONE
        while waiting := await self._store.unreviewed(None, ended_by, 5 * BATCH):
            await self._review(*secrets.choice(waiting))  # So that two processes seldom meet.

    async def _review_all(self, games: list[tuple[str, int]]) -> None:
        for game in games:
            await self._review(*game)

    async def _review(self, room: str, number: int) -> None:
        """A game that can't be analysed counts for no choice, and is not tried again."""
        reviews = {}
        try:
            for live in await self._registry.all([room]):
                own = await self._reviews.own_choices(live.room, number)
                reviews = {seat: review_of(choices) for seat, choices in own.items()}
        except RefusalError:
            raise
        except Exception:
            log.exception("A game could not be reviewed")
        await self._store.keep(room, number, reviews)
