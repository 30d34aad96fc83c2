"""The parts of one server process, started and stopped in order."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Callable

from app import metrics
from app.admin import obeying
from app.admin.tools import Tools
from app.clock import Clock
from app.durations import DAY
from app.jobs.exercises import Exercises
from app.jobs.reviews import Reviews
from app.jobs.workers import Workers
from app.notices import courier
from app.notices.mail import Mailer
from app.notices.push import Pusher
from app.people import service as people
from app.profiles import progress
from app.results import service as results
from app.rooms.live.registry import Registry
from app.rooms.live.scheduler import Retention, Scheduler
from app.rooms.ports import Wakeups
from app.settings import Settings
from app.storage import engines
from app.storage.admin import SqlAdmin
from app.storage.database import Database
from app.storage.mailboxes import SqlMailboxes
from app.storage.outbox import SqlOutbox
from app.storage.people import SqlPeople
from app.storage.progress import SqlProgress
from app.storage.results import SqlResults
from app.storage.store import open_store
from app.storage.tournaments import SqlCodes, SqlTournaments
from app.tasks import Tasks, every
from app.tournaments import audience, rounds
from app.tournaments.service import Tournaments
from app.web.context import Site
from app.web.limits import Limits

log = logging.getLogger(__name__)
LAG_EVERY = 0.25


def wakeups(settings: Settings) -> Wakeups | None:
    if not settings.redis_url:
        return None
    engines.require_driver("redis")
    from app.storage.wakeups import RedisWakeups

    return RedisWakeups(settings.redis_url)


async def _measure(registry: Registry) -> None:
    while True:
        began = time.perf_counter()
        await asyncio.sleep(LAG_EVERY)
        metrics.LAG.observe(max(0, time.perf_counter() - began - LAG_EVERY))
        metrics.ROOMS.set(len(registry.loaded))


@contextlib.asynccontextmanager
async def opened(
    settings: Settings, clock: Clock, new_secret: Callable[[], bytes]
) -> AsyncIterator[Site]:
    """All the parts, with nothing running in the background."""
    database = Database(engines.connect(settings.database_url))
    store, thinkers = open_store(database), Workers(settings.bot_workers, niceness=5)
    registry = Registry(store, wakeups(settings), clock, thinkers, settings.bot_delay, new_secret)
    outbox, reviews = SqlOutbox(database), Reviews(store)
    pusher, mailer = Pusher(settings, outbox), Mailer(settings, SqlMailboxes(database), clock)
    admin, past = SqlAdmin(database), results.Results(SqlResults(database))
    humans = people.People(SqlPeople(database), past, registry)
    tournaments = Tournaments(SqlTournaments(database), registry, humans, past)
    site = Site(
        settings=settings,
        registry=registry,
        reviews=reviews,
        exercises=Exercises(thinkers, reviews),
        progress=progress.Progress(SqlProgress(database), registry, reviews),
        limits=Limits(clock.wall, settings.rate_limits),
        people=humans,
        results=past,
        courier=courier.Courier(outbox, registry, pusher, mailer),
        tournaments=tournaments,
        tools=Tools(admin, registry, humans, tournaments),
        orders=obeying.Orders(admin, registry),
        codes=SqlCodes(database),
    )
    async with contextlib.AsyncExitStack() as stack:
        for resource in (database, thinkers, reviews.workers):
            stack.callback(resource.close)
        for part in (
            pusher,
            site.courier.tasks,
            site.tournaments.rounds.tasks,
            reviews.tasks,
            site.progress.tasks,
            registry.bots.tasks,
        ):
            stack.push_async_callback(part.close)
        yield site


def scheduler_of(site: Site) -> Scheduler:
    settings = site.settings

    async def tidy_profiles(now: int) -> None:
        days = settings.keep_profile_days
        if count := await site.people.tidy(now, now - int(days * DAY) if days else None):
            log.info("Deleted %d unused profiles", count)

    async def tidy_tournaments(now: int) -> None:
        await site.codes.forget_expired(now)
        days, store = settings.keep_days, site.tournaments.ledger.store
        if days and (count := await store.forget_unchanged(now - int(days * DAY))):
            log.info("Deleted %d old tournaments", count)

    retention = Retention(
        settings.keep_unstarted_days, settings.keep_days, settings.keep_profile_days
    )
    return Scheduler(site.registry, retention, [tidy_tournaments, tidy_profiles, site.tools.tidy])


@contextlib.asynccontextmanager
async def running(site: Site) -> AsyncIterator[tuple[Scheduler, Tasks]]:
    """Run the clocks, the outbox and the tidying."""
    scheduler, loops = scheduler_of(site), Tasks()
    async with scheduler.running():
        await site.orders.poll()
        loops.start("orders", every, obeying.PULSE, site.orders.poll)
        loops.start("measure", _measure, site.registry)
        loops.start("merges", every, people.PULSE, site.people.finish_merges)
        loops.start("ratings", every, results.PULSE, site.results.poll)
        loops.start("outbox", every, courier.PULSE, site.courier.drain)
        loops.start("progress", every, progress.PULSE, site.progress.sweep)
        loops.start("rounds", every, rounds.PULSE, site.tournaments.rounds.poll)
        loops.start("followers", every, audience.PULSE, site.tournaments.followers.poll)
        try:
            yield scheduler, loops
        finally:
            await loops.close()
