"""Creating a room, and coming into one. These arrive over HTTP."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from app.platform.clean_text import clean_name, clean_title
from app.platform.refusal import RefusalError, require
from app.rooms.model import roster
from app.rooms.model.access import Readers
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.parts import Dice, Pace
from app.rooms.model.room import Person, Room
from app.rooms.model.setup import game_named, house_rules, rules_of_a_position, seatings_for
from engine.game import BadPositionError, Json

MAX_SPECTATORS = 2000
MAX_ON_A_BROWSER = 50
MAX_PEOPLE = 6000
"""In a room's life, those who have left included."""


class Naming(Command, frozen=True):
    """A command that gives its sender a name."""

    name: str
    tag: int | None = None
    """Settled by `check`."""

    locked: bool = False
    """The name is the operator's, and its person can't change it."""

    personal: ClassVar[bool] = True

    @property
    def rewrites_chat(self) -> bool:
        return not isinstance(self, Entering)

    def named(self, room: Room, by: str) -> Self:
        """With its name cleaned and tagged, or a refusal."""
        name = clean_name(self.name)
        return replace(self, name=name, tag=roster.tag_for(room, name, by))

    def tag_in(self, room: Room, by: str) -> int:
        return roster.plain_tag(room, self.name, by) if self.tag is None else self.tag

    def anonymous(self) -> Self:
        return replace(self, name=roster.ERASED_NAME)


class Entering(Naming, frozen=True):
    """A command whose sender is new to the room."""

    keys: tuple[str, ...] = ()
    guest: bool = False
    """This person is not the owner of the browser that they use."""
    unless_here: bool = False
    """Refuse if one of `keys` opens someone here already."""
    was: tuple[str, ...] = ()
    """Who this browser was when it came before. Whoever muted them mutes the newcomer."""

    def welcomed(self, room: Room, by: str) -> Self:
        """As it is stored, or a refusal."""
        Readers(room).require_welcome(self.keys)
        here = self.unless_here and any(map(room.holding, self.keys))
        require(not here, "already_here", "This browser is in the room already.")
        shared = max((len(room.holding(key)) for key in self.keys), default=0)
        require(
            shared < MAX_ON_A_BROWSER, "limit_reached", "This browser holds too many people here."
        )
        require(
            len(room.people) < MAX_PEOPLE, "limit_reached", "This room has had too many people."
        )
        keys = set(self.keys)
        was = tuple(p.id for p in room.people.values() if not keys.isdisjoint(p.past_keys))
        imposed = next((room.people[who].name for who in was if room.people[who].name_locked), None)
        command = replace(self, name=imposed, locked=True) if imposed else self
        return replace(command.named(room, by), was=was)

    def admit(self, room: Room, by: str, context: ApplyContext) -> Room:
        if self.was:
            for other in room.people.values():
                if not set(self.was).isdisjoint(other.muted):
                    room = room.changing(other.id, muted=(*other.muted, by))
        keys = dict.fromkeys(self.keys, context.seq)
        tag = self.tag_in(room, by)
        person = Person(by, self.name, tag, keys=keys)
        return room.with_person(replace(person, guest=self.guest, name_locked=self.locked))


class Create(Entering, frozen=True, tag="create"):
    game: str = ""
    players: int | None = None
    seat: str | None = None
    seats: tuple[str, ...] = ()
    """Settled by `check`."""
    clock: int | None = None
    position: Json | None = None
    bots: str | None = None
    hints: bool = False
    listed: bool = False
    pace: Pace | None = None
    rules: Any = None
    title: str = ""
    watch: bool = False

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        game = game_named(self.game, "bad_request")
        named, asked = self.named(room, by), self.rules
        if self.position is None:
            players = len(game.seatings[0]) if self.players is None else self.players
            seats = tuple(seatings_for(game, players, self.seat, "bad_request")[0])
            default = seats[0]
        else:
            asked = rules_of_a_position(game) if asked is None else asked
            try:
                game = game.with_options(house_rules(self.game, asked, None))
                seats = game.seats_of(self.position)
                default = game.start_from(self.position, lambda _: 0).state.turn
            except BadPositionError as error:
                raise RefusalError("bad_position", str(error)) from None
            require(self.seat in (None, *seats), "bad_request", "The position has no such seat.")
        rules = house_rules(self.game, asked, len(seats)) or None
        named = replace(named, title=clean_title(self.title, "bad_request"))
        return replace(named, rules=rules, seats=seats, seat=self.seat or default)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        assert self.seat is not None
        room = (
            replace(self.admit(room, by, context), seats=dict.fromkeys(self.seats))
            .with_play(
                game=self.game,
                options=self.rules or {},
                position=self.position,
                dice=Dice(context.secret()),
            )
            .with_hosting(
                title=self.title,
                titled_by=by,
                organiser=by if self.watch else None,
                hints=self.hints,
                listed=self.listed,
            )
            .with_timing(clock=self.clock, pace=self.pace)
        )
        room = roster.with_a_host(room) if self.watch else roster.seat_person(room, by, self.seat)
        for seat in self.seats:
            if self.bots and room.seats[seat] is None:
                room = roster.seat_bot(room, seat, self.bots, context.version)
        return Effect(room)

    def anonymous(self) -> Self:
        return replace(super().anonymous(), title="")


class Join(Entering, frozen=True, tag="join"):
    seat: str | None = None
    nonce: str | None = None
    program: bool = False

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        welcomed = self.welcomed(room, by)
        free = [seat for seat, holder in room.seats.items() if holder is None and not room.fixture]
        require(free and room.status == "waiting", "room_full", "No seat is free. You can watch.")
        seat = self.seat or free[0]
        roster.require_empty(room, seat, "bad_request")
        return replace(welcomed, seat=seat)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        assert self.seat is not None
        room = roster.seat_person(self.admit(room, by, context), by, self.seat)
        room = room.changing(by, program=self.program)
        return Effect(roster.with_nonce(room, self.seat, self.nonce))


def _idle_spectator(room: Room, context: CheckContext) -> str | None:
    """The earliest who is not connected, has never done anything, and is named nowhere."""
    named = {who for person in room.people.values() for who in person.muted}
    named.update(
        room.usage.spent,
        room.seating.formers,
        room.conduct.resigned.values(),
        room.seating.ready,
        filter(None, [room.hosting.host]),
    )
    idle = (p for p in room.spectators() if p.watcher and p.id not in named)
    return next((person.id for person in idle if person.id not in context.attendance), None)


class Watch(Entering, frozen=True, tag="watch"):
    displaces: str | None = None
    """Settled by `check`: in a full room, someone who took a place and never used it."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        welcomed = self.welcomed(room, by)
        Readers(room).require(())
        full = len(room.spectators()) >= MAX_SPECTATORS
        displaced = _idle_spectator(room, context) if full else None
        connected = context.attendance.total - sum(
            p in context.attendance for p in room.seats.values()
        )
        free = connected < MAX_SPECTATORS and (displaced or not full)
        require(free, "room_full", "This room has all the spectators it can hold.")
        return replace(welcomed, displaces=displaced)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.displaces:
            room = replace(
                room, people={k: p for k, p in room.people.items() if k != self.displaces}
            )
        return Effect(self.admit(room, by, context).changing(by, watcher=True))
