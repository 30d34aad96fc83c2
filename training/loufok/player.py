"""Choosing a turn of Loufok by the network alone: a beam search for every total at once."""

import numpy as np

from engine.games.loufok.ai.inputs import CARDS, DEPTH, HELD, LENGTH
from engine.games.loufok.rules.board import (
    ATTACK,
    DEFENCE,
    DIAGONAL,
    FILES,
    HAND,
    MOST_PIPS,
    STRAIGHT,
)
from engine.games.loufok.rules.legal import PASS
from engine.games.loufok.rules.odds import WAYS
from training.compiled import Ints, compiled, copy
from training.loufok import moves
from training.loufok.weighing import Desk, weigh

ODDS = np.array([[ways[n] / ways.total() for n in range(MOST_PIPS + 1)] for ways in WAYS.values()])
"""For one die and for two, the chance of each total."""
_DISCARDS = np.array([[cards.count(card) for card in range(4)] for cards in PASS])
_EXPLORATION = 0.04


@compiled
def defend(desk: Desk, row: Ints) -> None:
    """Free each Loufok that has a way to go, the best first, and any other if it pays."""
    while row[CARDS + DEFENCE] and np.random.random() > _EXPLORATION:
        count, urgent = 1, 0
        copy(row, desk.rows[0])
        for piece in range(FILES):
            if row[piece] >= HELD:
                moves.play(row, piece, row[piece] - HELD, DEFENCE, desk.rows[count])
                urgent |= DEPTH[row[piece]] > 0
                count += 1
        weigh(desk, count)
        best = urgent + np.argmax(desk.chances[urgent:count, 0])
        if not best:
            break
        copy(desk.rows[best], row)


@compiled
def outcomes(desk: Desk, row: Ints) -> Ints:
    """For each total, the row after the best move found, or after the best pass."""
    to_go = moves.ranks(row, 0)
    width = 1 if to_go > 20 else 2 if to_go > 13 else 4
    best, worth = np.empty((MOST_PIPS + 1, LENGTH), np.int64), np.full(MOST_PIPS + 1, -1.0)
    beams, worths = (
        np.empty((MOST_PIPS + 1, width, LENGTH), np.int64),
        np.full((MOST_PIPS + 1, width), -1.0),
    )
    found = np.empty((moves.MOST_LEGS, 4), np.int64)
    copy(row, beams[0, 0])
    copy(row, best[0])
    worths[0, 0] = 0
    for played in range(MOST_PIPS):
        for slot in range(width):
            if worths[played, slot] < 0:
                continue
            plan = beams[played, slot]
            count = moves.legs(plan, MOST_PIPS - played, found)
            for n in range(count):
                moves.play(plan, found[n, 0], found[n, 1], found[n, 2], desk.rows[n])
            weigh(desk, count)
            for n in range(count):
                total, chance = played + found[n, 3], desk.chances[n, 0]
                if chance > worth[total]:
                    worth[total] = chance
                    copy(desk.rows[n], best[total])
                worst, fresh = (
                    0,
                    desk.rows[n, CARDS + STRAIGHT] + desk.rows[n, CARDS + DIAGONAL] > 0,
                )
                for other in range(width):
                    worst = other if worths[total, other] < worths[total, worst] else worst
                    fresh &= chance == 1 or abs(worths[total, other] - chance) > 3e-7
                if fresh and chance > worths[total, worst]:
                    worths[total, worst] = chance
                    copy(desk.rows[n], beams[total, worst])
    passing = -1
    for total in range(1, MOST_PIPS + 1):
        if passing >= 0:
            copy(desk.rows[passing], best[total])
        elif worth[total] < 0 and not moves.any_move(row, total, best[total]):
            passing = _pass(desk, row)
            copy(desk.rows[passing], best[total])
    return best


@compiled
def _pass(desk: Desk, row: Ints) -> int:
    """Which of the desk's rows is the best discard."""
    count = 0
    for discard in range(len(_DISCARDS)):
        copy(row, desk.rows[count])
        held = True
        for card in range(4):
            desk.rows[count, CARDS + card] -= _DISCARDS[discard, card]
            held &= desk.rows[count, CARDS + card] >= 0
        count += held
    weigh(desk, count)
    return int(np.argmax(desk.chances[:count, 0]))


@compiled
def averaged(desk: Desk, rows: Ints, target: int) -> tuple[float, int]:
    """The better roll's chance, and its dice less one, with an attack on `target` unless -1."""
    for total in range(MOST_PIPS + 1):
        copy(rows[total], desk.rows[total])
    if target >= 0:
        _attack(desk.rows, target)
    weigh(desk, MOST_PIPS + 1)
    one = two = 0.0
    for total in range(MOST_PIPS + 1):
        one += ODDS[0, total] * desk.chances[total, 0]
        two += ODDS[1, total] * desk.chances[total, 0]
    return max(one, two), int(two >= one)


@compiled
def _attack(rows: Ints, target: int) -> None:
    """An attack changes no move. A pass that meant to discard the card does without."""
    for total in range(MOST_PIPS + 1):
        rows[total, target] += HELD
        rows[total, CARDS + ATTACK] = max(0, rows[total, CARDS + ATTACK] - 1)


@compiled
def attack(desk: Desk, rows: Ints) -> None:
    """Lay attacks in every outcome: the best one, then the next best, as far as it pays."""
    tried, targets = rows.copy(), np.empty(HAND, np.int64)
    most, laid, count = averaged(desk, rows, -1)[0], 0, 0
    for _ in range(rows[0, CARDS + ATTACK]):
        best, targets[count] = -1.0, -1
        for target in range(FILES, 2 * FILES):
            chance = averaged(desk, tried, target)[0] if tried[0, target] < HELD else -1.0
            if chance > best:
                best, targets[count] = chance, target
        if targets[count] < 0:
            break
        _attack(tried, targets[count])
        count += 1
        if best > most:
            most, laid = best, count
    if np.random.random() < _EXPLORATION:
        laid = np.random.randint(0, count + 1)
    for n in range(laid):
        _attack(rows, targets[n])
