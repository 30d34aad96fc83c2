"""Installs the operator's tools, and reports."""

from app.admin import health, orders, pages, report_page, report_routes
from app.admin.sql import AdminStore
from app.admin.tools import Tools
from app.people.blocks import Blocks
from app.people.service import People
from app.platform.site import Feature, Site
from app.rooms.live.registry import Registry
from app.rooms.people import RoomPeople


def _set_up(site: Site) -> None:
    store, registry = AdminStore(site.database), site[Registry]
    site.hourly.append(
        site.add(Tools(store, registry, site[People], site[RoomPeople], site[Blocks])).tidy
    )
    following = site.add(orders.Orders(store, registry, site[Blocks]))
    site.while_running.append(following.running)
    site.every(orders.PULSE, following.poll)


FEATURE = Feature(
    _set_up, [report_routes.router, health.router], [pages.router, report_page.router]
)
