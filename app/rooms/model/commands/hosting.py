"""What a host can do to a running game: pause it, and replace a player if the others agree."""

from msgspec.structs import replace

from app.platform.durations import MINUTE
from app.platform.refusal import RefusalError, require
from app.rooms.model import roster
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.commands.resigning import leave_to_bot
from app.rooms.model.commands.turns import STANDIN_LEVEL, require_playing
from app.rooms.model.parts import SeatClaim
from app.rooms.model.room import Room

LONGEST_HOLD = 30 * MINUTE
MOST_HOLDS = 10
"""In a game. With these two limits, a host who is losing can't pause it for ever."""


def released(room: Room, now: int) -> Effect:
    """End a pause. The actor has the time that they had."""
    lost = now - (room.timing.held or now)
    timer = replace(room.timing.timer, acted=now, began=room.timing.timer.began + lost)
    return Effect(room.with_timing(held=None, timer=timer), [{"type": "unpause"}])


@sendable
class Hold(Command, frozen=True, tag="hold"):
    held: bool = True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        require_playing(room)
        require(not room.slow, "not_allowed", "Only a live game can be paused.")
        spent = self.held and not room.timing.held and room.timing.holds >= MOST_HOLDS
        require(not spent, "limit_reached", "This game has been paused too often.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.held == bool(room.timing.held):
            return Effect(room)
        if not self.held:
            return released(room, context.now)
        return Effect(
            room.with_timing(held=context.now, holds=room.timing.holds + 1), [{"type": "pause"}]
        )


def open_motion(room: Room) -> SeatClaim | None:
    motion = room.hosting.motion
    return motion if motion and room.seats[motion.seat] == motion.person else None


def _voters(room: Room, motion: SeatClaim, context: CheckContext) -> set[str]:
    """The other players who are there. The host's asking is their own yes."""
    others = {
        seat: who
        for seat, who in room.humans().items()
        if who not in (motion.person, room.hosting.host)
    }
    return {seat for seat, who in others.items() if who in context.attendance}


@sendable
class Replace(Command, frozen=True, tag="replace"):
    seat: str
    person: str | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        require_playing(room)
        roster.require_holder(room, self.seat, self.person)
        person = room.humans().get(self.seat, by)
        require(person != by, "not_allowed", "Name the seat of another person.")
        require(person != room.hosting.absent_host, "not_allowed", "You are host only for a while.")
        others = _voters(room, SeatClaim(self.seat, person), context)
        require(others, "not_allowed", "There is no other player to agree.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_hosting(motion=SeatClaim(self.seat, room.humans()[self.seat])))


@sendable
class Second(Command, frozen=True, tag="second"):
    agree: bool
    person: str | None = None
    """Whom the sender believes that the host wants replaced."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        motion = open_motion(room)
        if motion is None or self.person not in (None, motion.person):
            raise RefusalError("not_allowed", "The host is not asking for that.")
        if by == room.hosting.host and not self.agree:
            return self
        own, voters = room.player_seat(by), _voters(room, motion, context)
        require(own in voters, "not_allowed", "That is for the other players to say.")
        carried = self.agree and voters <= {own, *motion.agreed}
        return Unseat(id=self.id, seat=motion.seat, level=STANDIN_LEVEL) if carried else self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if room.hosting.motion is None or not self.agree:
            return Effect(room.with_hosting(motion=None))
        agreed = tuple(dict.fromkeys((*room.hosting.motion.agreed, room.player_seat(by))))
        return Effect(room.with_hosting(motion=replace(room.hosting.motion, agreed=agreed)))


class Unseat(Command, frozen=True, tag="unseat"):
    """The last yes."""

    seat: str
    level: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        room = leave_to_bot(room, self.seat, self.level, context)
        room = room.with_hosting(motion=None).with_conduct(
            replaced=(*room.conduct.replaced, self.seat)
        )
        return Effect(room, [{"type": "replaced", "seat": self.seat}])
