"""What the operator does to a room. No socket can send these."""

from typing import Self

from msgspec.structs import replace

from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.room import Room
from app.rooms.model.text import clean_title


class Unlist(Command, frozen=True, tag="unlist"):
    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(room.with_hosting(listed=False))


class Retitle(Command, frozen=True, tag="retitle"):
    title: str

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        return replace(self, title=clean_title(self.title, "bad_request"))

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(room.with_hosting(title=self.title, titled_by=by))

    def anonymous(self) -> Self:
        return replace(self, title="")
