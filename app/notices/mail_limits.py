"""How many mails an address may get. Whoever is refused one has a good link in their mailbox."""

import hashlib

from app.notices.occasions import Notice
from app.notices.values import Allowance, Content, News
from app.platform.durations import DAY, HOUR, MINUTE

PACE = DAY - HOUR
"""Between two lasting links, so that the earlier is good for another hour."""
ASKS = 3
_AT_ONCE = {"confirm": (ASKS - 1, 365 * DAY), "signin": (4, DAY)}
"""The mails that come before any lasting link, and in how long."""
NEWS_A_DAY = 3
_REPEATABLE = ("whisper", "offer", "full")


def _key(*parts: object) -> str:
    return hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()[:32]


def _reader(address: str) -> str:
    """Dots and a +tag often lead to the same person, so they count together."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


def link_life(errand: Content) -> int:
    return DAY if errand.lasting or errand.errand == "confirm" else HOUR


def at_once(errand: str, address: str, now: int) -> Allowance:
    """Anyone can use this up."""
    most, span = _AT_ONCE[errand]
    return Allowance(_key(errand, _reader(address)), most, now + span)


def of_profile(profile: str, address: str, now: int) -> Allowance:
    return Allowance(_key("profile", profile, address), ASKS, now + PACE)


def of_network(network: str, address: str, now: int) -> Allowance:
    """Or each spelling of an address would bring its reader another lasting link."""
    return Allowance(_key("network", network, _reader(address)), 1, now + PACE)


def lasting(address: str, now: int, sent: bool = False) -> Allowance:
    """It is short until the mail leaves, since its asker could take it back by erasing."""
    return Allowance(_key("lasting", address), 1, now + (PACE if sent else 5 * MINUTE))


def proof(link: str, address: str) -> str:
    """Stands for "this link was mailed to this address", whatever becomes of who asked."""
    return _key("proof", link, address)


def for_notice(room: str, notice: Notice, now: int) -> Allowance | None:
    """What another player can repeat at will is mailed once a day."""
    key = _key(notice.kind, room, notice.number, notice.person)
    return Allowance(key, 1, now + DAY) if notice.kind in _REPEATABLE else None


def for_news(reader: str, news: News, now: int) -> Allowance:
    """Any member can open games at will. A busy circle's tables don't keep a challenge out."""
    return Allowance(_key(news.kind, news.circle, reader), NEWS_A_DAY, now + DAY)
