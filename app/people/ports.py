"""What identities need from storage and from other features, and the shapes of what they show."""

from collections.abc import Awaitable, Collection
from typing import NamedTuple, Protocol

from app.rooms.views.wire import Wire
from engine.game import Json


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


class Holder(Protocol):
    """A feature that holds something about people, beyond the rows that name their profile."""

    async def keys(self, profile: str, /) -> set[str]:
        """Every credential that opens them there."""

    async def end_keys(self, profile: str, kept: Collection[str], /) -> None:
        """End those credentials, but for `kept`."""

    async def rename(self, profile: str, name: str, /) -> None:
        """For the operator. The person can't undo it."""

    async def export(self, profile: str, /) -> Json: ...

    async def erase(self, profile: str, /) -> None:
        """When it returns, the feature holds nothing more of them."""


class PeopleStore(Protocol):
    """A profile that has been merged stands for the one that it was merged into."""

    def of_browser(self, browser: str, /) -> Awaitable[tuple[str, int] | None]:
        """Its profile, and when it was last seen."""

    def of_person(self, place: str, person: str, /) -> Awaitable[str | None]:
        """The profile of someone in a room or a tournament."""

    def visit(self, browser: str, label: str, now: int, /) -> Awaitable[str]:
        """Note a visit, and give the browser's profile, which is made if need be."""

    def account(self, profile: str, browser: str, /) -> Awaitable[Account]: ...

    def browsers(self, profile: str, /) -> Awaitable[list[str]]: ...

    def people(self, profile: str, /) -> Awaitable[list[tuple[str, str]]]:
        """Each room, with a person that the profile owns there."""

    def twice_in(self, profile: str, /) -> Awaitable[list[tuple[str, str]]]:
        """Of its `people`, those who are in a room with another."""

    def visited(self, profile: str, /) -> Awaitable[list[tuple[str, str]]]:
        """Each room where it owns nobody, with a browser of its that has been there."""

    def add_link(self, key: str, profile: str, expires: int, /) -> Awaitable[None]: ...

    def use_link(self, key: str, asker: Asker, confirming: bool, now: int, /) -> Awaitable[Merged]:
        """Sign in by a link, or confirm an address. Raises `RefusalError`."""

    def claim(self, profile: str, asker: Asker, now: int, /) -> Awaitable[Merged]:
        """Merge a profile that has neither a browser nor an address into the asker's."""

    def gather(self, profile: str | None, now: int, /) -> Awaitable[bool]:
        """Move some rows of merged profiles, for one profile or any. True if more may be left."""

    def part(self, former: str | None, now: int, /) -> Awaitable[str]:
        """A new profile, for a seat that is taken from the devices of another."""

    def move(self, room: str, person: str, profile: str, /) -> Awaitable[None]: ...

    def release(self, room: str, person: str, /) -> Awaitable[None]: ...

    def forget_browsers(self, profile: str, browsers: Collection[str], /) -> Awaitable[None]:
        """Links that they may have made end with them."""

    def rename(self, profile: str, name: str, /) -> Awaitable[None]: ...

    def delete(self, profile: str, /) -> Awaitable[bool]:
        """False if it must be asked again, since something still hangs from the profile."""

    def compact(self) -> Awaitable[None]: ...

    def export(self, profile: str, /) -> Awaitable[dict[str, list[Json]]]:
        """Its rows in every table, less the secrets."""

    def own_entries(self, room: str, person: str, /) -> Awaitable[list[str]]: ...

    def learnt(self, profile: str, /) -> Awaitable[list[str]]: ...

    def learn(self, profile: str, items: Collection[str], /) -> Awaitable[None]: ...

    def unused(
        self, now: int, seen_before: int | None, after: str, /
    ) -> Awaitable[tuple[list[str], str | None]]:
        """Of the next profiles by id, those to delete, and where to go on."""

    def tidy(self, profile: str, now: int, seen_before: int | None, /) -> Awaitable[bool]:
        """Delete it if it is still unused. False if it must be asked again."""

    def forget_expired(self, now: int, /) -> Awaitable[None]: ...
