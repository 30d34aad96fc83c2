"""Putting the server together."""

import asyncio
import contextlib
import gc
import logging
import sys
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import FastAPI

from app import garbage, metrics
from app.clock import Clock
from app.jobs.reviews import Reviews
from app.jobs.workers import Workers
from app.rooms.live.registry import Registry, random_secret
from app.rooms.live.scheduler import Retention, Scheduler
from app.rooms.ports import Wakeups
from app.settings import Settings, SetupError, from_environment
from app.storage import engines
from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.store import open_store
from app.tasks import Tasks
from app.web import api, pages, problems, socket
from app.web.advice import Advice
from app.web.bodies import MAX_BYTES
from app.web.context import Site
from app.web.limits import Limits
from app.web.security import Security
from app.web.transport import SocketProtocol

log = logging.getLogger(__name__)
LAG_EVERY = 0.25


def server_options(settings: Settings) -> dict[str, Any]:
    """How uvicorn must run the app."""
    return {
        "ws": SocketProtocol,
        "ws_max_size": MAX_BYTES,
        "ws_per_message_deflate": False,
        "ws_ping_interval": 20,
        "ws_ping_timeout": 20,
        "proxy_headers": bool(settings.trusted_proxies),
        "forwarded_allow_ips": settings.trusted_proxies,
        "timeout_graceful_shutdown": 8,
        "access_log": False,
        "server_header": False,
        "log_level": "warning",
        "lifespan": "on",
    }


def prepare(settings: Settings, workers: int = 1) -> None:
    """Refuse a set-up that can't work, and migrate the database. Raises `SetupError`."""
    if engines.sqlite_file(settings.database_url) and (workers > 1 or settings.redis_url):
        raise SetupError(
            "SQLite serves one process. For --workers or TABLEE_REDIS_URL, set "
            "TABLEE_DATABASE_URL to a PostgreSQL database; `tablee copy` moves your rooms there."
        )
    _wakeups(settings)
    engine = engines.connect(settings.database_url)
    try:
        migrate(engine)
    finally:
        engine.dispose()


def _wakeups(settings: Settings) -> Wakeups | None:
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


def create_app(
    settings: Settings | None = None,
    clock: Clock | None = None,
    new_secret: Callable[[], bytes] = random_secret,
    sole: bool = False,
) -> FastAPI:
    """The app, on a database that `prepare` has migrated. `sole` is for `sole_app`."""
    settings, clock = settings or from_environment(), clock or Clock()

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        database = Database(engines.connect(settings.database_url))
        store, thinkers = open_store(database), Workers(settings.bot_workers, niceness=10)
        registry = Registry(
            store, _wakeups(settings), clock, thinkers, settings.bot_delay, new_secret
        )
        reviews, tasks = Reviews(store), Tasks()
        scheduler = Scheduler(registry, Retention(settings.keep_unstarted_days, settings.keep_days))
        app.state.site = Site(settings, registry, reviews, Limits(clock.wall, settings.rate_limits))
        app.state.scheduler = scheduler
        async with contextlib.AsyncExitStack() as stack:
            for resource in (database, thinkers, reviews.workers):
                stack.callback(resource.close)
            await stack.enter_async_context(scheduler.running())
            stack.push_async_callback(reviews.tasks.close)
            stack.push_async_callback(tasks.close)
            tasks.start("measure", _measure, registry)
            if sole:
                tasks.start("collect", garbage.collect)
            log.info("Serving from %s", database.engine.dialect.name)
            yield
        log.info("Stopped")

    # FastAPI's own documentation pages would load scripts from a CDN.
    app = FastAPI(title="Tablée", version="1", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.settings, app.state.advice = settings, Advice()
    for router in (socket.router, *api.ROUTERS):
        app.include_router(router)
    pages.install(app)
    problems.install(app)
    app.add_middleware(Security)
    return app


def sole_app() -> FastAPI:
    """The app, in a process that does nothing else and so can be tuned for it."""
    app = create_app(sole=True)
    # The writer's thread needs the GIL several times in each commit, and would wait 5 ms for it.
    sys.setswitchinterval(0.001)
    # A full collection walks every socket's objects, and play leaves almost no cycles.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)
    return app
