"""Installs short codes, and the Join box."""

from app.invitations import pages
from app.invitations.guesses import Guesses
from app.invitations.sql import Codes
from app.platform.site import Feature, Site


def _set_up(site: Site) -> None:
    site.add(Guesses(site.clock.wall, site.settings.rate_limits))
    site.hourly.append(site.add(Codes(site.database)).forget_expired)


FEATURE = Feature(_set_up, [pages.api], [pages.router])
