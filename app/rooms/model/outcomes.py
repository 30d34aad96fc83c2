"""A finished game as it is kept beyond its room, for histories, ratings and standings."""

from collections import Counter
from typing import NamedTuple

from app.rooms.model.room import Result, Room
from engine.game import Json

MOST_STOOD_IN = 3
"""With more turns by a stand-in at one seat, a game is not rated."""


class Placing(NamedTuple):
    seat: str
    person: str
    name: str
    tag: int
    erased: bool
    bot: str | None
    place: int
    won: bool
    resigned: bool
    stood_in: int


class Outcome(NamedTuple):
    room: str
    number: int
    game: str
    ended: int
    rules: Json
    rated: bool
    placings: list[Placing]
    tournament: str | None = None


def _unaided(room: Room, result: Result) -> bool:
    people = [room.people[result.player(seat)] for seat in result.seats]
    keys = Counter(key for person in people for key in (*person.keys, *person.past_keys))
    shared_device = any(count > 1 for count in keys.values())
    held = (seat for seat, person in result.seats.items() if person == result.player(seat))
    covered = (result.stood_in.get(seat, 0) for seat in held)
    absent = max(covered, default=0) > MOST_STOOD_IN
    return not (result.aided or result.position is not None or shared_device or absent)


def of_last_game(room: Room, ended: int) -> Outcome:
    result, placings = room.results[-1], []
    for seat in result.seats:
        person, resigned = room.people[result.player(seat)], seat in result.resigned
        placings.append(
            Placing(
                seat=seat,
                person=person.id,
                name=person.name,
                tag=person.tag,
                erased=person.erased,
                bot=person.bot,
                place=result.places[seat],
                won=seat in result.winners and not resigned,
                resigned=resigned,
                stood_in=result.stood_in.get(seat, 0),
            )
        )
    rated, tournament = _unaided(room, result), room.fixture.tournament if room.fixture else None
    return Outcome(
        room.id, result.number, result.game, ended, result.options, rated, placings, tournament
    )
