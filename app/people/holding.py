"""How a feature says what it holds about a human.

Merging, exporting and erasing reach any table that has a `profile` column. `claim` says what else
is true of such a table. A `Holder` reaches what is not a row, such as a name in a room's log.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, exists, false, or_

from app.people.tables import browsers, mailboxes, owned, profiles
from engine.game import Json


class Claim(NamedTuple):
    keeps: bool = False
    """A profile with such a row is not empty."""
    reaches: bool = False
    """It is a way into the profile."""
    pins: bool = False
    """The profile is never tidied away while it has one."""
    held: bool = False
    """Its feature's `Holder` erases these rows, and the profile waits for that."""
    merging: Callable[[Connection, str], Json] | None = None
    """Called with the profile that rows are about to join. It gives other values to set on them."""
    deleting: Callable[[Connection, Collection[str], bool], bool] | None = None
    """Called before profiles are erased (True) or tidied away. True asks to be called again."""


def claim(table: Table, how: Claim) -> None:
    table.info["claim"] = how


def claim_of(table: Table) -> Claim:
    found: Claim = table.info.get("claim", Claim())
    return found


def has_rows(wanted: Callable[[Claim], bool]) -> ColumnElement[bool]:
    """Whether a profile has a row in any table whose claim is `wanted`."""
    tables = (table for table in owned() if wanted(claim_of(table)))
    return or_(false(), *(exists().where(table.c.profile == profiles.c.id) for table in tables))


claim(browsers, Claim(reaches=True))
claim(mailboxes, Claim(keeps=True, reaches=True))


class Holder:
    """A feature overrides what concerns it."""

    async def account(self, profile: str | None, browser: str | None) -> Json:
        """Further fields of the `Account`."""
        return {}

    async def keys(self, profile: str) -> set[str]:
        """Every credential that opens them there."""
        return set()

    async def end_keys(self, profile: str, kept: Collection[str]) -> None:
        """End those credentials, but for `kept`."""

    async def merged(self, profile: str) -> None:
        """Another profile has just become part of this one."""

    async def rename(self, profile: str, name: str) -> None:
        """For the operator. The person can't undo it."""

    async def export(self, profile: str) -> Json:
        return {}

    async def erase(self, profile: str) -> None:
        """When it returns, the feature holds nothing more of them."""
