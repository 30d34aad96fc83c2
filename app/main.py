"""Putting the server together."""

import contextlib
import gc
import logging
import sys
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import FastAPI

from app import assembly, garbage
from app.clock import Clock
from app.rooms.live.registry import random_secret
from app.settings import Settings, SetupError, from_environment
from app.storage import admin, engines
from app.storage.migrate import migrate
from app.web import api, openapi, pages, problems, socket
from app.web.advice import Advice
from app.web.bodies import MAX_BYTES
from app.web.doorway import BoundedHttp
from app.web.redirects import LooseAddresses
from app.web.security import Security
from app.web.transport import SocketProtocol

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
    assembly.wakeups(settings)
    engine = engines.connect(settings.database_url)
    try:
        migrate(engine)
        if port is not None:
            with engine.begin() as db:
                admin.note_port(db, port)
    finally:
        engine.dispose()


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
        async with (
            assembly.opened(settings, clock, new_secret) as site,
            assembly.running(site) as (scheduler, loops),
        ):
            app.state.site, app.state.scheduler = site, scheduler
            if sole:
                loops.start("collect", garbage.collect, site.registry.sockets)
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
    app.state.settings, app.state.advice = settings, Advice()
    for router in (socket.router, *api.ROUTERS):
        app.include_router(router)
    pages.install(app)
    problems.install(app, pages.not_found)
    openapi.install(app)
    app.add_middleware(LooseAddresses)
    app.add_middleware(Security)
    return app


def sole_app() -> FastAPI:
    """The app, in a process that does nothing else and so can be tuned for it."""
    app = create_app(sole=True)
    # The writer's thread needs the GIL several times in each commit, and would wait 5 ms for it.
    sys.setswitchinterval(0.001)
    # Whole collections are left to `garbage`.
    gc.freeze()
    gc.set_threshold(20_000, 10, 2**30)
    return app
