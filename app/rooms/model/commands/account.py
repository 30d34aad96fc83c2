"""What people do about themselves: their name, their credentials, whom they hear."""

from typing import ClassVar

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import roster
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.commands.entering import Naming
from app.rooms.model.room import Room

LATER_KEYS = 20


def _require_not_playing(room: Room, person: str) -> None:
    playing = room.status == "playing" and room.seat_of(person)
    require(not playing, "not_allowed", "That must wait for the end of the game.")


@sendable
class Rename(Naming, frozen=True, tag="rename"):
    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        _require_not_playing(room, by)
        locked = room.people[by].name_locked
        require(not locked, "not_allowed", "The operator has given you this name.")
        return replace(self.named(room, by), locked=False)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.changing(by, name=self.name, tag=self.tag_in(room, by), erased=False))


@sendable
class Erase(Command, frozen=True, tag="erase"):
    scrubs: ClassVar[bool] = True

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if room.hosting.titled_by == by and context.version >= 3:
            room = room.with_hosting(title="")
        tag = roster.plain_tag(room, roster.ERASED_NAME, by)
        return Effect(room.changing(by, name=roster.ERASED_NAME, tag=tag, erased=True))


@sendable
class Leave(Command, frozen=True, tag="leave"):
    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        _require_not_playing(room, by)
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.dismiss(room, by))


@sendable
class Mute(Command, frozen=True, tag="mute"):
    person: str
    muted: bool = True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(self.person in room.people, "bad_command", "There is no such person here.")
        require(self.person != by, "not_allowed", "You can't mute yourself.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        others = tuple(person for person in room.people[by].muted if person != self.person)
        return Effect(room.changing(by, muted=(*others, self.person) if self.muted else others))


class AddKey(Command, frozen=True, tag="add_key"):
    """One more credential: a private link's token, or the cookie of a browser that opened one."""

    key: str
    kept: int = 20
    """How many of the later credentials stay."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(not room.people[by].gone, "bad_token", "That person has left the room.")
        return replace(self, kept=LATER_KEYS)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        keys = {**room.people[by].keys, self.key: context.seq}
        first = min(keys.values())
        later = sorted((key for key in keys if keys[key] > first), key=keys.__getitem__)
        for key in later[: -self.kept]:
            del keys[key]
        return Effect(room.changing(by, keys=keys))


class KeepKey(Command, frozen=True, tag="keep_key"):
    key: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.changing(by, keys={self.key: room.people[by].keys[self.key]}))


@sendable
class Revoke(Command, frozen=True, tag="revoke"):
    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        assert context.key is not None
        return KeepKey(id=self.id, key=context.key)
