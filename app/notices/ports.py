"""What notices need from storage."""

from collections.abc import Awaitable
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from app.rooms.model.notices import Notice


class Subscription(NamedTuple):
    endpoint: str
    browser: str
    p256dh: str
    auth: str
    language: str
    origin: str
    """The address of this server in that browser."""


class Mailbox(Struct, frozen=True):
    address: str
    language: str
    origin: str
    stop: str
    """The token that unsubscribes."""
    turns: bool = True


class Content(Struct, frozen=True, omit_defaults=True):
    """What a row of the outbox holds: a room's notice, or a mail about the address itself."""

    notice: Notice | None = None
    by_mail: bool = False
    """If no push can reach its person, it goes by mail."""
    errand: Literal["confirm", "signin"] | None = None
    mailbox: Mailbox | None = None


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


class Outbox(Protocol):
    def any_due(self, now: int, /) -> Awaitable[bool]: ...

    def take(self, now: int, until: int, limit: int, /) -> Awaitable[list[Parcel]]:
        """No other process takes these before `until`."""

    def put_off(self, parcel: str, due: int, attempts: int, /) -> Awaitable[None]: ...

    def drop(self, parcel: str, /) -> Awaitable[None]: ...

    def end_subscription(self, parcel: Parcel, now: int, /) -> Awaitable[None]:
        """If it was its profile's last, the parcel may go by mail instead."""

    def subscribe(self, subscription: Subscription, label: str, now: int, /) -> Awaitable[None]: ...

    def unsubscribe(self, browser: str, /) -> Awaitable[None]: ...

    def fact(self, name: str, default: str, /) -> Awaitable[str]:
        """A value that the first process to ask for it stores for all."""


class Allowance(NamedTuple):
    key: str
    most: int
    expires: int


class Mailboxes(Protocol):
    def ask_to_confirm(
        self, profile: str, mailbox: Mailbox, allowance: Allowance, now: int, /
    ) -> Awaitable[None]: ...

    def ask_to_sign_in(
        self, address: str, allowance: Allowance, now: int, /
    ) -> Awaitable[None]: ...

    def add_link(
        self, key: str, profile: str, expires: int, mailbox: str | None, /
    ) -> Awaitable[None]: ...

    def set_turns(self, profile: str, turns: bool, /) -> Awaitable[None]: ...

    def stop(self, token: str, /) -> Awaitable[bool]: ...

    def remove(self, profile: str, /) -> Awaitable[None]: ...
