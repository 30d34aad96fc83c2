"""Giving one's word. Its rules are the engine's."""

from typing import Any

from app.platform.refusal import RefusalError, require
from app.rooms.model import deals, roster
from app.rooms.model.chat import Message
from app.rooms.model.commands.alliances import changed
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.room import Room
from engine import alliances
from engine.game import present


def given(room: Room, promise: alliances.Promise | None) -> Room:
    if promise is None:
        return room
    return changed(room, alliances.give(room.alliances.diplomacy, room.play.state, promise))


@sendable
class Promise(Command, frozen=True, tag="promise"):
    seat: str
    rounds: Any = None
    hit: Any = None
    spare: Any = None
    person: str | None = None
    """Who the sender saw in that seat."""
    quiet: bool = False
    """The bot that it is made to has no need to answer."""

    def _promise(self, room: Room, by: str) -> alliances.Promise:
        table = (room.alliances.diplomacy, room.rules, room.play.state, room.player_seat(by))
        terms = {"rounds": self.rounds, "hit": self.hit, "spare": self.spare}
        return alliances.read_promise(*table, self.seat, **terms)

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        require(len(room.seats) > 2, "no_alliances", "This game has no promises.")
        require(room.status == "playing", "not_allowed", "Promises are made during a game.")
        try:
            promise = self._promise(room, by)
        except alliances.AllianceError as error:
            raise RefusalError(error.code, error.message) from None
        roster.require_holder(room, self.seat, self.person)
        rounds = promise.until - deals.round_of(room)
        return Promise(
            id=self.id,
            seat=self.seat,
            rounds=rounds,
            hit=self.hit,
            spare=self.spare,
            quiet=self.quiet,
        )

    def says(self, room: Room, by: str) -> Message:
        to_a_bot = self.seat not in room.humans() and not self.quiet
        terms = present(rounds=self.rounds, hit=self.hit, spare=self.spare)
        whisper = (by, self.seat, room.seat_of(by), room.seats[self.seat])
        return Message(*whisper, line="promise", about=self.seat, terms=terms, asks=to_a_bot)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        promise = self._promise(room, by)
        request = deals.request_between(room, self.seat, promise.source)
        room = given(room, promise)
        if request and (request.meaning.intent, request.meaning.seat) == (
            promise.kind,
            promise.seat,
        ):
            room = deals.settled(room, self.seat, promise.source)
            if request.pledge and self.rounds >= (request.meaning.rounds or 0):
                room = given(room, deals.promise_of(room, self.seat, request.pledge))
        return Effect(room)
