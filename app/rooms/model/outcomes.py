"""From the end of a game to its verdict, and to what is kept of it beyond its room."""

from collections import Counter
from typing import NamedTuple

from app.rooms.model.room import Person, Room
from app.rooms.model.verdict import Ending, Unrated, Verdict
from engine import alliances
from engine.game import Json, State
from engine.records.results import decided

MOST_STOOD_IN = 3
"""With more turns by a stand-in, a win is not rated."""
LEAST_TURNS = 2
"""That a seat must have played to count for the rating."""


class Outcome(NamedTuple):
    room: str
    number: int
    game: str
    ended: int
    rules: Json
    verdict: Verdict
    players: dict[str, Person]
    stood_in: dict[str, int]


def _endings(room: Room, called: bool) -> dict[str, Ending]:
    found: dict[str, Ending] = dict.fromkeys(room.conduct.resigned, "resigned")
    found |= dict.fromkeys(room.conduct.replaced, "replaced")
    if fixture := room.fixture:
        late = (room.seat_of(person) for person in fixture.expected if called)
        found |= dict.fromkeys((*fixture.absent, *filter(None, late)), "absent")
    return {seat: found[seat] for seat in room.seats if seat in found}


def _sharing_a_device(room: Room) -> list[str]:
    people = {
        seat: room.people[who] for seat, who in (room.humans() | room.conduct.resigned).items()
    }
    keys = {seat: {*person.keys, *person.past_keys} for seat, person in people.items()}
    holders = Counter(key for own in keys.values() for key in own)
    return [seat for seat, own in keys.items() if any(holders[key] > 1 for key in own)]


def verdict_of(room: Room, state: State) -> Verdict:
    """Of the game in `room`, which `state` ends."""
    called = getattr(state, "reason", None) == "call"
    endings = _endings(room, called)
    absent = [seat for seat, how in endings.items() if how == "absent"]
    places, winners = decided(room.rules, state, room.alliances.diplomacy, endings, absent)

    uncounted: dict[str, Unrated] = dict.fromkeys(absent, "absent")
    uncounted |= dict.fromkeys(room.conduct.vanished, "erased")
    uncounted |= {
        seat: "short"
        for seat in room.seats
        if room.conduct.turns.get(seat, 0) < LEAST_TURNS and seat not in uncounted
    }
    players = (*room.humans().values(), *room.conduct.resigned.values())
    if any(room.people[who].program for who in players):
        uncounted = dict.fromkeys(room.seats, "program")
    if called or room.play.position is not None:
        uncounted = dict.fromkeys(room.seats, "called" if called else "position")
    excused: dict[str, Unrated] = dict.fromkeys(room.seats if room.conduct.aided else (), "help")
    excused |= dict.fromkeys(_sharing_a_device(room), "shared_device")
    excused |= room.conduct.helped
    excused |= dict.fromkeys(room.conduct.replaced, "replaced")

    teams = bool(alliances.opening(room.rules, state).pacts)
    allies = len(winners) == 2 and room.alliances.diplomacy.ally_of(winners[0]) == winners[1]
    covered = (seat for seat, turns in room.conduct.stood_in.items() if turns > MOST_STOOD_IN)
    return Verdict(
        places=places,
        winners=tuple(winners),
        endings=endings,
        partners=teams or allies,
        called=called,
        uncounted=uncounted,
        excused=excused,
        covered=tuple(seat for seat in covered if seat not in endings),
    )


def of_last_game(room: Room, ended: int) -> Outcome:
    result = room.results[-1]
    return Outcome(
        room=room.id,
        number=result.number,
        game=result.game,
        ended=ended,
        rules=result.options,
        verdict=result.verdict,
        players={seat: room.people[result.player(seat)] for seat in result.seats},
        stood_in=result.stood_in,
    )
