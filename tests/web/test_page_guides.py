"""The guides that the page works out are the engine's."""

from random import Random

import pytest

from engine.games.groove.rules.board import BUILT_IN
from engine.games.groove.rules.spots import BIT, RESCUE, XY, members
from engine.games.groove.rules.state import has_finished
from engine.registry import GAMES, load_game
from tests.engine.groove.boards import generated
from tests.engine.playing import Board, cases, counted, size, spread, steps
from tests.support.node import call

GUIDES = """({ guide }, [boards, asked]) =>
    asked.map(([board, ...position]) => guide(boards[board], ...position))"""


def onward(game, state, lots, count):
    """A state and some that follow it, by kinds of action drawn by lot."""
    for _ in range(count):
        yield game, state
        if not (legal := game.legal(state)):
            return
        kind = lots.choice(sorted({action["type"] for action in legal}))
        alike = [action for action in legal if action["type"] == kind]
        hits = [action for action in alike if "pawn" in action and game.victims(state, action)]
        state = game.play(state, lots.choice(hits or alike), lots.randrange).state


def crowded(board, lots):
    """The pawns are heaped round one spot, under any rules, and often in the last round."""
    last = {"at_limit": "lead", "goal": lots.choice([2, 4]), "rounds": 10}
    rules = lots.choice([{}, {"rescue": "first"}, last, last])
    game = load_game("groove", {"board": board, "opening": "home", **rules})
    seats = lots.choice(game.seatings)
    state = game.start(seats, lots.choice(seats), lots.randrange).state
    x, y = XY[lots.choice([*state.side.finish, *members(state.board.spots)[::25]])]
    pawns, used = list(state.pawns), state.board.bombs
    for pawn in (pawn for pawn in range(16) if pawn // 4 in state.colours):
        free = members(state.board.sides[pawn // 4].open & ~used)
        free.sort(key=lambda spot: abs(XY[spot][0] - x) + abs(XY[spot][1] - y))
        pawns[pawn] = RESCUE if lots.random() < 0.12 else lots.choice(free[:8])
        used |= BIT[pawns[pawn]]
    if any(has_finished(state.board, pawns, each, state.rules.goal) for each in state.colours):
        return crowded(board, lots)
    turns = 10 * len(seats) - lots.choice([1, 1, 2, 7])
    return game, state._replace(pawns=tuple(pawns), turns=turns)


def groove_states():
    lots = Random(1)
    for board in [board for board, _ in counted()] + [Board(c["state"]) for c in cases("groove")]:
        yield from onward(board.game, board.state, lots, 2)
    files = [generated(lots, width, size(0.35, None)) for width in range(8, 15)]
    for board in [*BUILT_IN, *files]:
        game = load_game("groove", {"board": board, "opening": "home"})
        yield from onward(game, game.start(("red", "blue"), "blue", lots.randrange).state, lots, 4)
        for _ in range(size(10 if board in BUILT_IN else 1, 60)):
            yield from onward(*crowded(board, lots), lots, 5)


def loufok_states():
    lots = Random(1)
    for preset in GAMES["loufok"].presets.values():
        for case in cases("loufok"):
            board = Board(case["state"], rules=preset.options)
            yield from onward(board.game, board.state, lots, size(5, 40))
    for seed in range(size(2, 20)):
        played = steps("loufok", ("south", "north"), seed)
        yield from ((GAMES["loufok"], state) for state, _ in spread(played, 100))


@pytest.mark.parametrize(
    ("name", "states", "fields"),
    [
        ("groove", groove_states, "path risk capture zone victims harms finish wins wrong_colour"),
        ("loufok", loufok_states, "card steps path camp wins forfeits chance"),
    ],
)
def test_the_page_gives_the_engines_guide(name, states, fields):
    boards, asked, expected = {}, [], []
    for number, (game, state) in enumerate(states()):
        board = str(game.options.get("board"))
        boards[board] = game.board()
        others = {state.turn, *(game.standing(state) if number % 7 == 0 else ())}
        for seat in sorted({state.actor or state.turn, *others}):
            legal = game.legal(state) if seat == state.actor else []
            asked.append([board, game.view(state, seat), legal, seat])
            expected.append(game.guide(state, seat))
    found = call(f"games/{name}/guide.js", GUIDES, [boards, asked])
    for (_, view, _, seat), ours, engines in zip(asked, found, expected, strict=True):
        assert ours == engines, (seat, view)
    previews = [preview for guide in expected for preview in guide["previews"]]
    assert set().union(*previews) == set(fields.split())
