"""How the host deals with someone who is not wanted."""

from app.platform.refusal import RefusalError, require
from app.rooms.model import roster
from app.rooms.model.commands.base import (
    ApplyContext,
    CheckContext,
    Command,
    Effect,
    sendable,
)
from app.rooms.model.commands.standins import lost_seat
from app.rooms.model.room import Room


@sendable
class Remove(Command, frozen=True, tag="remove"):
    seat: str | None = None
    person: str | None = None
    hide: bool = False

    @property
    def rewrites_chat(self) -> bool:
        return self.hide

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_host(room, by)
        target = room.people.get(self.person) if self.person else room.holder(self.seat)
        if target is None or (target.gone and target.bot):
            raise RefusalError("bad_command", "Name the seat or the person to remove.")
        require(target.id != by, "not_allowed", "To go yourself, leave.")
        retakes = room.status == "playing" and lost_seat(room, target.id)
        require(not retakes, "not_allowed", "They may take their seat back until the game ends.")
        if room.seat_of(target.id):
            roster.require_waiting(room)
        if room.host_is_temporary and not target.bot:
            if not room.seat_of(target.id) or target.id in room.seating.ready:
                roster.require_real_host(room, by)
            return Vacate(id=self.id, person=target.id)
        return Remove(id=self.id, person=target.id, hide=self.hide)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        assert self.person is not None
        if not room.people[self.person].gone:
            room = roster.dismiss(room, self.person)
        target = room.people[self.person]
        if target.bot or context.version == 1:
            return Effect(room)
        # A guest on the host's own tablet goes, but the tablet stays welcome.
        barred = tuple(key for key in target.past_keys if key not in room.people[by].keys)
        hidden = self.hide or target.hidden
        return Effect(room.changing(target.id, removed=True, past_keys=barred, hidden=hidden))


class Vacate(Command, frozen=True, tag="vacate"):
    """What a temporary host can do about someone who holds up the start: they lose the seat."""

    person: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.unseat(room, self.person))


class AboutSomeoneGone(Command, frozen=True):
    person: str

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        roster.require_real_host(room, by)
        require(self.person in room.people, "bad_command", "There is no such person here.")
        require(room.people[self.person].gone, "not_allowed", "That person is in the room.")
        return self


@sendable
class Readmit(AboutSomeoneGone, frozen=True, tag="readmit"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.changing(self.person, removed=False))


@sendable
class Hide(AboutSomeoneGone, frozen=True, tag="hide"):
    hidden: bool = True

    @property
    def rewrites_chat(self) -> bool:
        return True

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.changing(self.person, hidden=self.hidden))
