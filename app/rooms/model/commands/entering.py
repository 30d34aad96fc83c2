"""Creating a room, and coming into one. These arrive over HTTP."""

from typing import ClassVar, Self

from msgspec.structs import replace

from app.refusal import RefusalError, require
from app.rooms.model import roster
from app.rooms.model.commands.base import Command, Effect, Moment, Scene
from app.rooms.model.room import Dice, Person, Room
from app.rooms.model.text import clean_name
from engine.game import BadPositionError, Game, Json, State
from engine.registry import GAMES

MAX_SPECTATORS = 2000
ERASED_NAME = "Anonymous"


def game_named(name: str, code: str) -> Game[State]:
    require(name in GAMES, code, f"The games are {', '.join(GAMES)}.")
    return GAMES[name]


def seatings_for(game: Game[State], players: int, seat: str | None, code: str) -> list[list[str]]:
    """The seatings of that size that include `seat`, the default first."""
    sizes = " or ".join(map(str, sorted({len(seating) for seating in game.seatings})))
    sized = [list(seating) for seating in game.seatings if len(seating) == players]
    require(sized, code, f"This game is for {sizes} players.")
    found = [seating for seating in sized if seat is None or seat in seating]
    require(found, code, "This game has no such seat.")
    return found


class Naming(Command, frozen=True):
    """A command that gives its sender a name."""

    name: str

    personal: ClassVar[bool] = True

    def anonymous(self) -> Self:
        return replace(self, name=ERASED_NAME)


class Entering(Naming, frozen=True):
    """A command whose sender is new to the room."""

    keys: tuple[str, ...] = ()

    def admit(self, room: Room, by: str, moment: Moment) -> Room:
        return roster.admit(room, Person(by, self.name, keys=dict.fromkeys(self.keys, moment.seq)))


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

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        game = game_named(self.game, "bad_request")
        name = clean_name(self.name)
        if self.position is None:
            players = len(game.seatings[0]) if self.players is None else self.players
            seats = tuple(seatings_for(game, players, self.seat, "bad_request")[0])
            default = seats[0]
        else:
            try:
                seats = game.seats_of(self.position)
                default = game.start_from(self.position, lambda _: 0).state.turn
            except BadPositionError as error:
                raise RefusalError("bad_position", str(error)) from None
            require(self.seat in (None, *seats), "bad_request", "The position has no such seat.")
        return replace(self, name=name, seats=seats, seat=self.seat or default)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        assert self.seat is not None
        room = replace(
            self.admit(room, by, moment),
            game=self.game,
            seats=dict.fromkeys(self.seats),
            clock=self.clock,
            hints=self.hints,
            listed=self.listed,
            position=self.position,
            dice=Dice(moment.secret()),
        )
        room = roster.seat_person(room, by, self.seat)
        for seat in self.seats:
            if self.bots and seat != self.seat:
                room = roster.seat_bot(room, seat, self.bots)
        return Effect(room)


class Join(Entering, frozen=True, tag="join"):
    seat: str | None = None
    nonce: str | None = None

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        name = clean_name(self.name)
        free = [seat for seat, holder in room.seats.items() if holder is None]
        require(free and room.status == "waiting", "room_full", "No seat is free. You can watch.")
        seat = self.seat or free[0]
        roster.require_empty(room, seat, "bad_request")
        return replace(self, name=name, seat=seat)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        assert self.seat is not None
        room = roster.seat_person(self.admit(room, by, moment), by, self.seat)
        return Effect(roster.with_nonce(room, self.seat, self.nonce))


class Watch(Entering, frozen=True, tag="watch"):
    def check(self, room: Room, by: str, scene: Scene) -> Command:
        name = clean_name(self.name)
        require(not room.closed, "room_closed", "The host has closed this room to spectators.")
        crowd = max(len(room.spectators()), scene.attendance.total - len(room.seats))
        require(
            crowd < MAX_SPECTATORS, "room_full", "This room has all the spectators it can hold."
        )
        return replace(self, name=name)

    def apply(self, room: Room, by: str, moment: Moment) -> Effect:
        return Effect(self.admit(room, by, moment))
