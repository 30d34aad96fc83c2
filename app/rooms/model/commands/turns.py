"""A game, from its start to its end."""

import dataclasses
from typing import Any, cast

from msgspec.structs import replace

from app.platform.refusal import RefusalError, require
from app.rooms.model import bookmarks, outcomes, roster, waiting
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.alliances import changed
from app.rooms.model.commands.base import (
    ApplyContext,
    CheckContext,
    Command,
    Effect,
    Nonce,
    sendable,
)
from app.rooms.model.parts import Alliances, Conduct, Timer
from app.rooms.model.room import Result, Room
from engine import alliances
from engine.game import Action, Allying, IllegalActionError, State, is_undo
from engine.replay import begin

MAX_UNDOS = 20
"""In one turn."""
UNDOS_END_AT = 10_000
"""Actions in a game. Without undos, the rules themselves bring every game to an end."""
STANDIN_LEVEL = "medium"


def undos_spent(room: Room) -> bool:
    return room.timing.timer.undos >= MAX_UNDOS or room.play.played >= UNDOS_END_AT


def require_playing(room: Room) -> None:
    require(room.status == "playing", "not_allowed", "No game is being played.")


def _broken(room: Room, action: Action) -> list[alliances.Promise]:
    diplomacy = room.alliances.diplomacy
    if not diplomacy.pacts and not diplomacy.promises:
        return []
    return alliances.broken_by(diplomacy, room.rules, room.play.state, [action])[0]


def _harms_an_ally(broken: list[alliances.Promise]) -> bool:
    return broken[0].allied and broken[0].kind == "spare"


def scored(room: Room, result: Result, points: int = 1) -> Room:
    """With `points` added to the score of each winner."""
    for seat in result.verdict.winners:
        winner = room.people[result.player(seat)]
        room = room.changing(winner.id, wins=winner.wins + points)
    return room


def _seated_again(room: Room) -> Room:
    """Whoever resigned takes their seat back from the bot, and so has one in the next game."""
    for seat, person in room.conduct.resigned.items():
        bot = room.holder(seat)
        if bot and bot.bot and seat not in room.conduct.replaced and not room.people[person].gone:
            room = roster.dismiss(replace(room, seats={**room.seats, seat: person}), bot.id)
    return room


def finish(room: Room, state: State, context: ApplyContext) -> Room:
    assert state.winner is not None
    if context.version == 1 and room.hints_open:  # Those entries don't note a hint.
        room = room.with_conduct(aided=True)
    result = Result(
        number=room.play.number,
        game=room.play.game,
        seats={seat: person for seat, person in room.seats.items() if person},
        dice=room.play.dice,
        first=room.play.first,
        last=context.seq,
        position=room.play.position,
        resigned=room.conduct.resigned,
        stood_in=room.conduct.stood_in,
        words=room.conduct.words,
        options=room.play.options,
        diplomacy=room.alliances.diplomacy.history,
        winners_on_the_board=tuple(alliances.winners(room.alliances.diplomacy, room.rules, state)),
        verdict=outcomes.verdict_of(room, state),
    )
    room = scored(room, result)
    if context.version >= 3 and not room.fixture:
        room = _seated_again(room)
    room = replace(room, results=(*room.results, result), conduct=Conduct(), alliances=Alliances())
    room = room.with_play(state=state, bookmarks=()).with_hosting(motion=None)
    room = room.with_timing(timer=Timer(acted=context.now), held=None, holds=0)
    room = room.with_timing(holidays={}, days_off={}, longer=None)
    return room.with_seating(standins=(), formers={})


def _turn_played(room: Room, seat: str) -> Room:
    count = room.conduct.turns.get(seat, 0)
    if count >= outcomes.LEAST_TURNS or seat in room.conduct.resigned:
        return room
    return room.with_conduct(turns={**room.conduct.turns, seat: count + 1})


def _covered(room: Room) -> Room:
    """Count this turn, once, as one that a bot played in place of a person."""
    seat = room.current.turn
    if room.timing.timer.covered or room.actor != seat:
        return room
    stood_in = {**room.conduct.stood_in, seat: room.conduct.stood_in.get(seat, 0) + 1}
    return room.with_conduct(stood_in=stood_in).with_timing(
        timer=replace(room.timing.timer, covered=True)
    )


@sendable
class Start(Command, frozen=True, tag="start"):
    first: str | None = None
    nonce: Nonce | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        roster.require_waiting(room)
        if self.first is not None:
            roster.require_seat(room, self.first)
        ready = all(person == by or person in room.seating.ready for person in room.seats.values())
        require(ready, "not_ready", "Every seat needs a player who is ready.")
        first = self.first or room.seat_of(room.hosting.starter)
        return replace(self, first=first if room.play.position is None else None)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.nonce and (own := room.seat_of(by)):
            room = roster.with_nonce(room, own, self.nonce)
        seats = tuple(room.seats)
        state, events = begin(
            room.rules, seats, self.first, room.play.position, context.draws(room)
        )
        timer = Timer(acted=context.now, began=context.now, ply=state.ply)
        room = (
            room.with_play(state=state, first=context.seq)
            .with_seating(ready=())
            .with_timing(timer=timer)
        )
        return Effect(room.with_alliances(diplomacy=alliances.opening(room.rules, state)), events)


@sendable
class Act(Command, frozen=True, tag="act"):
    ply: int
    action: dict[str, Any]
    betray: bool = False

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        seat, state = room.player_seat(by), room.play.state
        if state is not None and self.ply != state.ply:
            raise RefusalError("stale", f"The game is at ply {state.ply}.")
        require_playing(room)
        require(not room.timing.held, "paused", "The host has paused the game.")
        state = room.current
        if state.actor != seat:
            raise RefusalError("not_your_turn", f"It is {state.actor}'s turn.")
        try:
            action = room.rules.canonical(state, self.action)
        except IllegalActionError:
            raise RefusalError("illegal", "That is not one of the legal actions.") from None
        if is_undo(action) and undos_spent(room):
            raise RefusalError("limit_reached", "No undo is left. Finish the turn.")
        broken = _broken(room, action)
        if broken and not self.betray:
            harm = "betray" if _harms_an_ally(broken) else "break your promise to"
            raise RefusalError("would_betray", f"That would {harm} {broken[0].target}.")
        return replace(self, action=action, betray=bool(broken))

    def says(self, room: Room, by: str) -> Message | None:
        broken = _broken(room, self.action) if self.betray else []
        broken = [w for w in broken if not (w.allied and cast("Allying[State]", room.rules).teams)]
        if not broken:
            return None
        about, *others = dict.fromkeys(word.target for word in broken)
        said = Message(
            by, TABLE, room.seat_of(by), line="betray", about=about, others=tuple(others)
        )
        return replace(said, promise=not _harms_an_ally(broken), standin=isinstance(self, ActFor))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat = room.current.actor
        if seat in room.seating.standins:
            room = room.with_seating(standins=tuple(s for s in room.seating.standins if s != seat))
        if seat in room.conduct.resigned:
            room = _covered(room)
        return self._play(room, context, room.timing.timer.misses if room.people[by].bot else 0)

    def _play(self, room: Room, context: ApplyContext, misses: int) -> Effect:
        room = bookmarks.noted(room, self.action)
        before, timer, now = room.current, room.timing.timer, context.now
        play = room.rules.play if context.checked else room.rules.apply
        state, events = play(before, self.action, context.draws(room))
        change = alliances.follow(room.alliances.diplomacy, room.rules, before, self.action, state)
        if change.events:
            first = [event for event in change.events if event["type"] == "betrayal"]
            events = [*first, *events, *(event for event in change.events if event not in first)]
        if isinstance(self, ActFor):
            change = dataclasses.replace(change, broken=())  # The person's word is not at stake.
        room = changed(room, change)
        if state.turn != before.turn:
            room = _turn_played(room, before.turn)
        if state.winner is not None:
            return Effect(finish(room, state, context), events)
        if state.actor == before.actor and state.turn == before.turn and not timer.paused:
            timer = replace(
                timer, acted=now, misses=misses, undos=timer.undos + is_undo(self.action)
            )
        else:
            timer = Timer(acted=now, began=now, ply=state.ply, misses=misses)
        return Effect(
            room.with_play(state=state, played=room.play.played + 1).with_timing(timer=timer),
            events,
        )


class ActFor(Act, frozen=True, tag="act_for"):
    """A stand-in's action, for the person who holds the seat."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(waiting.stood_in(room), "not_allowed", "The player has taken the seat back.")
        return super().check(room, by, context)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        room, events = self._play(seen := _covered(room), context, room.timing.timer.misses)
        return Effect(room, [{**event, "standin": seen.actor} for event in events])
