"""What follows from time passing: stalls, deadlines, and the winner's minute."""

from app.platform.durations import DAY, HOUR, MINUTE, SECOND
from app.rooms.model.attendance import Attendance
from app.rooms.model.parts import Holiday, Timer
from app.rooms.model.room import Room

FORMALITIES = ("roll", "place")
PATIENCE = MINUTE
SLOW_PATIENCE = 2 * DAY
"""How long someone must be away from a slow room before their seat can be asked for."""
SEEN_EVERY = HOUR
"""How often a slow room logs that a player is there, so that an absence outlasts a restart."""


def awaited(room: Room) -> str | None:
    """The person who must act, unless a bot holds the seat or stands in."""
    seat = None if room.timing.held else room.actor
    holder = room.holder(seat)
    return None if holder is None or holder.bot or seat in room.seating.standins else holder.id


def expected(room: Room) -> tuple[str, ...]:
    """The players of a tournament's table who have yet to arrive."""
    return room.fixture.expected if room.fixture and room.status == "playing" else ()


def stood_in(room: Room) -> bool:
    """A stand-in must make the next move."""
    return room.actor is not None and (
        room.timing.timer.expired or room.actor in room.seating.standins
    )


def automated(room: Room, person: str | None) -> list[str]:
    """The kinds of formality that the server plays for this person."""
    if person is None:
        return []
    who = room.people[person]
    return [kind for kind in FORMALITIES if who.auto.get(kind, room.slow)]


def automatic(room: Room) -> bool:
    """The next action is a formality that its player has left to the server."""
    person = awaited(room)
    if room.timing.timer.expired or not (kinds := automated(room, person)):
        return False
    legal = room.rules.legal(room.play.state)
    kind = legal[0]["type"]
    choiceless = len(legal) == 1 or (kind == "place" and all(a["type"] == kind for a in legal))
    return kind in kinds and choiceless


def chooser(room: Room) -> str | None:
    """The person for whom the game waits, since nobody will act for them."""
    return None if room.timing.timer.expired or automatic(room) else awaited(room)


def left_to_bots(room: Room) -> bool:
    """The next action is the server's to make."""
    return room.actor is not None and not room.timing.held and chooser(room) is None


def plays_unwatched(room: Room) -> bool:
    """Bots go on with nobody connected where someone is waiting for them."""
    return bool((room.slow or room.fixture) and room.humans())


def stood_still(holiday: Holiday, timer: Timer) -> int:
    """How much of the actor's holiday falls within their turn."""
    return max(0, holiday.ends - max(holiday.began, timer.began))


def deadline(room: Room) -> int | None:
    """When the actor's allowance ends, in play time."""
    if (
        room.timing.clock is None
        or room.timing.timer.paused
        or awaited(room) in (None, *expected(room))
    ):
        return None
    timer, holiday = room.timing.timer, room.timing.holidays.get(awaited(room) or "")
    return (
        timer.began + room.timing.clock * SECOND + (stood_still(holiday, timer) if holiday else 0)
    )


def stalled(room: Room, attendance: Attendance, now: int) -> bool:
    person = awaited(room)
    if person is None or room.timing.timer.expired or room.slow or person in expected(room):
        return False
    return max(now - room.timing.timer.acted, attendance.gone_for(person, now)) >= PATIENCE


def long_gone(room: Room, person: str, attendance: Attendance, now: int) -> bool:
    if not room.slow:
        return attendance.gone_for(person, now) >= PATIENCE
    if person in room.timing.holidays:
        return False
    left_by = room.seating.seen[person] + SEEN_EVERY if person in room.seating.seen else None
    return attendance.gone_for(person, now, left_by) >= SLOW_PATIENCE


def claimable(room: Room, attendance: Attendance, now: int) -> tuple[str, ...]:
    """The seats that a spectator may ask for."""
    if attendance.all_here(room.seats.values()):
        return ()
    people = room.humans()
    if len(people) < 2 or room.fixture:  # There, the organiser gives seats back.
        return ()
    return tuple(seat for seat, who in people.items() if long_gone(room, who, attendance, now))


def proposers(room: Room, now: int) -> list[str]:
    """The seats that may propose the next game."""
    if room.status != "over" or room.fixture:
        return []
    people = room.humans()
    winner = room.results[-1].verdict.winner
    if winner in people and now - room.timing.timer.acted < PATIENCE:
        return [winner]
    return list(people)
