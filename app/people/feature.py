"""Installs profiles."""

import logging

from app.people import pages, routes
from app.people.blocks import Blocks
from app.people.cookies import require_may_change
from app.people.service import People
from app.people.sql import PeopleStore
from app.platform.durations import DAY
from app.platform.site import Feature, Site

log = logging.getLogger(__name__)


def _set_up(site: Site) -> None:
    people = site.add(People(PeopleStore(site.database), site.clock))
    site.add(Blocks(site.database, site.clock))
    site.guards.append(require_may_change)
    site.every(60, people.finish_merges)

    async def tidy(now: int) -> None:
        days = site.settings.keep_profile_days
        if count := await people.tidy(now, now - int(days * DAY) if days else None):
            log.info("Deleted %d unused profiles", count)

    site.hourly.append(tidy)


FEATURE = Feature(_set_up, [routes.router], [pages.router])
