"""Judging whole turns of Groove by playing the game out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.strategy import Effort
from engine.games.groove.ai import inputs
from engine.games.groove.ai.network import network_for
from engine.games.groove.ai.pairs import pairs_of
from engine.games.groove.ai.tables import tables
from engine.games.groove.ai.turns import searchable
from engine.games.groove.rules.play import play
from engine.games.groove.rules.spots import COLOURS, PAWNS_OF
from engine.games.groove.rules.state import GrooveState
from engine.games.groove.rules.wins import no_draw
from engine.registry import strongest
from training.compiled import Ints, compiled, copy, seed
from training.groove import moves
from training.groove.player import Desk, choose, desk_for, hand_on, settle


class Estimate(NamedTuple):
    """A chance of winning, and its standard error."""

    chance: float
    error: float


def settled(state: GrooveState) -> GrooveState:
    """The state once the captured pawns stand where the network would put them."""
    while state.phase == "place":
        state = play(
            state, strongest("groove").options(state, Effort.QUICK)[0].action, no_draw
        ).state
    return state


def board_of(state: GrooveState) -> Ints:
    """A state as the simulator holds it, from the seat whose turn it is."""
    seat, pawns = state.colours.index(state.colour), searchable(state)
    order = state.colours[seat:] + state.colours[:seat]
    board: Ints = tables(state.board).turned[
        -state.colour, [pawns[p] for c in order for p in PAWNS_OF[c]]
    ]
    return board


def rollouts(
    ends: Sequence[GrooveState], colour: int, games: int, number: int = 0, turns: int | None = None
) -> list[Estimate]:
    """The chance of `colour` in each state after a whole turn, over `games` games of the network's.

    Every state meets the same dice, which `number` seeds. Each roll's luck, as the network judges
    it, is taken off the result: that leaves the mean as it is, and shrinks the error. With `turns`,
    a game stops after so many, and the network's chance there stands for its result.
    """
    found = []
    for end in map(settled, ends):
        if end.winner is not None:
            drawn = end.winner not in COLOURS
            found.append(
                Estimate(1 / len(end.colours) if drawn else float(end.winner == COLOURS[colour]), 0)
            )
            continue
        desk, results = desk_for(network_for(end.board, len(end.colours)), end.board), []
        seat = (end.colours.index(colour) - end.colours.index(end.colour)) % len(end.colours)
        for game in range(games):
            dice = np.random.default_rng([number, game]).integers(1, 7, end.turns_left)
            desk.rules[:] = inputs.rules_on(end.rules, end.colour, pairs_of(end.rules))
            seed(game)
            results.append(_played_out(desk, board_of(end), seat, dice[:turns], end.turns_left))
        found.append(Estimate(float(np.mean(results)), float(np.std(results, ddof=1) / games**0.5)))
    return found


@compiled
def _played_out(desk: Desk, pawns: Ints, seat: int, dice: Ints, limit: int) -> float:
    """A seat's result less its luck. After `limit` turns, the lead wins."""
    seats, after = len(pawns) // 4, np.empty_like(pawns)
    luck = result = 0.0
    for turn in range(len(dice)):
        for die in range(1, 7):
            chosen = settle(desk, pawns, choose(desk, pawns, die)[0])
            luck -= desk.chances[chosen, seat] / 6
            if die == dice[turn]:
                result = desk.chances[chosen, seat]
                copy(desk.boards[chosen], after)
        luck += result
        if moves.at_home(desk.chart, after) > desk.rules[1]:
            break
        if turn == limit - 1:
            ahead = moves.leader(desk.chart, after)
            result = 1 / seats if ahead < 0 else 1.0 * (ahead == seat)
        pawns, seat = hand_on(desk, after), (seat + seats - 1) % seats
    return result - luck
