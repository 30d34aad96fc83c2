"""Installs histories and ratings."""

from app.people.service import People
from app.platform.site import Feature, Site
from app.results import backfill, routes
from app.results.history import ResultStore
from app.results.service import Results


def _set_up(site: Site) -> None:
    results = site.add(Results(ResultStore(site.database)))
    site[People].holders.append(results)
    site.every(1, results.poll)


FEATURE = Feature(_set_up, [routes.router], backfill=backfill.run_if_wanted)
