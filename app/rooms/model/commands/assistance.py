"""What the server does for a player who asks: formalities, hints and take-backs."""

from app.platform.refusal import require
from app.rooms.model import bookmarks, waiting
from app.rooms.model.commands.alliances import counted
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.commands.turns import UNDOS_END_AT, Act, require_playing
from app.rooms.model.parts import Timer
from app.rooms.model.room import Room
from engine import alliances
from engine.alliances import Diplomacy
from engine.replay import take_back


@sendable
class Autoplay(Command, frozen=True, tag="autoplay"):
    roll: bool | None = None
    place: bool | None = None

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        wishes = {"roll": self.roll, "place": self.place}
        given = {kind: wish for kind, wish in wishes.items() if wish is not None}
        return Effect(room.changing(by, auto=room.people[by].auto | given))


class ActAuto(Act, frozen=True, tag="act_auto"):
    """A formality. It is no sign that its player is there, and no stand-in's turn."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(waiting.automatic(room), "not_allowed", "The player wants to play this.")
        return super().check(room, by, context)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        after, events = self._play(room, context, room.timing.timer.misses)
        return Effect(after, [{**event, "auto": room.actor} for event in events])


class Hinted(Command, frozen=True, tag="hinted"):
    """A player's first hint in a game, which then leaves their rating as it is."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require_playing(room)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if context.version < 3:
            return Effect(room.with_conduct(aided=True))
        return Effect(
            room.with_conduct(helped={**room.conduct.helped, room.player_seat(by): "help"})
        )


@sendable
class TakeBack(Command, frozen=True, tag="take_back"):
    """Back to the sender's latest choice. The draws go on, so the dice to come are new ones."""

    to: int
    """The ply of that choice, so that two taps take back one move."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        require_playing(room)
        require(room.against_bots, "not_allowed", "A move can be taken back only against bots.")
        require(not room.timing.held, "paused", "The host has paused the game.")
        require(
            room.play.played < UNDOS_END_AT, "limit_reached", "No take-back is left in this game."
        )
        bookmark = bookmarks.latest(room)
        found = bookmark is not None and bookmark.state["ply"] == self.to
        require(found, "stale", "That is not the move to take back now.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        index = [each.state["ply"] for each in room.play.bookmarks].index(self.to)
        then, now = room.play.bookmarks[index], context.now
        state, events = take_back(room.rules, then.state, room.current.ply, room.player_seat(by))
        wrongs = then.diplomacy.betrayals if then.diplomacy else ()
        for seat in room.seats:
            who = room.holder(seat)
            assert who is not None
            kept, broken = then.words.get(who.id, (0, 0))
            still = (
                (traitor, number)
                for traitor, number in who.betrayed_by
                if number < room.play.number or (room.seat_of(traitor), seat) in wrongs
            )
            room = room.changing(who.id, betrayed_by=tuple(still))
            room = counted(room, who.id, kept - who.kept, broken - who.broken)
        room = (
            room.with_play(
                state=state, bookmarks=room.play.bookmarks[:index], played=room.play.played + 1
            )
            .with_alliances(
                diplomacy=alliances.take_back(
                    room.alliances.diplomacy, then.diplomacy or Diplomacy(), state.ply
                )
            )
            .with_timing(timer=Timer(acted=now, began=now, ply=state.ply))
            .with_conduct(helped={**room.conduct.helped, room.player_seat(by): "help"})
        )
        return Effect(room, events)
