"""The next game in the same room."""

from typing import Any

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import roster, waiting
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.parts import Dice, Timer
from app.rooms.model.room import Room
from app.rooms.model.setup import game_named, house_rules, rules_that_fit, seatings_for

MAX_GAMES = 500


def _arrange(
    room: Room, context: CheckContext, seating: list[str], own: str | None, wanted: str | None
) -> dict[str, str | None]:
    """The proposer takes `wanted`, and others keep their seat if they can.

    If seats are short, those who are connected come first, and bots last.
    """
    people = room.humans()
    others = [seat for seat, holder in room.seats.items() if holder and seat != own]
    others.sort(key=lambda seat: (seat not in people, people.get(seat) not in context.attendance))
    staying = others[: len(seating) - bool(own)]
    seats: dict[str, str | None] = {
        seat: room.seats[seat] if seat in staying else None for seat in seating
    }
    if own and wanted:
        seats[wanted] = room.seats[own]
    for seat in staying:
        if seat == wanted or seat not in seats:
            free = next(s for s in (own, *seating) if s and s in seats and seats[s] is None)
            seats[free] = room.seats[seat]
    return seats


@sendable
class Rematch(Command, frozen=True, tag="rematch"):
    seat: str | None = None
    game: str | None = None
    players: int | None = None
    rules: Any = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        own = room.seat_of(by) if by == room.hosting.organiser else room.player_seat(by)
        require(room.status == "over", "not_allowed", "The game is not over.")
        require(room.fixture is None, "not_allowed", "A tournament's table has one game.")
        require(room.play.number < MAX_GAMES, "limit_reached", "This room is full. Open a new one.")
        allowed = own is None or own in waiting.proposers(room, context.now)
        require(allowed, "not_winner", "The winner has a minute to propose the next game.")
        game = game_named(self.game or room.play.game, "bad_command")
        sizes = [len(seating) for seating in game.seatings]
        usual = len(room.seats) if len(room.seats) in sizes else sizes[0]
        players = usual if self.players is None else self.players
        seatings = seatings_for(game, players, self.seat, "bad_command")
        seating = next(
            (seats for seats in seatings if (own or next(iter(room.seats))) in seats), seatings[0]
        )
        wanted = own and (self.seat or (own if own in seating else seating[0]))
        seats = _arrange(room, context, seating, own, wanted)
        kept = (
            rules_that_fit(game, room.play.options, len(room.seats), players)
            if game.name == room.play.game
            else None
        )
        options = house_rules(game.name, kept if self.rules is None else self.rules, players)
        return NextGame(id=self.id, game=game.name, seats=seats, options=options or None)


class NextGame(Command, frozen=True, tag="next_game"):
    game: str
    seats: dict[str, str | None]
    options: dict[str, Any] | None = None

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        bots = [who for who in room.seats.values() if who and room.people[who].bot]
        for bot in bots:
            if bot not in self.seats.values():
                room = roster.dismiss(room, bot)
        room = (
            replace(room, seats=self.seats)
            .with_play(
                game=self.game,
                options=self.options or {},
                number=room.play.number + 1,
                position=None,
                dice=Dice(context.secret()),
                drawn=0,
                played=0,
                state=None,
                steps=(),
            )
            .with_hosting(host=room.hosting.organiser or by, absent_host=None)
            .with_seating(ready=(by, *bots), claim=None, formers={})
            .with_timing(timer=Timer())
            .with_usage(opened=context.seq)
        )
        seat = room.seat_of(by)
        return Effect(room, [{"type": "rematch", "seat": seat} if seat else {"type": "rematch"}])


@sendable
class Decline(Command, frozen=True, tag="decline"):
    """Give up the seat in a proposed game, and tell the table."""

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        proposed = room.status == "waiting" and room.play.number > 1
        require(proposed, "not_allowed", "No next game has been proposed.")
        return self

    def says(self, room: Room, by: str) -> Message:
        return Message(by, TABLE, room.seat_of(by), line="no_rematch")

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        return Effect(roster.unseat(room, by))
