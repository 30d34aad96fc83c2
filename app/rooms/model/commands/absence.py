"""Stand-ins, and giving a seat back to someone who lost it."""

from msgspec.structs import replace

from app.refusal import RefusalError, require
from app.rooms.model import roster, waiting
from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.room import Room, SeatClaim


def _take_back(room: Room, seat: str, now: int) -> Room:
    if seat not in room.standins:
        return room
    timer = replace(room.timer, acted=now, began=now) if room.actor == seat else room.timer
    return replace(room, standins=tuple(s for s in room.standins if s != seat), timer=timer)


class StandIn(Command, frozen=True, tag="standin"):
    seat: str

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        allowed = (
            room.player_seat(by) != self.seat
            and room.actor == self.seat
            and waiting.stalled(room, scene.attendance, scene.now)
        )
        require(allowed, "not_allowed", "A stand-in is for a player who holds up the table.")
        return self

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(replace(room, standins=(*room.standins, self.seat)))


class Resume(Command, frozen=True, tag="resume"):
    def check(self, room: Room, by: str, scene: Scene) -> Command:
        room.player_seat(by)
        return self

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(_take_back(room, room.player_seat(by), moment.now))


def open_claim(room: Room) -> SeatClaim | None:
    """The claim, unless its person has gone or found a seat, or the seat has lost its person."""
    claim = room.claim
    if claim is None or room.people[claim.person].gone or room.seat_of(claim.person):
        return None
    return claim if claim.seat in room.humans() else None


class Claim(Command, frozen=True, tag="claim"):
    seat: str

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        people = room.humans()
        require(room.seat_of(by) is None, "not_allowed", "You have a seat.")
        absent = self.seat in people and people[self.seat] not in scene.attendance
        require(absent, "not_allowed", "Only the seat of someone who is away can be asked for.")
        require(len(people) > 1, "not_allowed", "There is no other player to agree.")
        other = open_claim(room)
        busy = other is not None and other.person != by and other.person in scene.attendance
        require(not busy, "not_allowed", "The table is answering someone else.")
        return self

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(replace(room, claim=SeatClaim(self.seat, by)))


class Vote(Command, frozen=True, tag="vote"):
    agree: bool

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        claim = open_claim(room)
        if claim is None:
            raise RefusalError("not_allowed", "Nobody is asking for a seat.")
        if by == claim.person and not self.agree:
            return self
        own = room.player_seat(by)
        if not self.agree:
            return self
        voters = {seat for seat, who in room.humans().items() if who in scene.attendance}
        return Grant(id=self.id) if voters <= {own, *claim.agreed} else self

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        if room.claim is None or not self.agree:
            return Effect(replace(room, claim=None))
        agreed = tuple(dict.fromkeys((*room.claim.agreed, room.player_seat(by))))
        return Effect(replace(room, claim=replace(room.claim, agreed=agreed)))


class Grant(Command, frozen=True, tag="grant"):
    """The last yes. The seat and its score go to a new person, so its whispers stay closed."""

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        assert room.claim is not None
        seat, person = room.claim.seat, room.people[room.claim.person]
        former = room.holder(seat)
        assert former is not None
        room = room.changing(person.id, wins=person.wins + former.wins).changing(former.id, wins=0)
        host = person.id if room.host == former.id else room.host
        room = roster.seat_person(replace(room, claim=None, host=host), person.id, seat)
        return Effect(_take_back(room, seat, moment.now))
