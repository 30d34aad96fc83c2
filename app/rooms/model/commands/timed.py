"""The commands that time gives. They are checked like any other, so each happens once."""

from msgspec.structs import replace

from app.refusal import require
from app.rooms.model import waiting
from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.room import Room

MISSES_A_SEAT = 2


class Timed(Command, frozen=True):
    def check(self, room: Room, by: str, scene: Scene) -> Command:
        require(due(room, scene) == self, "not_allowed", "It is done, or no longer needed.")
        return self


class Timeout(Timed, frozen=True, tag="timeout"):
    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        timer = replace(room.timer, expired=True, misses=room.timer.misses + 1)
        return Effect(replace(room, timer=timer), [{"type": "timeout", "seat": room.actor}])


class Pause(Timed, frozen=True, tag="pause"):
    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(replace(room, timer=replace(room.timer, paused=True)))


class Unpause(Timed, frozen=True, tag="unpause"):
    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        timer = replace(room.timer, paused=False, misses=0, acted=moment.now, began=moment.now)
        return Effect(replace(room, timer=timer))


class PassHost(Timed, frozen=True, tag="pass_host"):
    person: str

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(replace(room, host=self.person))


def due(room: Room, scene: Scene) -> Timed | None:
    """What the server must do in this room now, if anything."""
    timer, attendance, now = room.timer, scene.attendance, scene.now
    present = [person for person in room.seats.values() if person and person in attendance]
    if timer.paused and present:
        return Unpause()
    deadline = waiting.deadline(room)
    if deadline is not None and now >= deadline and not timer.expired:
        deserted = not present and timer.misses >= MISSES_A_SEAT * len(room.humans())
        return Pause() if deserted else Timeout()
    if present and room.host and attendance.gone_for(room.host, now) >= waiting.PATIENCE:
        return PassHost(person=present[0])
    return None
