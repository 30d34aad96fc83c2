"""Compares the training's simulators with the engine. Run it to check the compiled code too:

python -m tests.training.against_the_engine
"""

import gc
from random import Random

import numpy as np

from engine.game import is_undo
from engine.games.groove.ai import inputs as groove_inputs
from engine.games.groove.ai.network import network_for
from engine.games.groove.ai.pairs import pairs_of
from engine.games.groove.rules.legal import legal as groove_legal
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.play import play
from engine.games.groove.rules.spots import RESCUE, SPOT
from engine.games.groove.rules.state import leaders
from engine.games.groove.rules.wins import no_draw
from engine.games.loufok.ai import inputs as loufok_inputs
from engine.games.loufok.ai import network_planner
from engine.games.loufok.ai.inputs import CLOCK, HELD
from engine.games.loufok.rules.board import CARDS, DECK, PIECES_OF, facing
from engine.games.loufok.rules.legal import LEG, legal
from engine.games.loufok.rules.play import moved, rolled
from engine.games.loufok.rules.totals import Search
from engine.networks import shipped
from tests.engine.playing import Board, cases, counted, size, spread, steps
from training import compiled
from training.groove import moves as groove_moves
from training.groove import player as groove_player
from training.groove.charts import chart_of
from training.groove.rollouts import board_of, rollouts
from training.loufok import moves as loufok_moves
from training.loufok import player as loufok_player
from training.loufok import weighing

FOUR = ("green", "red", "yellow", "blue")


def whole_turns(state):
    """Each way to finish the turn, and the state after it, where captured pawns may still wait."""
    for action in groove_legal(state):
        if not is_undo(action):
            after = play(state, action, no_draw).state
            rest = whole_turns(after) if after.phase == "groove" else [((), after)]
            yield from (((action, *more), end) for more, end in rest)


def groove_states():
    given = [Board(each["state"]).state for each in cases("groove")]
    games = (steps("groove", seats, 1) for seats in (("red", "blue"), FOUR))
    played = [s for game in games for s in spread([s for s, _ in game if s.phase == "move"], 6)]
    given += [board.state for board, _ in counted() if board.state.die <= size(3, 6)]
    rules = [GrooveRules(), GrooveRules(goal=3, rescue="first"), GrooveRules(victory="teams")]
    return [
        state._replace(rules=rules[n % (2 + (len(state.colours) == 4))]._replace(board=state.board))
        for n, state in enumerate(given + played)
        if state.phase == "move"
    ]


def groove_turns_are_the_engines():
    """Every turn but a GROOVE is listed, and whatever is weighed is legal."""
    grooves = 0
    for number, state in enumerate(groove_states()):
        allies = number % 4 if number % 5 > 1 and len(state.colours) == 4 else None
        pairs = pairs_of(state.rules, allies)
        desk = groove_player.desk_for(network_for(state.board, len(state.colours)), state.board)
        desk.rules[:] = groove_inputs.rules_on(state.rules, state.colour, pairs)
        pawns, simple, every = board_of(state), set(), set()
        for actions, end in whole_turns(state):
            frozen = [p for p in end.frozen if end.phase == "roll" or p // 4 != state.colour]
            board = board_of(end._replace(colour=state.colour, frozen=frozen))
            for found in (every,) if len(actions) > 1 else (simple, every):
                found.add(tuple(board))
        exits_first = state.rules.rescue == "first"
        count, _ = groove_moves.simple_turns(desk.chart, pawns, state.die, exits_first, desk.boards)
        assert set(map(tuple, desk.boards[:count])) == simple, state
        _, count = groove_player.choose(desk, pawns, state.die)
        weighed = set(map(tuple, desk.boards[:count]))
        assert weighed <= every, state
        grooves += len(weighed - simple)

        on = groove_inputs.active(desk.boards[:count], state.rules, state.colour, pairs)
        assert np.array_equal(on, desk.on[:count]), state
        going = desk.chances[:count, 0] < 1
        assert np.allclose(desk.network.chances(on)[going], desk.chances[:count][going], atol=1e-3)

        following = state.colours[(state.colours.index(state.colour) + 1) % len(state.colours)]
        assert np.array_equal(
            groove_player.hand_on(desk, pawns), board_of(state._replace(colour=following))
        )
        assert tuple(desk.rules) == groove_inputs.rules_on(state.rules, following, pairs)
        best = [
            (c - state.colour) % 4 * len(state.colours) // 4
            for c in leaders(state.board, state.pawns, state.colours)
        ]
        assert groove_moves.leader(desk.chart, pawns) == (best[0] if len(best) == 1 else -1)
    assert grooves > 20


def groove_gives_the_counts():
    boards = np.empty((256, 16), np.int64)

    def turns(pawns, die, exits_first):
        room = np.ascontiguousarray(boards[:, : len(pawns)])
        return room[: groove_moves.simple_turns(chart, pawns, die, exits_first, room)[0]].copy()

    for board, expected in counted():
        chart = chart_of(board.state.board)
        pawns, die, exits = board_of(board.state), board.state.die, "rescue" in board.game.options
        ends = [end for end in turns(pawns, die, exits) if np.array_equal(end[4:], pawns[4:])]
        assert expected == {
            "turns": [len(turns(pawns, face, exits)) for face in range(1, 7)],
            "replies": sum(
                len(turns(groove_moves.handed_on(chart, end), die, exits)) for end in ends
            ),
        }, str(board.state)


def a_rollout_knows_a_plain_ending():
    """With one turn left, the lead wins, whatever the network thinks."""
    state = steps("groove", ("green", "yellow"), 1)[-3].state
    rules = GrooveRules(rounds=state.turns // 2 + 1, at_limit="lead")
    pawns = list(state.pawns)
    pawns[:4], pawns[8:12] = [*state.board.sides[0].finish[:3], SPOT["d1"]], [RESCUE] * 4
    state = state._replace(phase="roll", colour=2, pawns=tuple(pawns), frozen=(), rules=rules)
    ((chance, error),) = rollouts([state._replace(turns=2 * rules.rounds - 1)], 0, games=6)
    assert abs(chance - 1) < 0.05 and error < 0.05


def loufok_moves_are_the_engines():
    """The same legs, the same totals that can be played, and the same inputs."""
    desk, rng, passes = weighing.desk_for(shipped("loufok")), Random(0), 0
    found = np.zeros((loufok_moves.MOST_LEGS, 4), np.int64)
    for state in [state for state, _ in steps("loufok", games=3) if state.phase == "prepare"][::2]:
        state = state._replace(rules=state.rules._replace(forfeit=True, siege=rng.random() < 0.7))
        row, side = np.array(network_planner.so_far(state, secret=rng.random() < 0.5)), state.side
        count = loufok_moves.legs(row, 12, found)
        legs = [LEG[PIECES_OF[side][p]][facing(side, end)] for p, end, _, _ in found[:count]]
        moving = rolled(state, (), 12)._replace(phase="move")
        assert sorted(map(str, legs)) == sorted(map(str, legal(moving))), state
        for n, leg in enumerate(legs):
            loufok_moves.play(row, *found[n, :3], desk.rows[n])
            after = moved(moving, leg)
            assert after.left == 12 - found[n, 3]
            assert tuple(desk.rows[n, :CLOCK]) == network_planner.so_far(after, row[-1])[:CLOCK]
        if count := min(count, 10):
            weighing.weigh(desk, count)
            assert np.array_equal(desk.on[:count], loufok_inputs.active(desk.rows[:count])), state
            assert np.allclose(
                desk.chances[:count, 0], network_planner.chances(desk.rows[:count]), atol=1e-3
            )
        most = Search.of(state).most()
        assert loufok_moves.any_move(row, most, desk.rows[0])
        if most < 12:
            passes += 1
            assert not loufok_moves.any_move(row, most + 1, desk.rows[0])
            stays = (loufok_player.outcomes(desk, row)[1:, :7] == row[:7]).all(axis=1)
            assert stays[most:].all() and not stays[:most:2].any(), state
    assert passes > 2


def no_card_is_lost_in_a_shuffle():
    state = next(s for s, _ in steps("loufok", games=3) if s.blocked and sum(s.hand) < 8)
    row, pile = (
        np.array(network_planner.so_far(state, secret=False)),
        np.zeros(len(CARDS), np.int64),
    )
    loufok_moves.draw(row, 0, 8, pile, np.array(DECK))
    hands = row[14:CLOCK].reshape(2, 4)
    assert hands[0].sum() == 8
    assert tuple(pile + hands.sum(axis=0) + [(row[:14] >= HELD).sum(), 0, 0, 0]) == DECK


if __name__ == "__main__":
    gc.freeze()
    compiled.seed(0)
    groove_gives_the_counts()
    groove_turns_are_the_engines()
    a_rollout_knows_a_plain_ending()
    loufok_moves_are_the_engines()
    no_card_is_lost_in_a_shuffle()
