"""How well a person chooses, game after game. It is worked out from the analyses."""

import logging
import secrets
from collections import Counter

from app.learning.progress_sql import ProgressStore
from app.learning.values import Improvement, Review
from app.platform.durations import DAY, HOUR
from app.platform.refusal import RefusalError
from app.platform.tasks import Tasks
from app.platform.workers.fair_queue import SERVER
from app.replays.reviews import AnalysisFailedError, Reviews
from app.rooms.live.registry import Registry
from app.rooms.live.room import DamagedError
from engine.game import Json
from engine.teaching.analysis import NEGLIGIBLE

log = logging.getLogger(__name__)
PULSE = 300
"""Seconds between two looks for games that nobody has opened."""
LEFT_ALONE = HOUR
"""How long after its end such a game is analysed."""
PUT_OFF = DAY
"""How long a game that could not be reviewed waits for its next try, unless the server restarts."""
BATCH = 10
MAX_VISITORS = 8
"""Askers who are having a profile's games analysed. Each has one profile at a time."""


def review_of(choices: list[Json]) -> Review:
    kinds = Counter(choice["kind"] for choice in choices if "kind" in choice)
    return Review(len(choices), sum(choice["cost"] < NEGLIGIBLE for choice in choices), dict(kinds))


class Progress:
    def __init__(self, store: ProgressStore, registry: Registry, reviews: Reviews) -> None:
        self.tasks = Tasks()
        self._store, self._registry, self._reviews = store, registry, reviews
        self._put_off: dict[tuple[str, int], int] = {}

    async def of(self, profile: str, asker: str = SERVER) -> Improvement:
        """What is known so far. The latest games that are missing are analysed meanwhile."""
        waiting = await self._waiting(profile, self._registry.clock.wall(), BATCH)
        if waiting and len(self.tasks) < MAX_VISITORS:
            self.tasks.start(asker, self._review_all, waiting, asker)
        return Improvement(games=await self._store.accuracy(profile), pending=len(waiting))

    async def sweep(self) -> None:
        """Review the games that nobody has asked about, one at a time, while their rooms last."""
        ended_by = self._registry.clock.wall() - LEFT_ALONE
        while waiting := await self._waiting(None, ended_by, 5 * BATCH):
            await self._review(*secrets.choice(waiting))  # So that two processes seldom meet.

    async def _waiting(
        self, profile: str | None, ended_by: int, most: int
    ) -> list[tuple[str, int]]:
        now = self._registry.clock.wall()
        self._put_off = {game: until for game, until in self._put_off.items() if until > now}
        games = await self._store.unreviewed(profile, ended_by, most + len(self._put_off))
        return [game for game in games if game not in self._put_off][:most]

    async def _review_all(self, games: list[tuple[str, int]], asker: str) -> None:
        for game in games:
            await self._review(*game, asker)

    async def _review(self, room: str, number: int, asker: str = SERVER) -> None:
        """A game whose room is gone counts for no choice. A damaged one may yet be mended."""
        reviews = {}
        try:
            rooms = await self._registry.all([room])
            self._registry.require_sound([room])
            for live in rooms:
                own = await self._reviews.own_choices(live.room, number, asker)
                reviews = {seat: review_of(choices) for seat, choices in own.items()}
        except (DamagedError, AnalysisFailedError):
            pass  # The log has been told.
        except RefusalError:
            raise
        except Exception:
            log.exception("A game could not be reviewed")
        else:
            await self._store.keep(room, number, reviews)
            return
        self._put_off[room, number] = self._registry.clock.wall() + PUT_OFF
