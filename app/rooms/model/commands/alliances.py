"""Offers and alliances. Their rules are the engine's."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.platform.refusal import RefusalError, require
from app.rooms.model import deals, roster
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.room import Room
from engine import alliances
from engine.alliances import AllianceError, Change, Terms


def counted(room: Room, who: str, kept: int, broken: int) -> Room:
    """With so many more words kept and broken by a person, in the room and in this game."""
    person, (were_kept, were_broken) = room.people[who], room.conduct.words.get(who, (0, 0))
    room = room.changing(who, kept=person.kept + kept, broken=person.broken + broken)
    return room.with_conduct(
        words={**room.conduct.words, who: (were_kept + kept, were_broken + broken)}
    )


def changed(room: Room, change: Change) -> Room:
    """The room with its new alliances, and with each word kept or broken counted."""
    if change.diplomacy is room.alliances.diplomacy:
        return room
    for seat in {*change.kept, *change.broken}:
        person = room.holder(seat)
        assert person is not None
        kept, broken = change.kept.count(seat), change.broken.count(seat)
        room = counted(room, person.id, kept, broken)
    for event in (e for e in change.events if e["type"] == "betrayal" and change.broken):
        victim, traitor = room.holder(event["other"]), room.seats[event["seat"]]
        if (
            victim
            and victim.bot
            and (wrong := (traitor, room.play.number)) not in victim.betrayed_by
        ):
            room = room.changing(victim.id, betrayed_by=(*victim.betrayed_by, wrong))
    expired = tuple((e["seat"], e["other"]) for e in change.events if e.get("op") == "expire")
    return room.with_alliances(
        diplomacy=change.diplomacy, expired=(*room.alliances.expired, *expired)
    )


class SeenTerms(Struct, frozen=True, omit_defaults=True):
    rounds: Any = None
    strikes: Any = None


@sendable
class Alliance(Command, frozen=True, tag="alliance"):
    op: Literal["offer", "withdraw", "accept", "decline", "break"]
    seat: str
    person: str | None = None
    """Who the sender saw in that seat."""
    rounds: Any = None
    strikes: Any = None
    terms: SeenTerms | None = None
    """Those that whoever accepts has seen."""

    def _terms(self, room: Room, own: str) -> Terms | None:
        given = {"offer": SeenTerms(self.rounds, self.strikes), "accept": self.terms}.get(self.op)
        if given is None:
            return None
        return alliances.read_terms(tuple(room.seats), own, self.seat, given.rounds, given.strikes)

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        own = room.player_seat(by)
        neighbours = room.rules.neighbours(tuple(room.seats), own)
        require(neighbours, "no_alliances", "This game has no alliances.")
        require(room.status == "playing", "not_allowed", "Alliances are made during a game.")
        roster.require_holder(room, self.seat, self.person)
        try:
            terms = self._terms(room, own) if self.seat in neighbours else None
            op: Any = alliances.check(
                room.alliances.diplomacy,
                room.rules,
                room.play.state,
                own,
                self.op,
                self.seat,
                terms,
            )
        except AllianceError as error:
            raise RefusalError(error.code, error.message) from None
        offered = terms.wire() if terms and op == "offer" else {}
        return Alliance(id=self.id, op=op, seat=self.seat, **offered)

    def says(self, room: Room, by: str) -> Message | None:
        own, other, diplomacy = room.player_seat(by), self.seat, room.alliances.diplomacy
        if self.op == "break" or (self.op == "accept" and diplomacy.ally_of(own) == other):
            line = "break" if self.op == "break" else "renew"
            return Message(by, TABLE, own, line=line, about=other)
        if self.op == "accept":
            ends = tuple((seat, ally) for seat in (own, other) if (ally := diplomacy.ally_of(seat)))
            return Message(by, TABLE, own, line="accept", about=other, ends=ends)
        whisper = Message(by, other, own, room.seats[other], line=self.op, about=other)
        if (terms := self._terms(room, own)) is None:
            return whisper
        if (earlier := diplomacy.offer(own, other)) and earlier.terms == terms:
            return None
        return replace(whisper, terms=terms.wire(), counter=bool(diplomacy.offer(other, own)))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        own = room.player_seat(by)
        change = alliances.negotiate(
            room.alliances.diplomacy,
            room.rules,
            room.play.state,
            own,
            self.op,
            self.seat,
            self._terms(room, own),
        )
        return Effect(
            changed(deals.settled(room, own, self.seat, "ally"), change), list(change.events)
        )
