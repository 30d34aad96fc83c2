"""Games of Groove that a network plays against itself, and what it should learn from them."""

import numpy as np

from engine.games.groove.ai.inputs import RULES, rules_on, span
from engine.games.groove.ai.pairs import pairs_of
from engine.games.groove.ai.tables import PLACES, tables
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.options import GrooveRules
from engine.networks import Floats, Network
from training.compiled import Ints, compiled, copy
from training.groove import moves
from training.groove.player import Desk, choose, desk_for, hand_on, settle

_MIX = {
    2: {
        GrooveRules(): 76,
        GrooveRules(goal=2): 14,
        GrooveRules(goal=3): 4,
        GrooveRules(rescue="first"): 4,
        GrooveRules(goal=2, rescue="first"): 2,
    },
    4: {
        GrooveRules(): 28,
        GrooveRules(victory="teams"): 8,
        GrooveRules(goal=2): 9,
        GrooveRules(goal=3): 2,
        GrooveRules(rescue="first"): 1,
        GrooveRules(goal=2, victory="teams"): 2,
    },
}
"""The games of one round of training, by the number of seats."""
_ALLIED = 3
"""In so many games of five, four players are two pairs of allies."""
_EXPLORATION = 0.015


def twins_of_four(board: Board) -> Ints:
    """For `training.learning.learn`: each input of the first seat, and its like for the others."""
    own = np.tile(np.arange(span(4)), (4, 1))
    own[:, :PLACES] = tables(board).turned
    return np.ascontiguousarray(own.T + RULES + span(4) * np.arange(4))


def play(board: Board, network: Network, done: float) -> tuple[Ints, Floats]:
    """See `training.learning.Play`. The first games are cut short, so that the lead teaches."""
    desk, seats = desk_for(network, board), len(network.last)
    turns = seats * min(100, 5 + int(done * 10_000))
    trace = max(0.45, 0.8 - done) ** (2 / seats)
    games = []
    for rules, count in _MIX[seats].items():
        for number in range(count):
            allies = 0 if seats == 4 and number % 5 < _ALLIED else None
            desk.rules[:] = rules_on(rules, number, pairs_of(rules, allies))
            games.append(_game(desk, turns, trace))
    return np.concatenate([on for on, _ in games]), np.concatenate([aims for _, aims in games])


@compiled
def _game(desk: Desk, turns: int, trace: float) -> tuple[Ints, Floats]:
    """The inputs after each turn of one game, and their TD(lambda) returns for lambda `trace`."""
    seats, goal = desk.chances.shape[1], desk.rules[1] + 1
    on, best = np.empty((turns, desk.on.shape[1]), np.uint16), np.empty((turns, seats), np.float32)
    strayed, pawns, last = np.zeros(turns, np.bool_), moves.opening(desk.chart, seats), 0
    for last in range(turns):
        chosen, count = choose(desk, pawns, np.random.randint(1, 7))
        chosen = settle(desk, pawns, chosen)
        copy(desk.chances[chosen], best[last])
        if moves.at_home(desk.chart, desk.boards[chosen]) >= goal:
            break
        if np.random.random() < _EXPLORATION:
            chosen, strayed[last] = np.random.randint(0, count), True
        copy(desk.on[chosen], on[last])
        ahead = moves.leader(desk.chart, desk.boards[chosen]) if last == turns - 1 else -1
        if ahead >= 0:
            for seat in range(seats):
                best[last, seat] = seat == ahead
        pawns = hand_on(desk, desk.boards[chosen])
    returns = np.empty((last, seats), np.float32)
    for turn in range(last, 0, -1):
        for seat in range(seats):
            aim = best[turn, seat]
            if turn < last and not strayed[turn]:
                aim += trace * (returns[turn, seat] - aim)
            returns[turn - 1, (seat + 1) % seats] = aim
    return on[:last], returns
