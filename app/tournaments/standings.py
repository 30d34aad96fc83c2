"""Points and ranks."""

from collections import Counter, defaultdict
from typing import NamedTuple

from app.tournaments.model import Table, Tournament


class Standing(NamedTuple):
    entrant: str
    rank: int
    points: float
    opposition: float
    """The points of all the entrants that they have met, in sum. It is the first tie-break."""
    wins: int
    played: int


def points_at(table: Table, seat: str) -> float:
    """One for each seat placed behind, a half for each one level, and one more for a win."""
    if table.places is None or seat in table.absent:
        return 0
    own, others = table.places[seat], [p for other, p in table.places.items() if other != seat]
    return sum(p > own for p in others) + others.count(own) / 2 + (seat in table.winners)


def standings(tournament: Tournament) -> list[Standing]:
    """By points, then opposition, then wins. Entrants who are still level share a rank."""
    points: dict[str, float] = defaultdict(float)
    met: dict[str, list[str]] = defaultdict(list)
    wins, played = Counter[str](), Counter[str]()
    for table in (t for each in tournament.rounds for t in each.tables if t.places):
        for seat, entrant in table.seats.items():
            points[entrant] += points_at(table, seat)
            if seat not in table.absent:
                wins[entrant] += seat in table.winners
                played[entrant] += 1
                met[entrant] += [other for other in table.seats.values() if other != entrant]
    merit = {
        entrant: (points[entrant], sum(points[other] for other in met[entrant]), wins[entrant])
        for entrant in tournament.entrants
    }
    order = sorted(merit, key=merit.__getitem__, reverse=True)
    ranks = {merit[entrant]: rank for rank, entrant in reversed(list(enumerate(order, 1)))}
    return [Standing(who, ranks[merit[who]], *merit[who], played[who]) for who in order]
