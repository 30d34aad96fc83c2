"""What the server does for a player who asks: formalities and hints."""

from msgspec.structs import replace

from app.refusal import require
from app.rooms.model import waiting
from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.commands.turns import Act, require_playing
from app.rooms.model.room import Room


class Autoplay(Command, frozen=True, tag="autoplay"):
    roll: bool | None = None
    place: bool | None = None

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        wishes = {"roll": self.roll, "place": self.place}
        given = {kind: wish for kind, wish in wishes.items() if wish is not None}
        return Effect(room.changing(by, auto=room.people[by].auto | given))


class ActAuto(Act, frozen=True, tag="act_auto"):
    """A formality. It is no sign that its player is there, and no stand-in's turn."""

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        require(waiting.automatic(room), "not_allowed", "The player wants to play this.")
        return super().check(room, by, scene)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        after, events = self._play(room, moment, room.timer.misses)
        return Effect(after, [{**event, "auto": room.actor} for event in events])


class Hinted(Command, frozen=True, tag="hinted"):
    """The first hint of a game, after which it counts for no rating."""

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        require_playing(room)
        return self

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(replace(room, aided=True))
