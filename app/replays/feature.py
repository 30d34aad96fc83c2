"""Installs records, replays and analyses."""

from app.platform.site import Feature, Site
from app.replays import log, pages, routes
from app.replays.reviews import Reviews
from app.replays.sql import Analyses
from app.rooms.live.registry import Registry


def _set_up(site: Site) -> None:
    reviews = site.add(Reviews(site[Registry].store.logs, Analyses(site.database)))
    site.closing.callback(reviews.workers.close)
    site.closing.push_async_callback(reviews.tasks.close)


FEATURE = Feature(_set_up, [routes.router, log.router], [pages.router])
