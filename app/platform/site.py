"""What every feature and every route can reach, and how a feature installs itself."""

import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter, Request
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from app.platform import metrics
from app.platform.clock import Clock
from app.platform.db import engines
from app.platform.db.database import Database
from app.platform.http.limits import Limits, address_of
from app.platform.settings import Settings
from app.platform.tasks import Tasks, every
from app.platform.workers.pool import Workers

_HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


def takes_gzip(connection: HTTPConnection) -> bool:
    return bool(_GZIP.search(connection.headers.get("accept-encoding", "")))


def host_of(connection: HTTPConnection) -> str:
    """The `Host` header, if it is a plain host and port. It goes into links and other headers."""
    host = connection.headers.get("host", "").lower()
    return host if len(host) < 270 and _HOST.fullmatch(host) else "localhost"


def is_secure(connection: HTTPConnection) -> bool:
    """The browser is on HTTPS, as a trusted proxy or the public address says."""
    public = connection.app.state.settings.public_url
    return connection.scope["scheme"] in ("https", "wss") or (
        public == f"https://{host_of(connection)}"
    )


T = TypeVar("T")


class Feature(NamedTuple):
    """Each `app/NAME/feature.py` has one, and `app/features.py` lists them."""

    set_up: Callable[["Site"], None]
    routes: Sequence[APIRouter]
    pages: Sequence[APIRouter] = ()
    """OpenAPI leaves these out."""
    backfill: Callable[[Connection], None] | None = None
    """Runs after the migrations, in their transaction."""


class Site:
    """One process's parts. `site[Kind]` is the one that a feature has added."""

    def __init__(self, settings: Settings, clock: Clock, new_secret: Callable[[], bytes]) -> None:
        self.settings, self.clock, self.new_secret = settings, clock, new_secret
        self.database = Database(engines.connect(settings.database_url))
        self.workers = Workers(settings.bot_workers, niceness=5)
        self.limits = Limits(clock.wall, settings.rate_limits)
        self.hourly: list[Callable[[int], Awaitable[object]]] = []
        """Tidying, which is given the time."""
        self.guards: list[Callable[[HTTPConnection], None]] = []
        """Each may refuse a request that would change something."""
        self.while_running: list[Callable[[], contextlib.AbstractAsyncContextManager[None]]] = []
        self.closing = contextlib.AsyncExitStack()
        self.closing.callback(self.database.close)
        self.closing.callback(self.workers.close)
        self._parts: dict[type, Any] = {}
        self._jobs: list[tuple[float, Callable[[], Awaitable[object]]]] = []

    def add(self, part: T) -> T:
        self._parts[type(part)] = part
        return part

    def __getitem__(self, kind: type[T]) -> T:
        part: T = self._parts[kind]
        return part

    def every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        self._jobs.append((seconds, job))

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[Tasks]:
        """Run all that the features do with nobody asking."""
        async with contextlib.AsyncExitStack() as stack:
            for context in self.while_running:
                await stack.enter_async_context(context())
            loops = Tasks()
            stack.push_async_callback(loops.close)
            loops.start("lag", metrics.measure_lag)
            for seconds, job in self._jobs:
                loops.start(job, every, seconds, job)
            yield loops

    def base_url(self, connection: HTTPConnection) -> str:
        scheme = "https" if is_secure(connection) else "http"
        return self.settings.public_url or f"{scheme}://{host_of(connection)}"


def site(connection: HTTPConnection) -> Site:
    found: Site = connection.app.state.site
    return found


def count(request: Request) -> None:
    """Count a request toward its address's rate."""
    site(request).limits.requests.spend(address_of(request))
