"""Offers and alliances."""

from typing import Literal

from msgspec.structs import replace

from app.refusal import require
from app.rooms.model import roster
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.room import Pair, Room


def ally_of(room: Room, seat: str) -> str | None:
    for first, second in room.alliances:
        if seat in (first, second):
            return second if seat == first else first
    return None


def without(pairs: tuple[Pair, ...], *seats: str) -> tuple[Pair, ...]:
    """The pairs that have none of these seats."""
    return tuple(pair for pair in pairs if not set(pair) & set(seats))


class Alliance(Command, frozen=True, tag="alliance"):
    op: Literal["offer", "withdraw", "accept", "decline", "break"]
    seat: str
    person: str | None = None
    """Who the sender saw in that seat."""

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        own = room.player_seat(by)
        neighbours = room.rules.neighbours(tuple(room.seats), own)
        require(neighbours, "no_alliances", "This game has no alliances.")
        require(room.status == "playing", "not_allowed", "Alliances are made during a game.")
        require(self.seat in neighbours, "not_neighbour", "You can only ally with a neighbour.")
        roster.require_holder(room, self.seat, self.person)
        allied = ally_of(room, own) == self.seat
        received = (self.seat, own) in room.offers
        if self.op == "offer":
            require(not allied, "not_allowed", "You are allies already.")
            return replace(self, op="accept") if received else self
        if self.op == "break":
            require(allied, "no_offer", "You are not allies.")
        elif self.op == "withdraw":
            require((own, self.seat) in room.offers, "no_offer", "You have made no such offer.")
        else:
            require(received, "no_offer", "There is no such offer.")
        return self

    def says(self, room: Room, by: str) -> Message | None:
        own = room.player_seat(by)
        if self.op == "accept":
            ends = tuple((s, ally) for s in (own, self.seat) if (ally := ally_of(room, s)))
            return Message(by, TABLE, own, line=self.op, about=self.seat, ends=ends)
        if self.op == "break":
            return Message(by, TABLE, own, line=self.op, about=self.seat)
        if self.op == "offer" and (own, self.seat) in room.offers:
            return None
        return Message(by, self.seat, own, room.seats[self.seat], line=self.op, about=self.seat)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        own, other = room.player_seat(by), self.seat
        offers = tuple(offer for offer in room.offers if set(offer) != {own, other})
        if self.op == "offer":
            return Effect(replace(room, offers=(*offers, (own, other))))
        if self.op in ("withdraw", "decline"):
            return Effect(replace(room, offers=offers))
        alliances = without(room.alliances, own, other)
        steps: list[tuple[str, str, str]] = [(self.op, own, other)]
        if self.op == "accept":
            ended = [
                ("break", seat, ally) for seat in (own, other) if (ally := ally_of(room, seat))
            ]
            steps = [*ended, *steps]
            first, second = (seat for seat in room.seats if seat in (own, other))
            alliances = (*alliances, (first, second))
        events = [{"type": "alliance", "op": op, "seat": a, "other": b} for op, a, b in steps]
        return Effect(replace(room, alliances=alliances, offers=offers), events)
