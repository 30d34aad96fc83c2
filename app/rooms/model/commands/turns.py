"""A game, from its start to its end."""

from typing import Any

from msgspec.structs import replace

from app.refusal import RefusalError, require
from app.rooms.model import roster, waiting
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.alliances import ally_of, without
from app.rooms.model.commands.base import Command, Effect, Moment, Nonce, Scene
from app.rooms.model.room import Result, Room, Timer
from engine.game import IllegalActionError, State, is_undo
from engine.replay import begin

MAX_UNDOS = 20
"""In one turn."""
UNDOS_END_AT = 10_000
"""Actions in a game. Without undos, the rules themselves bring every game to an end."""
STANDIN_LEVEL = "medium"


def undos_spent(room: Room) -> bool:
    return room.timer.undos >= MAX_UNDOS or room.played >= UNDOS_END_AT


def require_playing(room: Room) -> None:
    require(room.status == "playing", "not_allowed", "No game is being played.")


def finish(room: Room, state: State, moment: Moment) -> Room:
    assert state.winner is not None
    seats = {seat: person for seat, person in room.seats.items() if person}
    result = Result(
        room.number,
        room.game,
        state.winner,
        seats,
        room.dice,
        room.first,
        moment.seq,
        room.position,
        room.resigned,
        room.stood_in,
    )
    if winner := room.holder(state.winner):
        room = room.changing(winner.id, wins=winner.wins + 1)
    return replace(
        room,
        state=state,
        results=(*room.results, result),
        timer=Timer(acted=moment.now),
        alliances=(),
        offers=(),
        betrayals=(),
        standins=(),
        formers={},
        resigned={},
        stood_in={},
    )


def _covered(room: Room) -> Room:
    """Count this turn, once, as one that a bot played in place of a person."""
    seat = room.current.turn
    if room.timer.covered or room.actor != seat:
        return room
    stood_in = {**room.stood_in, seat: room.stood_in.get(seat, 0) + 1}
    return replace(room, stood_in=stood_in, timer=replace(room.timer, covered=True))


class Start(Command, frozen=True, tag="start"):
    first: str | None = None
    nonce: Nonce | None = None

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        roster.require_host(room, by)
        roster.require_waiting(room)
        if self.first is not None:
            roster.require_seat(room, self.first)
        ready = all(person == by or person in room.ready for person in room.seats.values())
        require(ready, "not_ready", "Every seat needs a player who is ready.")
        first = self.first or room.seat_of(room.starter)
        return replace(self, first=first if room.position is None else None)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        if self.nonce:
            room = roster.with_nonce(room, room.player_seat(by), self.nonce)
        seats = tuple(room.seats)
        state, events = begin(room.rules, seats, self.first, room.position, moment.draws(room))
        timer = Timer(acted=moment.now, began=moment.now, ply=state.ply)
        return Effect(replace(room, state=state, first=moment.seq, ready=(), timer=timer), events)


class Act(Command, frozen=True, tag="act"):
    ply: int
    action: dict[str, Any]
    betray: bool = False

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        seat, state = room.player_seat(by), room.state
        if state is not None and self.ply != state.ply:
            raise RefusalError("stale", f"The game is at ply {state.ply}.")
        require_playing(room)
        state = room.current
        if state.actor != seat:
            raise RefusalError("not_your_turn", f"It is {state.actor}'s turn.")
        try:
            action = room.rules.canonical(state, self.action)
        except IllegalActionError:
            raise RefusalError("illegal", "That is not one of the legal actions.") from None
        if is_undo(action) and undos_spent(room):
            raise RefusalError("limit_reached", "No undo is left. Finish the turn.")
        ally = ally_of(room, seat)
        betrays = ally is not None and ally in room.rules.victims(state, action)
        if betrays and not self.betray:
            raise RefusalError("would_betray", f"That would betray {ally}, your ally.")
        return replace(self, action=action, betray=betrays)

    def says(self, room: Room, by: str) -> Message | None:
        if not self.betray:
            return None
        seat = room.player_seat(by)
        return Message(by, TABLE, seat, line="betray", about=ally_of(room, seat))

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        seat = room.current.actor
        if seat in room.standins:
            room = replace(room, standins=tuple(s for s in room.standins if s != seat))
        if seat in room.resigned:
            room = _covered(room)
        return self._play(room, moment, room.timer.misses if room.people[by].bot else 0)

    def _play(self, room: Room, moment: Moment, misses: int) -> Effect:
        before, timer, now = room.current, room.timer, moment.now
        state, events = room.rules.apply(before, self.action, moment.draws(room))
        if self.betray and (ally := ally_of(room, seat := before.actor or "")):
            events = [{"type": "betrayal", "seat": seat, "other": ally}, *events]
            betrayals = tuple(dict.fromkeys((*room.betrayals, (seat, ally))))
            room = replace(room, alliances=without(room.alliances, seat), betrayals=betrayals)
        if state.winner is not None:
            return Effect(finish(room, state, moment), events)
        if state.actor == before.actor and state.turn == before.turn and not timer.paused:
            timer = replace(
                timer, acted=now, misses=misses, undos=timer.undos + is_undo(self.action)
            )
        else:
            timer = Timer(acted=now, began=now, ply=state.ply, misses=misses)
        return Effect(replace(room, state=state, timer=timer, played=room.played + 1), events)


class ActFor(Act, frozen=True, tag="act_for"):
    """A stand-in's action, for the person who holds the seat."""

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        require(waiting.stood_in(room), "not_allowed", "The player has taken the seat back.")
        return super().check(room, by, scene)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        room, events = self._play(seen := _covered(room), moment, room.timer.misses)
        return Effect(room, [{**event, "standin": seen.actor} for event in events])
