"""Installs pushes and mails."""

from app.notices import courier, pages, routes
from app.notices.mail import Mailer
from app.notices.mailboxes import Mailboxes
from app.notices.outbox import Outbox
from app.notices.push import Pusher
from app.people.service import People
from app.platform.site import Feature, Site
from app.rooms.live.registry import Registry


def _set_up(site: Site) -> None:
    outbox, mailboxes = Outbox(site.database), Mailboxes(site.database)
    pusher, mailer = Pusher(site.settings, outbox), Mailer(site.settings, mailboxes, site.clock)
    carrier = site.add(courier.Courier(outbox, site[Registry], pusher, mailer))
    site[People].holders.append(carrier)
    site.closing.push_async_callback(pusher.close)
    site.closing.push_async_callback(carrier.tasks.close)
    site.every(courier.PULSE, carrier.drain)
    site.hourly.append(mailboxes.forget_expired)


FEATURE = Feature(_set_up, [routes.router], [pages.router])
