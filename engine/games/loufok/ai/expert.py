"""Loufok by the network: its best move for every total, weighed by the odds of the dice."""

from collections.abc import Iterator

import numpy as np

from engine.core.strategy import Effort
from engine.game import Action
from engine.games.loufok.ai.inputs import CARDS, HELD, Rows
from engine.games.loufok.ai.network_planner import (
    Move,
    chances,
    moves,
    outcomes,
    passes,
    row_of,
    so_far,
)
from engine.games.loufok.ai.strategy import PLAIN, LoufokStrategy, Turn, by_seat, first_leg
from engine.games.loufok.rules.board import (
    ATTACK,
    DEFENCE,
    FILES,
    HAND,
    MOST_PIPS,
    PIECES_OF,
    facing,
)
from engine.games.loufok.rules.legal import ATTACKS, LEG, rolls
from engine.games.loufok.rules.odds import WAYS
from engine.games.loufok.rules.state import LoufokState, outside, ranks_to_go
from engine.networks import Floats

_WIDTHS = {Effort.FULL: (1, 4), Effort.DEEP: (4, 16)}
"""The moves kept for each number of pips: before the roll, and for the move itself."""
_NEAR, _WIDER = 18, 3
"""With so few ranks to go, there are fewer legs to try, and the beams are so many times as wide."""
_SHARPNESS = 1.55
"""A lead wins more often than the network thinks, so its odds are told to this power.

It changes no choice. After training, check it against the forecasts of `bench.arena`.
"""
_EDGE = 0.001
"""By how much an attack that is known to be right leads, whatever the network thinks."""
_TOTALS = range(1, MOST_PIPS + 1)
_ODDS = np.array([[ways[total] / ways.total() for ways in WAYS.values()] for total in _TOTALS])


class LoufokExpert(LoufokStrategy):
    def _turn(self, effort: Effort, secret: bool) -> "_Turn":
        return _Turn(effort, secret)

    def _told(self, state: LoufokState, chance: float) -> list[float]:
        own, other = max(0, chance) ** _SHARPNESS, max(0, 1 - chance) ** _SHARPNESS
        return by_seat(state, own / (own + other))

    def chances(self, state: LoufokState) -> list[float]:
        turn, other = self._turn(Effort.QUICK, secret=False), 1 - state.side
        if state.phase == "prepare" and sum(state.hand) == HAND and not state.one_die:
            row = row_of(state, other, state.rules.stall - state.stall, secret=False)
            return self._told(state, 1 - float(chances(np.array([row]))[0]))
        if state.phase == "move" and not state.laid:
            return self._told(state, turn.rolled(state))
        return self._told(state, turn.best(state))


class _Turn(Turn):
    """The tuned player's turn, with every judgement left to the network. Its exact search stays."""

    def __init__(self, effort: Effort, secret: bool) -> None:
        super().__init__(PLAIN, Effort.PLAIN, secret)
        self._widths = _WIDTHS.get(effort, (1, 1))

    def rolled(self, state: LoufokState) -> float:
        """The chance just after a roll, as it was foreseen before."""
        if self.planner(state).win(state.left):
            return 1.0
        return self._foresee(state)[state.left - 1].chance

    def _width(self, state: LoufokState, stage: int) -> int:
        return self._widths[stage] * (
            _WIDER if ranks_to_go(state.pieces, state.side) <= _NEAR else 1
        )

    def _foresee(self, state: LoufokState) -> tuple[Move, ...]:
        return outcomes(so_far(state, self._secret), self._width(state, 0))

    def _passes(self, state: LoufokState) -> dict[tuple[int, ...], float]:
        found = passes(so_far(state, self._secret))
        return {cards: move.chance for cards, move in found.items()}

    def _ended(self, state: LoufokState) -> float:
        return float(chances(np.array([so_far(state, self._secret)]))[0])

    def _moves(self, state: LoufokState) -> list[tuple[float, Action]]:
        if win := self.planner(state).win(state.left):
            return [(1.0, first_leg(state, win))]
        row, side = so_far(state, self._secret), state.side
        return [
            (move.chance, LEG[PIECES_OF[side][move.first[0]]][facing(side, move.first[1])])
            for move in moves(row, state.left, self._width(state, 1))
            if move.first
        ]

    def _rolling(self, state: LoufokState, dice: int) -> float:
        return float(_means(*self._table(state))[0, dice - 1])

    def _preparations(self, state: LoufokState) -> list[tuple[float, Action]]:
        found = list(self._undefended(state))
        return found + list(self._defences(state)) if state.hand[DEFENCE] else found

    def _best_roll(self, state: LoufokState) -> float:
        return max(chance for chance, _ in self._undefended(state))

    def _table(self, state: LoufokState) -> tuple[Rows, Rows]:
        """The row after each total, and whether that total wins."""
        planner = self.planner(state)
        wins = np.array([planner.win(total) is not None for total in _TOTALS])
        return np.array([[move.row for move in self._foresee(state)]]), wins

    def _undefended(self, state: LoufokState) -> Iterator[tuple[float, Action]]:
        """The rolls, and the best attack, which more may follow. An attack changes no move."""
        (rows, wins), allowed = self._table(state), rolls(state)
        rolled = list(zip(_means(rows, wins)[0].tolist(), allowed, strict=False))
        yield from rolled
        laid: list[tuple[float, int]] = []
        for _ in range(state.hand[ATTACK]):
            targets = [n for n in range(FILES, CARDS) if rows[0, 0, n] < HELD]
            if not targets:
                break
            rows = rows.repeat(len(targets), axis=0)
            rows[np.arange(len(targets)), :, targets] += HELD
            rows[..., CARDS + ATTACK] = np.maximum(0, rows[..., CARDS + ATTACK] - 1)
            means = _means(rows, wins)[:, : len(allowed)].max(axis=1)
            best = means.argmax()
            laid.append((float(means[best]), PIECES_OF[1 - state.side][targets[best] - FILES]))
            rows = rows[best : best + 1]
        if laid and (last := _last_rival(state)) is not None:
            best_seen = max(chance for chance, _ in (*rolled, *laid))
            yield min(1, best_seen + _EDGE), ATTACKS[last]
        elif laid:
            yield max(laid)[0], ATTACKS[laid[0][1]]


def _last_rival(state: LoufokState) -> int | None:
    """The rival's only Loufok short of the camp, if it is free. No attack has a better use."""
    short = outside(state, 1 - state.side)
    return short[0] if len(short) == 1 and short[0] not in state.blocked else None


def _means(rows: Rows, wins: Rows) -> Floats:
    """For each table of rows by total, the chance with one die and with two."""
    each = chances(rows.reshape(-1, rows.shape[-1])).reshape(-1, MOST_PIPS)
    means: Floats = np.maximum(each, wins) @ _ODDS
    return means
