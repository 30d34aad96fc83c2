"""Who meets whom, in which colour, and who starts. It runs in a worker process."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Sequence

from app.tournaments.model import Tournament
from app.tournaments.standings import standings

Group = list[str]
NEAREST = 10
"""How many of the next entrants in the standings each may be paired with, at first."""
REPEAT, BOTS_AGAIN = 10_000, 1_000
"""What a second meeting and a second table with bots cost, against a gap of one point."""
SWAPS = 12_000
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))
"""Multiplication in the field of four elements."""


class _Past:
    """What the earlier rounds have given each entrant."""

    def __init__(self, tournament: Tournament) -> None:
        self.points = {row.entrant: row.points for row in standings(tournament)}
        self.meetings, self.colours = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.with_bots = Counter[str]()
        self.starts = dict.fromkeys(tournament.entrants, 0.0)
        """More than their share, or fewer."""
        size = len(tournament.seats)
        for table in tournament.tables:
            self.meetings.update(itertools.permutations(table.seats.values(), 2))
            for seat, entrant in table.seats.items():
                self.colours[entrant, seat] += 1
                self.with_bots[entrant] += size - len(table.seats)
                self.starts[entrant] += (seat == table.first) - 1 / size

    def repeats(self, groups: list[Group]) -> int:
        return sum(
            self.meetings[pair] for group in groups for pair in itertools.combinations(group, 2)
        )

    def cost(self, group: Sequence[str], size: int) -> float:
        cost = BOTS_AGAIN * (size - len(group)) * sum(self.with_bots[who] for who in group) + 0.0
        for one, other in itertools.combinations(group, 2):
            cost += (
                REPEAT * self.meetings[one, other] + (self.points[one] - self.points[other]) ** 2
            )
        # Of a table whose players have all started too often, or too seldom, one stays so.
        starts = [self.starts[who] for who in group]
        uneven = max(0.0, min(starts), -max(starts) if size == 2 else 0.0)
        return cost + (50 * uneven if uneven > 0.5 else uneven)


def _all_meet_all(people: list[str], size: int, rounds: int, number: int) -> list[Group] | None:
    """A fixed timetable in which everyone meets everyone, if the numbers allow one."""
    if size == 2 and rounds >= len(people) - 1 + len(people) % 2:
        circle: list[str | None] = [*people, *[None] * (len(people) % 2)]
        turn = number % (len(circle) - 1)
        turned = [circle[0], *circle[1:][turn:], *circle[1:][:turn]]
        return [[*filter(None, (turned[i], turned[-1 - i]))] for i in range(len(circle) // 2)]
    if size == 4 and 13 <= len(people) <= 16 and rounds >= 5:
        # The lines of an affine plane of order 4, one direction in each round.
        slope, groups = number % 5, list[Group]([[], [], [], []])
        for index, person in enumerate(people):
            x, y = index % 4, (index // 4) ^ _TIMES[index % 4][index % 4]
            groups[x if slope == 4 else y ^ _TIMES[slope][x]].append(person)
        return groups
    return None


def _pairs(ranked: list[str], past: _Past) -> list[Group]:
    """The cheapest matching. Far-off entrants are looked at only if near ones won't do."""
    import networkx  # It is large, and only this needs it.

    groups: list[Group] = []
    if len(ranked) % 2:
        alone = min(reversed(ranked), key=past.with_bots.__getitem__)
        groups, ranked = [[alone]], [who for who in ranked if who != alone]
    for reach in (NEAREST, 4 * NEAREST):
        graph = networkx.Graph()
        for (i, one), (j, other) in itertools.combinations(enumerate(ranked), 2):
            if j - i <= reach + 2 * past.meetings[one, other]:
                graph.add_edge(i, j, weight=10**9 - round(100 * past.cost((one, other), 2)))
        matched = networkx.max_weight_matching(graph, maxcardinality=True)
        pairs = [[ranked[i], ranked[j]] for i, j in sorted(map(sorted, matched))]
        if not past.repeats(pairs):
            break
    return pairs + groups


def _tables(ranked: list[str], size: int, past: _Past, chance: random.Random) -> list[Group]:
    """Tables in the order of the standings, improved by swaps. The bots are spread evenly."""
    count = math.ceil(len(ranked) / size)
    sizes = [len(ranked) // count + (index < len(ranked) % count) for index in range(count)]
    queue = iter(ranked)
    groups = [list(itertools.islice(queue, seats)) for seats in sizes]
    costs = [past.cost(group, size) for group in groups]
    best = (sum(costs), [list(group) for group in groups])
    for step in range(SWAPS if count > 1 and past.meetings else 0):
        a = chance.randrange(count)
        b = (a + chance.randint(1, min(count - 1, 6 if step % 4 else count))) % count
        i, j = chance.randrange(sizes[a]), chance.randrange(sizes[b])
        groups[a][i], groups[b][j] = groups[b][j], groups[a][i]
        new = past.cost(groups[a], size), past.cost(groups[b], size)
        # Early on it takes some worse tables, to get out of arrangements that no one swap improves.
        heat = REPEAT / 4 * (1 - step / SWAPS) ** 8 if count <= 8 else 0
        if sum(new) <= costs[a] + costs[b] + heat * chance.expovariate(1):
            costs[a], costs[b] = new
            if sum(costs) < best[0]:
                best = (sum(costs), [list(group) for group in groups])
        else:
            groups[a][i], groups[b][j] = groups[b][j], groups[a][i]
    return best[1]


def _seated(group: Group, seats: tuple[str, ...], past: _Past) -> tuple[dict[str, str], str]:
    """Each gets the colour that they have had least, and whoever has started least starts."""
    chosen = min(
        itertools.permutations(seats, len(group)),
        key=lambda way: sum(past.colours[pair] ** 2 for pair in zip(group, way, strict=True)),
    )
    table = dict(sorted(zip(chosen, group, strict=True), key=lambda pair: seats.index(pair[0])))
    first = min(table, key=lambda seat: past.starts[table[seat]])
    bots = [seat for seat in seats if seat not in table]
    return table, bots[0] if bots and past.starts[table[first]] > 0 else first


def pair(tournament: Tournament) -> list[tuple[dict[str, str], str]]:
    """The next round's tables, the leaders' first: each one's seats, and the seat that starts."""
    past, number, size = _Past(tournament), len(tournament.rounds), len(tournament.seats)
    people, chance = tournament.active, random.Random(f"{tournament.id}:{number}")
    # Whoever has left keeps their place in a timetable, and a bot sits there.
    listed = [who for who in tournament.entrants if who in people or tournament.rooms_of(who)]
    timetable = _all_meet_all(listed, size, tournament.planned, number) or []
    groups = [group for each in timetable if (group := [who for who in each if who in people])]
    first_cycle = number < (len(listed) - 1 + len(listed) % 2 if size == 2 else 5)
    if not groups or (first_cycle and past.repeats(groups)):  # Someone has come late.
        ranked = sorted(chance.sample(people, len(people)), key=lambda who: -past.points[who])
        groups = _pairs(ranked, past) if size == 2 else _tables(ranked, size, past, chance)
    groups.sort(key=lambda group: -max(past.points[who] for who in group))
    return [_seated(chance.sample(group, len(group)), tournament.seats, past) for group in groups]
