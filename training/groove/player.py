"""Choosing a turn of Groove by the network alone."""

from typing import NamedTuple

import numpy as np

from engine.games.groove.ai.inputs import (
    ALLIES,
    ALONE,
    BLAST,
    CAPTURE,
    COUNT,
    FIRST,
    LOSSES,
    MOST,
    NEED,
    PARTNERS,
    PAWN,
    RACE,
    RULES,
    STAKE,
)
from engine.games.groove.ai.lookahead import LOYALTY
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.spots import RESCUE
from engine.networks import Floats, Network
from training.compiled import Ints, aligned, compiled, copy, forward
from training.groove import moves
from training.groove.charts import Chart, chart_of

_ROOM = 1024
"""More boards than a turn ever lists."""
_GROOVES = 4
"""How many whole GROOVEs are weighed."""
_AMPLE, _SAMPLED = 6, 0.2
"""From so many turns that gain ground or hit, only this share of the others is weighed."""
_LOSSES = np.outer(STAKE.astype(np.int64), [int(f"{faces:b}", 16) for faces in range(64)])
"""By a pawn's steps left and the faces that capture it: its stake on each face, four bits each."""


class Desk(NamedTuple):
    """A network, and room for the boards that it weighs, their inputs and their chances."""

    network: Network
    chart: Chart
    boards: Ints
    on: Ints
    chances: Floats
    rules: Ints
    """`engine.games.groove.ai.inputs.rules_on`, for the seat to play."""


def desk_for(network: Network, board: Board) -> Desk:
    """An empty desk."""
    seats = len(network.last)
    return Desk(
        aligned(network),
        chart_of(board),
        np.zeros((_ROOM, 4 * seats), np.int64),
        np.zeros((_ROOM, 4 + seats * (10 + seats)), np.uint16),
        np.zeros((_ROOM, seats), np.float32),
        np.zeros(4, np.int64),
    )


@compiled
def _sum_of_worst(a: int, b: int, c: int, d: int) -> int:
    """From four of `_LOSSES`, the sum over the faces of the greatest loss."""
    total = 0
    for shift in range(0, 24, 4):
        total += max(a >> shift & 15, b >> shift & 15, c >> shift & 15, d >> shift & 15)
    return total


@compiled
def describe(chart: Chart, boards: Ints, count: int, rules: Ints, on: Ints) -> None:
    """`engine.games.groove.ai.inputs.active`, for the first `count` boards."""
    seats, goal = boards.shape[1] // 4, rules[1] + 1
    apart, span = 4 // seats, CAPTURE + LOSSES * (seats - 1)
    threats, left = np.empty((3, 4), np.int64), np.empty(4, np.int64)
    for n in range(count):
        for k in range(4):
            on[n, k] = rules[k]
        for seat in range(seats):
            colour, base, at = seat * apart, RULES + span * seat, 4 + (10 + seats) * seat
            held = aims = blast = race = 0
            for k in range(4):
                held |= chart["holds"][colour, boards[n, 4 * seat + k]]
            need = max(0, goal - int(COUNT[held]))
            partner = PARTNERS[rules[2], seat] if need > 1 or rules[2] < ALLIES else -1
            for k in range(4):
                spot = boards[n, 4 * seat + k]
                steps, danger, lit = int(chart["steps"][colour, held, spot]), 0, 0
                aims |= chart["aims"][colour, held, spot]
                for shift in range(1, seats):
                    rival, shots = (seat + shift) & seats - 1, 0
                    if chart["afield"][colour, spot] and rival != partner:
                        for other in range(4 * rival, 4 * rival + 4):
                            threat = chart["threats"][spot, rival * apart, boards[n, other]]
                            shots |= threat & 63
                            lit |= threat >> 6
                        danger += int(COUNT[shots])
                    threats[shift - 1, k] = _LOSSES[steps, shots]
                blast += int(STAKE[steps]) * int(COUNT[lit])
                race += steps
                left[k] = steps
                on[n, at + k] = base + spot
                on[n, at + 4 + k] = base + PAWN + 7 * steps + min(6, danger)
            for _ in range(4 - goal):
                last = 0
                for k in range(4):
                    last = k if left[k] > left[last] else last
                race -= left[last]
                left[last] = 0
            on[n, at + 8] = base + NEED + 7 * need + int(COUNT[aims])
            on[n, at + 9] = base + RACE + min(MOST, race)
            on[n, at + 10] = base + BLAST + min(23, (blast + 4) // 5)
            for r in range(seats - 1):
                loss = _sum_of_worst(threats[r, 0], threats[r, 1], threats[r, 2], threats[r, 3])
                on[n, at + 11 + r] = base + CAPTURE + LOSSES * r + min(LOSSES - 1, (loss + 2) // 3)


@compiled
def weigh(desk: Desk, start: int, stop: int) -> None:
    """Fill in the inputs and the chances of these boards."""
    boards, on, chances = desk.boards[start:], desk.on[start:], desk.chances[start:]
    describe(desk.chart, boards, stop - start, desk.rules, on)
    forward(desk.network, on, stop - start, chances)
    for n in range(stop - start):
        if on[n, 12] < RULES + NEED + 7:
            for seat in range(chances.shape[1]):
                chances[n, seat] = seat == 0


@compiled
def _best(desk: Desk, pawns: Ints, start: int, stop: int) -> tuple[int, float]:
    """Which of these boards is worth most to green, and how much, as `Lookahead` has it."""
    chances, boards, pairing = desk.chances, desk.boards, desk.rules[2]
    best, most, partner = start, -1.0, PARTNERS[pairing, 0]
    for n in range(start, stop):
        worth = chances[n, 0]
        if pairing >= ALLIES:
            harmed = False
            for pawn in range(4 * partner, 4 * partner + 4):
                harmed |= boards[n, pawn] != pawns[pawn]
            worth -= LOYALTY * harmed
        elif pairing > ALONE:
            worth += chances[n, partner]
        if worth > most:
            best, most = n, worth
    return best, most


@compiled
def choose(desk: Desk, pawns: Ints, die: int) -> tuple[int, int]:
    """Weigh green's turns. Gives which of the desk's boards is the best, and how many there are."""
    chart = desk.chart
    count, forced = moves.simple_turns(chart, pawns, die, desk.rules[3] == FIRST, desk.boards)
    count = _shortlist(chart, desk.boards, count, pawns, desk.rules[1] + 1)
    weigh(desk, 0, count)
    out = 0
    for pawn in range(4):
        out += chart["afield"][0, pawns[pawn]]
    if out >= 3 and die > 1 and not forced:
        more = _grooves(desk, pawns, die, count)
        weigh(desk, count, more)
        count = more
    return _best(desk, pawns, 0, count)[0], count


@compiled
def _shortlist(chart: Chart, boards: Ints, count: int, pawns: Ints, goal: int) -> int:
    """Drop most turns that neither gain ground nor hit, unless a rival is one pawn from winning."""
    size, kept, ample = len(pawns), 0, 0
    for seat in range(1, size // 4):
        home = 0
        for pawn in range(4 * seat, 4 * seat + 4):
            home += chart["holds"][seat * 16 // size, pawns[pawn]] > 0
        if home == goal - 1:
            return count
    useful = np.zeros(count, np.bool_)
    for n in range(count):
        gain = 0
        for pawn in range(4):
            gain += int(chart["steps"][0, 0, pawns[pawn]]) - int(
                chart["steps"][0, 0, boards[n, pawn]]
            )
        for pawn in range(4, size):
            gain += 99 * (boards[n, pawn] != pawns[pawn])
        useful[n] = gain > 0
        ample += gain > 0
    for n in range(count):
        if useful[n] or ample < _AMPLE or np.random.random() < _SAMPLED:
            copy(boards[n], boards[kept])
            kept += 1
    return kept


@compiled
def _grooves(desk: Desk, pawns: Ints, die: int, count: int) -> int:
    """Add the boards of the GROOVEs whose three parts, each weighed alone, add up to the most."""
    boards, chart, ends = desk.boards, desk.chart, desk.chart["ends"]
    spots, gains = np.zeros((4, 6), np.int64), np.full((4, 6), -9.0)
    for pawn in range(4):
        for steps in range(die if chart["afield"][0, pawns[pawn]] else 0):
            stop = count if steps else moves.sacrifices(chart, pawns, pawn, boards, count)
            for n in range(moves.reached(chart, pawns, pawn, steps, ends)[0]):
                after = boards[stop]
                moves.thaw(pawns, after)
                victim = moves.land(after, pawn, ends[n])
                moves.send_back(chart, after, victim)
                stop += victim >= 0 or int(chart["steps"][0, 0, ends[n]]) < int(
                    chart["steps"][0, 0, pawns[pawn]]
                )
            if stop > count:
                weigh(desk, count, stop)
                best, gains[pawn, steps] = _best(desk, pawns, count, stop)
                spots[pawn, steps] = boards[best, pawn]
    totals = np.full(64 * 6, -9.0)
    for n in range(64 * die):
        steps, back, a, b = n >> 6, n >> 4 & 3, n >> 2 & 3, n & 3
        if steps and a < b and back != a and back != b:
            totals[n] = gains[back, 0] + gains[a, steps] + gains[b, die - steps]
    for _ in range(_GROOVES):
        n = int(np.argmax(totals))
        if totals[n] < 0:
            break
        totals[n] = -9.0
        steps, back, a, b = n >> 6, n >> 4 & 3, n >> 2 & 3, n & 3
        after = boards[count]
        moves.thaw(pawns, after)
        after[back] = spots[back, 0]
        one = moves.leg(chart, after, a, steps, spots[a, steps], ends)
        two = moves.leg(chart, after, b, die - steps, spots[b, die - steps], ends)
        if min(one, two) > -2:
            moves.send_back(chart, after, one)
            moves.send_back(chart, after, two)
            count += 1
    return count


@compiled
def settle(desk: Desk, before: Ints, chosen: int) -> int:
    """Let the owner of a pawn just captured pick its spot. Gives the board that results."""
    boards, size, start = desk.boards, len(before), _ROOM - 5
    for pawn in range(4, size):
        spot, seat = boards[chosen, pawn], pawn // 4
        if spot == before[pawn] or spot >= RESCUE:
            continue
        copy(boards[chosen], boards[start])
        stop = start + 1
        for other in desk.chart["way_back"][seat * 16 // size]:
            if moves.standing_at(boards[start], other) < 0:
                copy(boards[start], boards[stop])
                boards[stop, pawn] = other
                stop += 1
        weigh(desk, start, stop)
        chosen = start
        for n in range(start, stop):
            chosen = n if desk.chances[n, seat] > desk.chances[chosen, seat] else chosen
    return chosen


@compiled
def hand_on(desk: Desk, pawns: Ints) -> Ints:
    """The board from the next seat, whose partner is on its other side."""
    if desk.rules[2] > ALONE:
        desk.rules[2] += 1 if desk.rules[2] % 2 else -1
    return moves.handed_on(desk.chart, pawns)
