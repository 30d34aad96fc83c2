"""Seating someone who has asked to play with anyone. No socket can send these."""

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import roster
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.commands.entering import Create, Join
from app.rooms.model.pool import STRANGERS_CLOCK, pool_of
from app.rooms.model.room import Room


def _clock_for(room: Room, pool: str) -> int:
    require(pool_of(room) == pool, "room_full", "This room waits for nobody.")
    return room.timing.clock or STRANGERS_CLOCK


class CreateMatch(Create, frozen=True, tag="create_match"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(super().apply(room, by, context).room.with_hosting(matched=True))


class JoinMatch(Join, frozen=True, tag="join_match"):
    pool: str = ""
    clock: int = 0
    """Settled by `check`: a room that had none gets one with its first stranger."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        return Join.check(replace(self, clock=_clock_for(room, self.pool)), room, by, context)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return super().apply(room.with_timing(clock=self.clock), by, context)


class SitForMatch(Command, frozen=True, tag="sit_for_match"):
    """The same, for someone who is in the room already."""

    pool: str
    clock: int = 0

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        free = not room.people[by].gone and room.seat_of(by) is None
        require(free, "already_here", "That person has a seat, or has left.")
        return replace(self, clock=_clock_for(room, self.pool))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat = next(seat for seat, holder in room.seats.items() if holder is None)
        return Effect(roster.seat_person(room.with_timing(clock=self.clock), by, seat))
