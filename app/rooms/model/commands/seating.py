"""Who sits where, and what the host decides."""

from typing import Any, Self

from msgspec.structs import replace

from app.platform.clean_text import clean_title
from app.platform.refusal import require
from app.rooms.model import roster
from app.rooms.model.commands.base import (
    MAX_CLOCK,
    MIN_CLOCK,
    ApplyContext,
    CheckContext,
    Command,
    Effect,
    Level,
    Nonce,
    sendable,
)
from app.rooms.model.commands.entering import MAX_PEOPLE
from app.rooms.model.parts import Pace, Speed
from app.rooms.model.room import Room
from app.rooms.model.setup import house_rules


@sendable
class Sit(Command, frozen=True, tag="sit"):
    seat: str
    nonce: Nonce | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_waiting(room)
        roster.require_empty(room, self.seat)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        nonce = self.nonce or room.play.dice.nonces.get(room.seat_of(by) or "")
        moved = roster.unseat(room, by).with_hosting(host=room.hosting.host)
        return Effect(roster.with_nonce(roster.seat_person(moved, by, self.seat), self.seat, nonce))


@sendable
class Stand(Command, frozen=True, tag="stand"):
    keep_host: bool = False

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        roster.require_waiting(room)
        lent = self.keep_host and room.host_is_temporary
        require(not lent, "not_allowed", "You are host only for a while.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.keep_host and room.hosting.host == by:
            room = room.with_hosting(organiser=by, absent_host=None)
        return Effect(roster.unseat(room, by))


@sendable
class Ready(Command, frozen=True, tag="ready"):
    nonce: Nonce | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        roster.require_waiting(room)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat = room.player_seat(by)
        room = roster.seat_person(room, by, seat)
        return Effect(roster.with_nonce(room, seat, self.nonce) if self.nonce else room)


@sendable
class SeatBot(Command, frozen=True, tag="bot"):
    seat: str
    level: Level

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        roster.require_empty(room, self.seat)
        roster.require_waiting(room)
        require(
            len(room.people) < MAX_PEOPLE, "limit_reached", "This room has had too many people."
        )
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.seat_bot(room, self.seat, self.level, context.version))


@sendable
class Configure(Command, frozen=True, tag="configure"):
    clock: int | None = None
    hints: bool | None = None
    listed: bool | None = None
    closed: bool | None = None
    pace: Pace | None = None
    starter: str | None = None
    """A seated person or bot, or "" for lots."""
    rules: Any = None
    title: str | None = None
    bot_speed: Speed | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        if self != Configure(id=self.id, bot_speed=self.bot_speed):
            roster.require_real_host(room, by)
        before_the_start = (self.clock, self.hints, self.pace, self.starter, self.rules)
        if any(value is not None for value in before_the_start):
            roster.require_waiting(room)
            fixed = room.hosting.matched
            require(not fixed, "not_allowed", "Among strangers, the clock and the rules are set.")
        seated = not self.starter or room.seat_of(self.starter)
        require(seated, "bad_command", "The starter must have a seat.")
        allowed = not self.clock or MIN_CLOCK <= self.clock <= MAX_CLOCK
        require(allowed, "bad_command", "A clock allows from 5 seconds to a week, or is 0.")
        clean = replace(self, title=self.title and clean_title(self.title, "bad_command"))
        if self.rules is None:
            return clean
        rules = house_rules(room.play.game, self.rules, len(room.seats), room.play.position)
        return replace(clean, rules=rules)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        flags: dict[str, object] = {
            "hints": self.hints,
            "listed": self.listed,
            "closed": self.closed,
        }
        flags |= {"title": self.title, "bot_speed": self.bot_speed}
        room = room.with_hosting(**{name: flag for name, flag in flags.items() if flag is not None})
        room = room.with_timing(pace=self.pace or room.timing.pace)
        if self.title is not None:
            room = room.with_hosting(titled_by=by)
        if self.starter is not None:
            room = room.with_hosting(starter=self.starter or None)
        if self.clock is not None:
            room = room.with_timing(clock=self.clock or None)
        if self.rules is None or self.rules == room.play.options:
            return Effect(room)
        return Effect(room.with_play(options=self.rules), [{"type": "rules"}])

    def anonymous(self) -> Self:
        return replace(self, title=self.title and "")
