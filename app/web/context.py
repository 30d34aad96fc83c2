"""What every route can reach."""

import re
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from app.admin.obeying import Orders
from app.admin.tools import Tools
from app.jobs.exercises import Exercises
from app.jobs.reviews import Reviews
from app.notices.courier import Courier
from app.people.service import People
from app.profiles.progress import Progress
from app.results.service import Results
from app.rooms.live.registry import Registry
from app.settings import Settings
from app.tournaments.ports import Codes
from app.tournaments.service import Tournaments
from app.web.limits import Limits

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


@dataclass(frozen=True)
class Site:
    settings: Settings
    registry: Registry
    reviews: Reviews
    exercises: Exercises
    progress: Progress
    limits: Limits
    people: People
    results: Results
    courier: Courier
    tournaments: Tournaments
    codes: Codes
    tools: Tools
    orders: Orders

    def base_url(self, connection: HTTPConnection) -> str:
        scheme = "https" if is_secure(connection) else "http"
        return self.settings.public_url or f"{scheme}://{host_of(connection)}"

    def room_url(self, connection: HTTPConnection, room: str) -> str:
        return f"{self.base_url(connection)}/r/{room}"


def site(connection: HTTPConnection) -> Site:
    found: Site = connection.app.state.site
    return found
