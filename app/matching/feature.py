"""Installs Play now."""

from app.matching import routes
from app.matching.sql import Tickets
from app.platform.site import Feature, Site


def _set_up(site: Site) -> None:
    site.add(Tickets(site.database))
    site.add(routes.Queues())


FEATURE = Feature(_set_up, [routes.router])
