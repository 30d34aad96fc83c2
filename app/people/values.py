"""Who asks, and the shapes of what a profile shows."""

import hashlib
from typing import NamedTuple

from msgspec import Struct

from app.platform.wire import Wire


class Device(Wire, kw_only=True):
    id: str
    label: str
    seen: int
    current: bool = False


class Email(Wire, kw_only=True):
    address: str
    turns: bool


class Account(Wire, kw_only=True):
    devices: list[Device]
    email: Email | None = None
    push: bool = False
    """This browser has a subscription."""
    mail: bool = False
    """This server sends e-mail."""
    linked: int = 0
    """People of other profiles that this one's browsers have opened by a private link."""
    parted: bool = False
    """A seat came here from a profile that still exists, and that erasing would not reach."""


class Asker(NamedTuple):
    """The credentials of a request, as keys."""

    token: str | None
    browser: str | None
    label: str = ""


class Merged(NamedTuple):
    """What came of signing a browser in."""

    profile: str | None
    """None if the browser stays who it was."""
    signed_out: bool = False
    """A seat that was given back has come home, so the profile's other browsers have gone."""


class Mailbox(Struct, frozen=True):
    address: str
    language: str
    origin: str
    stop: str
    """The token that unsubscribes."""
    turns: bool = True


def device_id(browser: str) -> str:
    """A public name for a browser, from which its key can't be worked out."""
    return hashlib.sha256(browser.encode()).hexdigest()[:12]
