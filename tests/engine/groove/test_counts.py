"""The engine against the counted positions, which also hold the trainer's copy of the moves."""

from engine.games.groove.rules.walks import FACES
from engine.games.groove.rules.wins import no_draw
from tests.engine.playing import counted


def turns(game, state, die):
    rolled = state._replace(phase="move", die=die)
    return rolled, [action for action in game.legal(rolled) if action["type"] != "groove"]


def counts(game, state):
    rolled, actions = turns(game, state, state.die)
    ends = [game.play(rolled, a, no_draw).state for a in actions if not game.victims(rolled, a)]
    return {
        "turns": [len(turns(game, state, die)[1]) for die in FACES],
        "replies": sum(len(turns(game, end, state.die)[1]) for end in ends),
    }


def test_the_engine_gives_the_counts():
    assert len(counted()) >= 40
    for board, expected in counted():
        assert counts(board.game, board.state) == expected, str(board.state)
