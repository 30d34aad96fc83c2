"""Subscriptions, and the rows of the outbox."""

from typing import Literal, NamedTuple

from msgspec import Struct

from app.notices.occasions import Notice
from app.people.values import Mailbox


class Subscription(NamedTuple):
    endpoint: str
    browser: str
    p256dh: str
    auth: str
    language: str
    origin: str
    """The address of this server in that browser."""


class News(Struct, frozen=True):
    """Something that a member has opened in a circle. Like a `Notice`, it holds no text."""

    kind: str
    place: str
    circle: str
    sender: str


class Headline(NamedTuple):
    """A notice in its reader's words."""

    title: str
    body: str
    path: str
    lasting: bool
    """It is still of use after an hour."""


class Content(Struct, frozen=True, omit_defaults=True):
    """What a row of the outbox holds: a notice, news, or a mail about the address itself."""

    notice: Notice | None = None
    news: News | None = None
    errand: Literal["confirm", "signin"] | None = None
    mailbox: Mailbox | None = None
    lasting: bool = False
    """The errand's link must outlast the wait for another."""


class Parcel(NamedTuple):
    """A row of the outbox that this process has taken."""

    id: str
    profile: str
    room: str | None
    content: Content
    first_due: int
    attempts: int
    subscription: Subscription | None
    mailbox: Mailbox | None
    lane: str
    """A push service's origin, or empty for mail. No lane waits for another."""
    gave_way: bool
    """This mail has waited for its notice's pushes."""


class Allowance(NamedTuple):
    key: str
    most: int
    expires: int
