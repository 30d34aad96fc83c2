"""Points and ranks."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from app.tournaments.model import Table, Tournament


class Standing(NamedTuple):
    entrant: str
    rank: int | None
    """None for someone who withdrew before they had a table."""
    points: float
    opposition: float
    """The points of all whom they have met, in sum: the first tie-break. A bot has the mean."""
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
    wins, played, bots = Counter[str](), Counter[str](), Counter[str]()
    for table in (table for table in tournament.tables if table.places):
        for seat, entrant in table.seats.items():
            points[entrant] += points_at(table, seat)
            if seat not in table.absent:
                wins[entrant] += seat in table.winners
                played[entrant] += 1
                met[entrant] += [other for other in table.seats.values() if other != entrant]
                bots[entrant] += len(tournament.seats) - len(table.seats)
    seated = {entrant for table in tournament.tables for entrant in table.seats.values()}
    mean = sum(points.values()) / max(1, len(seated))

    def opposition(entrant: str) -> float:
        return round(sum(points[other] for other in met[entrant]) + bots[entrant] * mean, 2)

    entrants = tournament.entrants.values()
    unranked = [e.id for e in entrants if e.withdrawn and not e.erased and e.id not in seated]
    merit = {
        who.id: (points[who.id], opposition(who.id), wins[who.id])
        for who in entrants
        if not who.withdrawn or who.id in seated
    }
    order = sorted(merit, key=merit.__getitem__, reverse=True)
    ranks = {merit[entrant]: rank for rank, entrant in reversed(list(enumerate(order, 1)))}
    return [
        *(Standing(who, ranks[merit[who]], *merit[who], played[who]) for who in order),
        *(Standing(who, None, 0, 0, 0, 0) for who in unranked),
    ]


def carried(previous: Tournament, following: Tournament) -> Tournament:
    """`following`, with the points that its entrants have from the season so far."""
    for row in standings(previous):
        if who := following.entrants.get(row.entrant):
            earlier = previous.entrants[row.entrant].earlier + row.points
            following = following.with_entrant(replace(who, earlier=earlier))
    return following
