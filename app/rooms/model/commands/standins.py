"""Stand-ins, and giving a seat back to someone who lost it."""

from msgspec.structs import replace

from app.platform.refusal import RefusalError, require
from app.rooms.model import roster, waiting
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.parts import SeatClaim
from app.rooms.model.room import Room


def _take_back(room: Room, seat: str, context: ApplyContext) -> Room:
    """End the stand-in of `seat`. The deadline stays, except in entries of version 1."""
    if seat not in room.seating.standins:
        return room
    timer = room.timing.timer
    if room.actor == seat:
        began = context.now if context.version == 1 else timer.began
        timer = replace(timer, acted=context.now, began=began)
    return room.with_seating(
        standins=tuple(s for s in room.seating.standins if s != seat)
    ).with_timing(timer=timer)


def _hand_over(room: Room, seat: str, person: str, wins: int, context: ApplyContext) -> Effect:
    """The seat and its score go to another person. Its whispers and its offers don't."""
    former = room.holder(seat)
    assert former is not None
    wins = min(wins, former.wins)
    room = room.changing(person, wins=room.people[person].wins + wins)
    room = room.changing(former.id, wins=former.wins - wins)
    host = person if room.hosting.host == former.id else room.hosting.host
    room = roster.seat_person(room.with_seating(claim=None).with_hosting(host=host), person, seat)
    room = _take_back(room, seat, context)
    if room.status == "playing":
        room = room.with_conduct(helped={**room.conduct.helped, seat: "handover"})
    if context.version == 1:
        return Effect(room)
    if former.bot:
        room = roster.dismiss(room, former.id)
    room = (
        replace(
            room,
            fixture=room.fixture
            and replace(room.fixture, absent=tuple(s for s in room.fixture.absent if s != seat)),
        )
        .with_alliances(diplomacy=room.alliances.diplomacy.without_offers(seat))
        .with_hosting(starter=person if room.hosting.starter == former.id else room.hosting.starter)
        .with_conduct(
            replaced=tuple(other for other in room.conduct.replaced if other != seat),
            resigned={other: who for other, who in room.conduct.resigned.items() if other != seat},
        )
    )
    return Effect(room, [{"type": "handover", "seat": seat}])


def lost_seat(room: Room, person: str) -> str | None:
    """The seat that `person` lost to a claim, if they can take it back."""
    free = not room.people[person].gone and room.seat_of(person) is None
    return room.seating.formers.get(person) if free else None


@sendable
class StandIn(Command, frozen=True, tag="standin"):
    seat: str

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        allowed = (
            room.player_seat(by) != self.seat
            and room.actor == self.seat
            and waiting.stalled(room, context.attendance, context.now)
        )
        require(allowed, "not_allowed", "A stand-in is for a player who holds up the table.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_seating(standins=(*room.seating.standins, self.seat)))


@sendable
class Resume(Command, frozen=True, tag="resume"):
    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        if lost_seat(room, by):
            return Retake(id=self.id)
        room.player_seat(by)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(_take_back(room, room.player_seat(by), context))


class Retake(Command, frozen=True, tag="retake"):
    """A former holder takes a seat back. Those who held it after them can't do the same."""

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat, order = room.seating.formers[by], list(room.seating.formers)
        earlier = order[: order.index(by)]
        formers = {who: s for who, s in room.seating.formers.items() if s != seat or who in earlier}
        return _hand_over(
            room.with_seating(formers=formers), seat, by, room.seating.lost_wins.get(by, 0), context
        )


def open_claim(room: Room) -> SeatClaim | None:
    """The claim, unless its person has gone or found a seat, or the seat has lost its person."""
    claim = room.seating.claim
    if claim is None or room.people[claim.person].gone or room.seat_of(claim.person):
        return None
    return claim if room.humans().get(claim.seat, "") == claim.holder else None


@sendable
class Claim(Command, frozen=True, tag="claim"):
    seat: str

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(room.seat_of(by) is None, "not_allowed", "You have a seat.")
        require(by not in room.conduct.resigned.values(), "not_allowed", "You have left this game.")
        require(len(room.humans()) > 1, "not_allowed", "There is no other player to agree.")
        require(
            self.seat in waiting.claimable(room, context.attendance, context.now),
            "not_allowed",
            f"Its player must have been away for {'two days' if room.slow else 'a minute'}.",
        )
        other = open_claim(room)
        busy = other is not None and other.person != by and other.person in context.attendance
        require(not busy, "not_allowed", "The table is answering someone else.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(
            room.with_seating(claim=SeatClaim(self.seat, by, holder=room.seats[self.seat]))
        )


@sendable
class Vote(Command, frozen=True, tag="vote"):
    agree: bool

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        claim = open_claim(room)
        if claim is None:
            raise RefusalError("not_allowed", "Nobody is asking for a seat.")
        if by == claim.person and not self.agree:
            return self
        own = room.player_seat(by)
        if not self.agree:
            return self
        voters = {seat for seat, who in room.humans().items() if who in context.attendance}
        if claim.seat not in waiting.claimable(room, context.attendance, context.now):
            voters.add(claim.seat)  # Its holder has been back since the claim.
        return Grant(id=self.id) if voters <= {own, *claim.agreed} else self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if room.seating.claim is None or not self.agree:
            return Effect(room.with_seating(claim=None))
        agreed = tuple(dict.fromkeys((*room.seating.claim.agreed, room.player_seat(by))))
        return Effect(room.with_seating(claim=replace(room.seating.claim, agreed=agreed)))


class Grant(Command, frozen=True, tag="grant"):
    """The last yes."""

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        assert room.seating.claim is not None
        seat, person = room.seating.claim.seat, room.seating.claim.person
        formers = {who: lost for who, lost in room.seating.formers.items() if who != person}
        former = room.people[room.humans()[seat]]
        formers[former.id] = seat
        room = room.with_seating(
            formers=formers, lost_wins={**room.seating.lost_wins, former.id: former.wins}
        )
        return _hand_over(room, seat, person, former.wins, context)
