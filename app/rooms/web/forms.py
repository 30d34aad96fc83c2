"""The bodies of the requests that make a person."""

from typing import Annotated, Any

from msgspec import Meta

from app.platform.http.bodies import Named
from app.rooms.model.commands.base import MAX_CLOCK, MIN_CLOCK, Level, Nonce
from app.rooms.model.parts import Pace


class Entering(Named):
    guest: bool = False


class Watching(Entering):
    unless_here: bool = False


class Joining(Watching):
    seat: str | None = None
    nonce: Nonce | None = None
    program: bool = False


class NewRoom(Entering, kw_only=True):
    password: str = ""
    game: str
    players: int | None = None
    seat: str | None = None
    clock: Annotated[int, Meta(ge=MIN_CLOCK, le=MAX_CLOCK)] | None = None
    position: Annotated[Any, Meta(extra_json_schema={"type": "object"})] = None
    bots: Level | None = None
    hints: bool = False
    listed: bool = False
    pace: Pace | None = None
    title: str = ""
    watch: bool = False
    circle: str | None = None
    invite: tuple[str, ...] = ()
    rules: Annotated[Any, Meta(extra_json_schema={"type": "object"})] = None
