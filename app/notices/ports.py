"""What notices need from storage."""

from collections.abc import Awaitable, Mapping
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


class Outbox(Protocol):
    def any_due(self, now: int, /) -> Awaitable[bool]: ...

    def take(
        self, now: int, until: int, most: int, busy: Mapping[str, int], /
    ) -> Awaitable[list[Parcel]]:
        """Up to `most` in each lane, with those `busy`. No other process takes them `until`."""

    def put_off(self, parcel: str, due: int, attempts: int, /) -> Awaitable[None]: ...

    def give_way(self, mail: Parcel, until: int, /) -> Awaitable[bool]:
        """Put a mail off while a push of its notice is untried. False if it may leave now."""

    def arrived(self, parcel: Parcel, /) -> Awaitable[None]:
        """Drop it, and the mail that would have followed."""

    def missed(self, parcel: Parcel, now: int, again: int | None, /) -> Awaitable[None]:
        """Try it `again`, or never. After the last push of a notice, its mail is due."""

    def end_subscription(self, endpoint: str, /) -> Awaitable[None]: ...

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
        self, profile: str, mailbox: Mailbox, network: str, now: int, /
    ) -> Awaitable[bool]:
        """False if this profile has asked too often. True doesn't say that a mail leaves."""

    def ask_to_sign_in(self, address: str, now: int, /) -> Awaitable[None]: ...

    def add_link(self, key: str, errand: Parcel, now: int, /) -> Awaitable[None]: ...

    def prove(self, key: str, browser: str, now: int, /) -> Awaitable[None]:
        """A confirmation's link goes to the browser that opens it, if that one asked too."""

    def spend(self, allowance: Allowance, now: int, /) -> Awaitable[bool]: ...

    def set_turns(self, profile: str, turns: bool, /) -> Awaitable[None]: ...

    def stop(self, token: str, /) -> Awaitable[bool]: ...

    def remove(self, profile: str, /) -> Awaitable[None]: ...
