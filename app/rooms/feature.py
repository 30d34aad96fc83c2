"""Installs rooms."""

from app.people.service import People
from app.platform import metrics
from app.platform.db import engines
from app.platform.settings import Settings
from app.platform.site import Feature, Site
from app.rooms.live.listing import Listing
from app.rooms.live.registry import Registry
from app.rooms.live.scheduler import Retention, Scheduler
from app.rooms.people import RoomPeople
from app.rooms.rows import Wakeups
from app.rooms.sql.store import open_store
from app.rooms.web import entry, home, page, routes, rules, screen, socket


def wakeups(settings: Settings) -> Wakeups | None:
    """Raises `SetupError`."""
    if not settings.redis_url:
        return None
    engines.require_driver("redis")
    from app.rooms.live.wakeups import RedisWakeups

    return RedisWakeups(settings.redis_url)


def _set_up(site: Site) -> None:
    settings, store = site.settings, open_store(site.database)
    registry = site.add(
        Registry(
            store, wakeups(settings), site.clock, site.workers, settings.bot_delay, site.new_secret
        )
    )
    site.closing.push_async_callback(registry.bots.tasks.close)
    site[People].holders.append(site.add(RoomPeople(site[People], registry)))
    retention = Retention(
        settings.keep_unstarted_days, settings.keep_days, settings.keep_profile_days
    )
    site.add(entry.Creating())
    listing = site.add(Listing(registry, settings.listing))
    site.while_running.append(
        site.add(Scheduler(registry, listing, retention, site.hourly)).running
    )

    async def measure() -> None:
        metrics.ROOMS.set(len(registry.loaded))

    site.every(0.25, measure)


FEATURE = Feature(
    _set_up,
    [socket.router, entry.router, routes.router, rules.router],
    [home.router, page.router, screen.router],
)
