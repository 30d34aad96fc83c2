"""The commands that time gives. They are checked like any other, so each happens once."""

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import holidays, pool, roster, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands import hosting
from app.rooms.model.commands.base import SERVER, ApplyContext, CheckContext, Command, Effect
from app.rooms.model.commands.resigning import concede, ends_the_game, leave_to_bot
from app.rooms.model.commands.turns import STANDIN_LEVEL, Start
from app.rooms.model.room import Room
from engine.replay import heir

MISSES_A_SEAT = 2


class Timed(Command, frozen=True):
    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(due(room, context) == self, "not_allowed", "It is done, or no longer needed.")
        return self


class Timeout(Timed, frozen=True, tag="timeout"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        timer = replace(room.timing.timer, expired=True, misses=room.timing.timer.misses + 1)
        return Effect(room.with_timing(timer=timer), [{"type": "timeout", "seat": room.actor}])


class Pause(Timed, frozen=True, tag="pause"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_timing(timer=replace(room.timing.timer, paused=True)))


class Unpause(Timed, frozen=True, tag="unpause"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        timer = replace(
            room.timing.timer, paused=False, misses=0, acted=context.now, began=context.now
        )
        return Effect(room.with_timing(timer=timer))


class PassHost(Timed, frozen=True, tag="pass_host"):
    person: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        absent = None if context.version == 1 else room.hosting.absent_host or room.hosting.host
        absent = None if absent == self.person else absent
        return Effect(room.with_hosting(host=self.person, absent_host=absent))


class Seen(Timed, frozen=True, tag="seen"):
    people: tuple[str, ...]

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(
            room.with_seating(seen=room.seating.seen | dict.fromkeys(self.people, context.now))
        )


class TellExpiry(Timed, frozen=True, tag="tell_expiry"):
    def says(self, room: Room, by: str) -> Message:
        seat, other = room.alliances.expired[0]
        return Message(room.seats[seat] or SERVER, TABLE, seat, line="expire", about=other)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(room.with_alliances(expired=room.alliances.expired[1:]))


class WindUp(Timed, frozen=True, tag="wind_up"):
    """Ends a game that a release of format 1 left to bots. Its last person sits down again."""

    seat: str
    winner: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        person, bot = room.conduct.resigned[self.seat], room.holder(self.seat)
        assert bot is not None
        room = roster.dismiss(roster.seat_person(room, person, self.seat), bot.id)
        room, events = concede(room, self.seat, self.winner, context)
        return Effect(roster.unseat(room, person) if room.people[person].gone else room, events)


class Release(Timed, frozen=True, tag="release"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return hosting.released(room, context.now)


class EndHoliday(Timed, frozen=True, tag="end_holiday"):
    person: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(holidays.ended(room, self.person, context.now))


class FreeSeat(Timed, frozen=True, tag="free_seat"):
    person: str

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.unseat(room, self.person))


class Launch(Timed, frozen=True, tag="launch"):
    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Start().apply(room, by, context)


def _among_strangers(room: Room, context: CheckContext) -> Timed | None:
    """Nobody waits for someone who has gone, nor for a host's word."""
    attendance, people = context.attendance, room.humans().values()
    for person in people:
        if attendance.gone_for(person, context.now) >= pool.PRESENT:
            return FreeSeat(person=person)
    ready = all(who in room.seating.ready for who in room.seats.values())
    return Launch() if ready and people and all(who in attendance for who in people) else None


def _arrived(room: Room, people: tuple[str, ...], now: int) -> Room:
    assert room.fixture is not None
    expected = tuple(person for person in room.fixture.expected if person not in people)
    if waiting.awaited(room) in people:
        room = room.with_timing(timer=replace(room.timing.timer, acted=now, began=now))
    return replace(room, fixture=room.fixture and replace(room.fixture, expected=expected))


class Arrive(Timed, frozen=True, tag="arrive"):
    people: tuple[str, ...]

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(_arrived(room, self.people, context.now))


class Forfeit(Timed, frozen=True, tag="forfeit"):
    """A player never came. Of four, a bot plays, and they can still take the seat back."""

    seat: str
    level: str
    winner: str | None = None
    """If that ends the game."""

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        person = room.humans()[self.seat]
        room = _arrived(room, (person,), context.now)
        assert room.fixture is not None
        missing = (room.seat_of(who) for who in room.fixture.expected if self.winner)
        absent = (*room.fixture.absent, self.seat, *filter(None, missing))
        room = replace(room, fixture=replace(room.fixture, absent=absent))
        if self.winner:
            return concede(room, self.seat, self.winner, context)
        room = leave_to_bot(room, self.seat, self.level, context)
        room = room.with_seating(formers={**room.seating.formers, person: self.seat})
        return Effect(room, [{"type": "no_show", "seat": self.seat}])


def _arrivals(room: Room, context: CheckContext) -> Timed | None:
    expected = waiting.expected(room)
    here = (who for who in expected if who in context.attendance or not room.seat_of(who))
    if come := tuple(here):
        return Arrive(people=come)
    if not expected or room.fixture is None or context.now < room.fixture.grace:
        return None
    seat = room.player_seat(expected[0])
    winner = heir(room.rules, room.play.state, seat) if ends_the_game(room) else None
    return Forfeit(seat=seat, level=STANDIN_LEVEL, winner=winner)


def _next_host(room: Room, present: list[str], context: CheckContext) -> str | None:
    """The role leaves a host who is away once someone has waited a minute, and comes back."""
    attendance, now, former = context.attendance, context.now, room.hosting.absent_host
    if (
        former != room.hosting.host
        and former in attendance
        and former in (*present, room.hosting.organiser)
    ):
        return former
    if room.hosting.host is None or attendance.gone_for(room.hosting.host, now) < waiting.PATIENCE:
        return None
    return next((who for who in present if attendance.here_for(who, now) >= waiting.PATIENCE), None)


def at_ease(room: Room, attendance: Attendance, now: int) -> bool:
    """A quick test for the usual table, where time changes nothing: all are here, and playing."""
    timed = (
        room.timing.clock
        or room.slow
        or room.fixture
        or room.timing.held
        or room.timing.timer.paused
    )
    return (
        not (timed or room.alliances.expired or room.hosting.absent_host)
        and now - room.timing.timer.acted < waiting.PATIENCE
        and room.status == "playing"
        and attendance.all_here((room.hosting.host, *room.seats.values()))
    )


def due(room: Room, context: CheckContext) -> Timed | None:
    """What the server must do in this room now, if anything."""
    timer, attendance, now = room.timing.timer, context.attendance, context.now
    present = [person for person in room.seats.values() if person and person in attendance]
    if room.alliances.expired:
        return TellExpiry()
    if room.timing.held and now - room.timing.held >= hosting.LONGEST_HOLD:
        return Release()
    if room.fixture and (arrival := _arrivals(room, context)):
        return arrival
    matching = room.hosting.matched and room.status == "waiting"
    if matching and (step := _among_strangers(room, context)):
        return step
    for person, holiday in room.timing.holidays.items():
        if now >= holiday.ends:
            return EndHoliday(person=person)
    if timer.paused and present:
        return Unpause()
    deadline = waiting.deadline(room)
    if deadline is not None and now >= deadline and not timer.expired:
        deserted = not present and timer.misses >= MISSES_A_SEAT * len(room.humans())
        return Pause() if deserted else Timeout()
    if host := _next_host(room, present, context):
        return PassHost(person=host)
    if room.slow:
        lately = now - waiting.SEEN_EVERY
        if unnoted := tuple(who for who in present if room.seating.seen.get(who, lately) <= lately):
            return Seen(people=unnoted)
    if room.conduct.resigned and not room.humans():
        seat = next(reversed(room.conduct.resigned))
        return WindUp(seat=seat, winner=heir(room.rules, room.play.state, seat))
    return None
