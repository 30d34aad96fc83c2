"""What a tournament does to its tables. No socket can send these."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import roster
from app.rooms.model.commands.alliances import changed
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.commands.entering import Entering
from app.rooms.model.commands.turns import Start, finish, require_playing, scored
from app.rooms.model.parts import Dice, Pace
from app.rooms.model.room import Fixture, Room
from engine import alliances
from engine.replay import call


class Convene(Command, frozen=True, tag="convene"):
    """An empty table. Each name comes in an entry of its own, so that it can be erased."""

    fixture: Fixture
    title: str
    game: str
    seats: tuple[str, ...]
    options: dict[str, Any]
    clock: int | None
    pace: Pace

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(not room.seq, "not_allowed", "This room exists.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        room = replace(room, fixture=self.fixture, seats=dict.fromkeys(self.seats))
        room = room.with_hosting(title=self.title).with_timing(clock=self.clock, pace=self.pace)
        return Effect(
            room.with_play(game=self.game, options=self.options, dice=Dice(context.secret()))
        )

    def anonymous(self) -> Self:
        return replace(self, title="")


class Untitle(Command, frozen=True, tag="untitle"):
    """The organiser, whose words the title was, has been erased."""

    scrubs: ClassVar[bool] = True

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_hosting(title=""))


class Enrol(Entering, frozen=True, tag="enrol"):
    seat: str = ""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_empty(room, self.seat)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.seat_person(self.admit(room, by, context), by, self.seat))


class Begin(Start, frozen=True, tag="begin"):
    """Bots take the empty seats, and the players have `grace` milliseconds to arrive."""

    level: str = "medium"
    grace: int = 0

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_waiting(room)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        assert room.fixture is not None
        people = tuple(room.humans().values())
        fixture = replace(room.fixture, expected=people, grace=context.now + self.grace)
        for seat in [seat for seat, holder in room.seats.items() if holder is None]:
            room = roster.seat_bot(room, seat, self.level, context.version)
        return super().apply(replace(room, fixture=fixture), by, context)


class Call(Command, frozen=True, tag="call"):
    """End the game by the current places."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require_playing(room)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        state, events = call(room.rules, room.current)
        change = alliances.follow(
            room.alliances.diplomacy, room.rules, room.play.state, {"type": "call"}, state
        )
        return Effect(finish(changed(room, change), state, context), events)


class Correct(Command, frozen=True, tag="correct"):
    """The organiser gives the finished game other places."""

    places: dict[str, int]

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(room.results, "not_over", "That game is still being played.")
        return replace(self, places=room.results[-1].verdict.with_places(self.places).places)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        before = room.results[-1]
        after = replace(before, verdict=before.verdict.with_places(self.places))
        room = scored(scored(room, before, -1), after)
        return Effect(replace(room, results=(*room.results[:-1], after)))
