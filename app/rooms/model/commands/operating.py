"""What the operator does to a room. No socket can send these."""

from typing import Self

from msgspec.structs import replace

from app.platform.clean_text import clean_title
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.room import Room


class Unlist(Command, frozen=True, tag="unlist"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_hosting(listed=False))


class Retitle(Command, frozen=True, tag="retitle"):
    title: str

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        return replace(self, title=clean_title(self.title, "bad_request"))

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_hosting(title=self.title, titled_by=by))

    def anonymous(self) -> Self:
        return replace(self, title="")
