"""Installs circles."""

from app.admin.tools import Tools
from app.circles import pages, routes
from app.circles.service import Circles
from app.invitations.sql import Codes
from app.notices.courier import Courier
from app.people.service import People
from app.platform.site import Feature, Site
from app.rooms.live.registry import Registry
from app.rooms.web.entry import Creating


def _set_up(site: Site) -> None:
    circles = site.add(Circles(site.database, site[Registry], site[People]))
    site[People].holders.append(circles)
    site[Tools].other_places.append(circles)
    site[Codes].other_pages.append(circles.page_of)
    site[Creating].steps.append(circles.with_a_room)
    site[Courier].headlines |= dict.fromkeys(("table", "challenge"), circles.headline)


FEATURE = Feature(_set_up, [routes.router], [pages.router])
