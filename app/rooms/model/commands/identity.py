"""What befalls a human, as it reaches one of their people. No socket can send these."""

from typing import ClassVar

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import roster
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.account import Erase
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.commands.entering import Naming
from app.rooms.model.commands.resigning import concede, ends_the_game, leave_to_bot
from app.rooms.model.commands.turns import STANDIN_LEVEL
from app.rooms.model.room import Room
from engine.replay import heir


class Imposed(Command, frozen=True):
    """Even a room that is full takes it."""


class DropKey(Imposed, frozen=True, tag="drop_key"):
    """A browser has been signed out."""

    key: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        keys = {key: seq for key, seq in room.people[by].keys.items() if key != self.key}
        return Effect(room.changing(by, keys=keys))


class KeepKeys(Imposed, frozen=True, tag="keep_keys"):
    """All the person's other credentials end."""

    keys: tuple[str, ...] = ()

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        return replace(self, keys=tuple(key for key in self.keys if key in room.people[by].keys))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        keys = room.people[by].keys
        return Effect(room.changing(by, keys={key: keys[key] for key in self.keys}))


class GiveBack(Imposed, frozen=True, tag="give_back"):
    """An organiser's link replaces all credentials. Anyone may hold it, so it opens no secret."""

    keys: tuple[str, ...] = ()

    @property
    def rewrites_chat(self) -> bool:
        return True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        return replace(self, keys=()) if room.people[by].gone else self

    def says(self, room: Room, by: str) -> Message | None:
        playing = room.status == "playing"
        return Message(by, TABLE, room.seat_of(by), line="given_back") if playing else None

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        keys = dict.fromkeys(self.keys, context.seq)
        room = room.changing(by, keys=keys, whispers_after=context.seq)
        diplomacy = room.alliances.diplomacy.without_offers(room.seat_of(by) or "")
        return Effect(room.with_alliances(diplomacy=diplomacy))


class Renamed(Naming, frozen=True, tag="renamed"):
    """By an organiser or the operator, at any time."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(not room.people[by].erased, "not_allowed", "That person has been erased.")
        return self.named(room, by)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        tag, locked = self.tag_in(room, by), self.locked or room.people[by].name_locked
        return Effect(room.changing(by, name=self.name, tag=tag, name_locked=locked))


class Vanish(Imposed, frozen=True, tag="vanish"):
    """Someone is erased for good, in one entry: their game, their words and their credentials."""

    winner: str | None = None
    """If that ends the game."""
    level: str | None = None
    """Or else the bot that finishes it."""

    scrubs: ClassVar[bool] = True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        seat = room.seat_of(by) if room.status == "playing" else None
        if seat and ends_the_game(room):
            return Vanish(id=self.id, winner=heir(room.rules, room.play.state, seat))
        return Vanish(id=self.id, level=STANDIN_LEVEL if seat else None)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        effect = Effect(room)
        if self.winner or self.level:
            seat = room.player_seat(by)
            room = room.with_conduct(vanished=(*room.conduct.vanished, seat))
            if self.winner:
                effect = concede(room, seat, self.winner, context)
            elif self.level:
                resigned = [{"type": "resign", "seat": seat}]
                effect = Effect(leave_to_bot(room, seat, self.level, context), resigned)
        room = Erase().apply(effect.room, by, context).room
        return Effect(room if room.people[by].gone else roster.dismiss(room, by), effect.events)
