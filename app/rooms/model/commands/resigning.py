"""Giving up a game."""

from msgspec.structs import replace

from app.rooms.model import roster
from app.rooms.model.commands.alliances import changed
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.commands.turns import STANDIN_LEVEL, finish, require_playing
from app.rooms.model.room import Room
from engine import alliances
from engine.replay import heir


def concede(room: Room, seat: str, winner: str, context: ApplyContext) -> Effect:
    """End the game, since the person in `seat` gives it up."""
    room = room.with_conduct(resigned={**room.conduct.resigned, seat: room.humans()[seat]})
    state = room.rules.concede(room.play.state, winner)
    change = alliances.follow(
        room.alliances.diplomacy,
        room.rules,
        room.play.state,
        {"type": "resign", "seat": seat},
        state,
    )
    room = finish(changed(room, change), state, context)
    return Effect(room, [{"type": "resign", "seat": seat}])


def leave_to_bot(room: Room, seat: str, level: str, context: ApplyContext) -> Room:
    """A bot finishes the game, in which the seat's person comes last."""
    return (
        roster.seat_bot(room, seat, level, context.version)
        .with_alliances(diplomacy=room.alliances.diplomacy.without_offers(seat))
        .with_seating(standins=tuple(other for other in room.seating.standins if other != seat))
        .with_conduct(resigned={**room.conduct.resigned, seat: room.humans()[seat]})
    )


def ends_the_game(room: Room) -> bool:
    """One more person who leaves their seat ends the game."""
    return len(room.seats) == 2 or len(room.humans()) == 1


@sendable
class Resign(Command, frozen=True, tag="resign"):
    winner: str | None = None
    """Settled by `check`. Without it, the other of two seats wins."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        seat = room.player_seat(by)
        require_playing(room)
        if not ends_the_game(room):
            return LeaveToBot(id=self.id, level=STANDIN_LEVEL)
        return replace(self, winner=heir(room.rules, room.play.state, seat))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat = room.player_seat(by)
        winner = self.winner or next(other for other in room.seats if other != seat)
        return concede(room, seat, winner, context)


class LeaveToBot(Command, frozen=True, tag="leave_to_bot"):
    """What resigning means in a game of four, while another person plays on."""

    level: str = "medium"

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat = room.player_seat(by)
        return Effect(
            leave_to_bot(room, seat, self.level, context), [{"type": "resign", "seat": seat}]
        )
