"""More time in a game over days: a holiday for one player, or a longer clock for all."""

from app.platform.durations import DAY
from app.platform.refusal import require
from app.rooms.model import parts
from app.rooms.model.commands.base import (
    MAX_CLOCK,
    ApplyContext,
    CheckContext,
    Command,
    Effect,
    sendable,
)
from app.rooms.model.commands.turns import require_playing
from app.rooms.model.room import Room

LONGEST_HOLIDAY = 21
DAYS_OFF = 30
"""For each player in a game."""


def _require_leisure(room: Room, by: str) -> None:
    room.player_seat(by)
    require_playing(room)
    require(room.slow, "not_allowed", "That is for a game over days.")
    require(room.fixture is None, "not_allowed", "A tournament's table keeps to its time.")


def days_left(room: Room, person: str) -> int:
    return DAYS_OFF - room.timing.days_off.get(person, 0)


@sendable
class Holiday(Command, frozen=True, tag="holiday"):
    """During a holiday, it makes that one longer."""

    days: int

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        sound = 1 <= self.days <= LONGEST_HOLIDAY
        require(sound, "bad_command", f"A holiday lasts from 1 to {LONGEST_HOLIDAY} days.")
        _require_leisure(room, by)
        left = days_left(room, by)
        require(self.days <= left, "limit_reached", f"You have {left} days left in this game.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        timing = room.timing
        so_far = timing.holidays.get(by) or parts.Holiday(context.now, context.now)
        holiday = parts.Holiday(so_far.began, so_far.ends + self.days * DAY)
        room = room.with_timing(
            holidays={**timing.holidays, by: holiday},
            days_off={**timing.days_off, by: timing.days_off.get(by, 0) + self.days},
        )
        return Effect(room, [{"type": "holiday", "seat": room.seat_of(by), "days": self.days}])


@sendable
class LongerClock(Command, frozen=True, tag="longer_clock"):
    """Proposes a clock, or answers the proposal of that one. All the players must want it."""

    seconds: int
    agree: bool = True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        _require_leisure(room, by)
        clock, proposal = room.timing.clock, room.timing.longer
        require(clock, "not_allowed", "This game has no clock.")
        sound = (clock or 0) < self.seconds <= MAX_CLOCK
        require(sound, "bad_command", "The clock must be longer than it is, and a week at most.")
        proposed = proposal and proposal.seconds == self.seconds
        require(self.agree or proposed, "not_allowed", "Nobody proposes that clock.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if not self.agree:
            return Effect(room.with_timing(longer=None))
        proposal = room.timing.longer
        earlier = proposal.agreed if proposal and proposal.seconds == self.seconds else ()
        agreed = tuple(dict.fromkeys((*earlier, by)))
        if not set(room.humans().values()) <= set(agreed):
            return Effect(room.with_timing(longer=parts.LongerClock(self.seconds, agreed)))
        room = room.with_timing(clock=self.seconds, longer=None)
        return Effect(room, [{"type": "longer_clock", "seconds": self.seconds}])
