"""Installs tournaments."""

import logging

from app.admin.tools import Tools
from app.circles.service import Circles
from app.invitations.sql import Codes
from app.notices.courier import Courier
from app.people.service import People
from app.platform.durations import DAY
from app.platform.site import Feature, Site
from app.results.service import Results
from app.rooms.live.registry import Registry
from app.tournaments import (
    audience,
    backfill,  # noqa: F401
    entrant_routes,
    pages,
    reports,
    rounds,
    routes,
    socket,
)
from app.tournaments.operating import Operating
from app.tournaments.seasons import Seasons
from app.tournaments.service import Tournaments
from app.tournaments.sql import TournamentStore

log = logging.getLogger(__name__)


def _set_up(site: Site) -> None:
    store = TournamentStore(site.database)
    tournaments = site.add(Tournaments(store, site[Registry], site[People], site[Results]))
    site[People].holders.append(tournaments.entrants)
    site[Tools].other_places.append(Operating(tournaments.ledger, site[Registry]))
    site[Codes].other_pages.append(tournaments.page_of)
    seasons = site.add(Seasons(tournaments.ledger, site[Circles]))
    site[Circles].seasons.append(seasons.of_circle)
    site[Courier].headlines["tournament"] = seasons.headline
    site.closing.push_async_callback(tournaments.rounds.tasks.close)
    site.every(rounds.PULSE, tournaments.rounds.poll)
    site.every(audience.PULSE, tournaments.followers.poll)

    async def tidy(now: int) -> None:
        days = site.settings.keep_days
        if days and (count := await store.forget_unchanged(now - int(days * DAY))):
            log.info("Deleted %d old tournaments", count)

    site.hourly.append(tidy)


FEATURE = Feature(
    _set_up,
    [routes.router, entrant_routes.router, socket.router, reports.router],
    [pages.router, reports.pages],
)
