"""The network's best ways to play a total: a beam search over legs, on the rows of `inputs`."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.games.loufok.ai import inputs
from engine.games.loufok.ai.inputs import CALM, CARDS, CLOCK, DEPTH, HELD, Rows
from engine.games.loufok.rules.board import (
    DIAGONAL,
    DIRECTIONS,
    FILES,
    LAST,
    MOST_PIPS,
    NAMES,
    PIECES_OF,
    STRAIGHT,
    facing,
    ray,
)
from engine.games.loufok.rules.legal import PASS, can_discard
from engine.games.loufok.rules.state import NO_CARDS, LoufokState, added, ranks_to_go
from engine.games.loufok.rules.totals import Search
from engine.games.loufok.rules.wins import ranks_of
from engine.networks import Floats, shipped

Row = tuple[int, ...]

_RAYS = {s: [(card, tuple(ray(s, step))) for step, card in DIRECTIONS] for s in NAMES}


class Move(NamedTuple):
    """A move, or the start of one."""

    chance: float
    """Its side's, if the turn ended there."""
    row: Row
    first: tuple[int, int] | None = None
    """The Loufok of its first leg, from 0 to 6, and where it goes, as its side sees the board."""


def row_of(state: LoufokState, side: int, clock: int, secret: bool) -> Row:
    """The row in which `side` has just played. Of a `secret` hand, only the size is read."""
    pieces = (
        facing(each, state.pieces[piece]) + HELD * (piece in state.blocked)
        for each in (side, 1 - side)
        for piece in PIECES_OF[each]
    )
    other = state.hands[1 - side]
    other = added(NO_CARDS, 0, sum(other)) if secret else other
    return (*pieces, *state.hands[side], *other, min(CALM, clock), state.rules.siege, secret)


def so_far(state: LoufokState, secret: bool) -> Row:
    """The row if the turn ended now."""
    before, now = (ranks_to_go(p, state.side) for p in (state.before or state.pieces, state.pieces))
    clock = CALM if now < before else state.rules.stall - state.stall - 1
    return row_of(state, state.side, clock, secret)


def chances(rows: Rows) -> Floats:
    """For each row, the chance of the side that has just played."""
    on = inputs.active(rows)
    found = shipped("loufok").chances(on)[:, 0]
    if (stalled := rows[:, CLOCK] <= 0).any():
        own, other = DEPTH[rows[stalled, :CARDS]].reshape(-1, 2, FILES).sum(axis=2).T
        found[stalled] = (1 + np.sign(other - own)) / 2
    found[on[:, inputs.NEED] == inputs.NO_NEED] = 1
    return found


def passes(row: Row) -> dict[tuple[int, ...], Move]:
    """What each possible discard leaves."""
    discards = [cards for cards in PASS if can_discard(row[CARDS : CARDS + 4], cards)]
    rows = np.array([row] * len(discards))
    rows[:, CARDS : CARDS + 4] -= [[cards.count(card) for card in range(4)] for cards in discards]
    return dict(
        zip(discards, map(Move, chances(rows).tolist(), map(tuple, rows.tolist())), strict=True)
    )


@lru_cache(maxsize=64)
def outcomes(row: Row, width: int) -> tuple[Move, ...]:
    """A good move, or the best pass, for each total from 1. They share one search."""
    beams = _Beams(row)
    most = beams.search.most()
    beams.grow(most, width, exact=False)
    found = [(beams.best(n, 1) or moves(row, n, width))[0] for n in range(1, most + 1)]
    if most < MOST_PIPS:
        found += [max(passes(row).values())] * (MOST_PIPS - most)
    return tuple(found)


@lru_cache(maxsize=64)
def moves(row: Row, total: int, width: int) -> tuple[Move, ...]:
    """Good ways to play `total`, the best first. There are none only if it can't be played."""
    beams = _Beams(row)
    beams.grow(total, width, exact=True)
    return tuple(beams.best(total, width))


def _free(row: Row) -> int:
    return sum(1 << square for square in row[:FILES] if square < HELD)


class _Beams:
    """Every start of a move that has been weighed so far."""

    def __init__(self, row: Row) -> None:
        fixed = sum(1 << square - HELD for square in row[:FILES] if square >= HELD)
        fixed += sum(1 << LAST - square % HELD for square in row[FILES:CARDS])
        self.search = Search(_free(row), fixed, row[CARDS + STRAIGHT], row[CARDS + DIAGONAL])
        self._beyond = ranks_of(self.search.free) - self.search.room
        self._rows, self._chances = np.array([row]), np.zeros(1, np.float32)
        self._facts = np.array([[0, -1, -1]])
        """For each row: its pips, and its first leg."""

    def grow(self, total: int, width: int, exact: bool) -> None:
        """Weigh moves of up to `total` pips. If `exact`, follow only those that can go on to it."""
        for played in range(total):
            plans = self.best(played, width, total - played if exact else 1)
            if legs := [
                leg for n, p in enumerate(plans) for leg in self._legs(n, p, played, total)
            ]:
                table = np.array(legs)
                plan, piece, end, card = table[:, :4].T
                rows, each = np.array([p.row for p in plans])[plan], np.arange(len(legs))
                rows[DEPTH[end] < DEPTH[rows[each, piece]], CLOCK] = CALM
                rows[each, piece] = end
                rows[each, CARDS + card] -= 1
                self._rows = np.concatenate([self._rows, rows])
                self._chances = np.concatenate([self._chances, chances(rows)])
                self._facts = np.concatenate([self._facts, table[:, 4:]])

    def best(self, pips: int, count: int, more: int = 0) -> list[Move]:
        """The best different moves of so many pips, after which `more` can be played."""
        found: list[Move] = []
        numbers, seen = np.flatnonzero(self._facts[:, 0] == pips), set()
        for n in numbers[np.argsort(-self._chances[numbers], kind="stable")]:
            row = tuple(self._rows[n].tolist())
            key = free, straights, diagonals = (
                _free(row),
                row[CARDS + STRAIGHT],
                row[CARDS + DIAGONAL],
            )
            room = ranks_of(free) - self._beyond
            if key not in seen and self.search.reaches(free, straights, diagonals, room, more):
                _, piece, end = self._facts[n].tolist()
                found.append(Move(float(self._chances[n]), row, (piece, end) if pips else None))
                if len(found) == count:
                    break
            seen.add(key)
        return found

    def _legs(self, number: int, plan: Move, played: int, total: int) -> list[tuple[int, ...]]:
        """Each leg from a plan: its `number`, the Loufok, end and card, and then its facts."""
        row, found = plan.row, list[tuple[int, ...]]()
        empty = self.search.open & ~_free(row)
        for piece in range(FILES):
            for card, squares in _RAYS.get(row[piece], ()):
                for pips, end in enumerate(squares[: total - played], played + 1):
                    if not (row[CARDS + card] and empty >> end & 1):
                        break
                    found.append((number, piece, end, card, pips, *(plan.first or (piece, end))))
        return found
