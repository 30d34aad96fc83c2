"""Putting the server together."""

import contextlib
import gc
import logging
import sys
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import FastAPI

from app.admin import sql
from app.features import FEATURES
from app.migrate import migrate
from app.platform import gc_tuning
from app.platform.clock import Clock
from app.platform.db import engines
from app.platform.http import openapi, problems
from app.platform.http.bodies import MAX_BYTES
from app.platform.http.head_limits import BoundedHttp
from app.platform.http.redirects import LooseAddresses
from app.platform.http.security import Security
from app.platform.http.set_up_warnings import Warnings
from app.platform.http.transport import SocketProtocol
from app.platform.pages import error_pages, files
from app.platform.pages.assets import assets
from app.platform.settings import Settings, SetupError, from_environment
from app.platform.site import Site
from app.rooms.feature import wakeups
from app.rooms.live.registry import Registry, random_secret

log = logging.getLogger(__name__)


def server_options(settings: Settings) -> dict[str, Any]:
    """How uvicorn must run the app."""
    return {
        "http": BoundedHttp,
        "timeout_keep_alive": 130,  # Longer than Caddy's, or it would reuse one that is closing.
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


def prepare(settings: Settings, workers: int = 1, port: int | None = None) -> None:
    """Refuse a set-up that can't work, and migrate the database. Raises `SetupError`."""
    if engines.sqlite_file(settings.database_url) and (workers > 1 or settings.redis_url):
        raise SetupError(
            "SQLite serves one process. For --workers or TABLEE_REDIS_URL, set "
            "TABLEE_DATABASE_URL to a PostgreSQL database; `tablee copy` moves your rooms there."
        )
    wakeups(settings)
    engine = engines.connect(settings.database_url)
    try:
        migrate(engine)
        if port is not None:
            with engine.begin() as db:
                sql.note_port(db, port)
    finally:
        engine.dispose()


@contextlib.asynccontextmanager
async def opened(
    settings: Settings, clock: Clock, new_secret: Callable[[], bytes] = random_secret
) -> AsyncIterator[Site]:
    """All the parts, with nothing running in the background."""
    site = Site(settings, clock, new_secret)
    async with site.closing:
        for feature in FEATURES:
            feature.set_up(site)
        yield site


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
        async with opened(settings, clock, new_secret) as site, site.running() as loops:
            app.state.site = site
            if sole:
                loops.start("collect", gc_tuning.collect, site[Registry].sockets)
            log.info("Serving from %s", engines.parse(settings.database_url).get_backend_name())
            yield
        log.info("Stopped")

    # FastAPI's own documentation pages would load scripts from a CDN.
    app = FastAPI(
        title="Tablée",
        version="1",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.settings, app.state.warnings = settings, Warnings()
    routes = [router for feature in FEATURES for router in feature.routes]
    for router in routes:
        app.include_router(router)
    for router in (files.router, *(router for feature in FEATURES for router in feature.pages)):
        app.include_router(router, include_in_schema=False)
    assets()  # Read and compress now, so that no visitor waits for it.
    problems.install(app, error_pages.not_found)
    openapi.install(app, routes)
    app.add_middleware(LooseAddresses)
    app.add_middleware(Security)
    return app


def tune_process() -> None:
    # The writer's thread needs the GIL several times in each commit, and would wait 5 ms for it.
    sys.setswitchinterval(0.001)
    # Whole collections are left to `gc_tuning`.
    gc.freeze()
    gc.set_threshold(20_000, 10, 2**30)


def sole_app() -> FastAPI:
    """The app, in a process that does nothing else and so can be tuned for it."""
    app = create_app(sole=True)
    tune_process()
    return app
