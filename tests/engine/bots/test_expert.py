import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from engine import BUILT_IN as PLAYERS
from engine import analyse_steps, match, summarise
from engine.bots import decide, hint
from engine.core.strategy import Effort
from engine.games.groove.ai.lookahead import Lookahead
from engine.games.groove.ai.turns import searchable
from engine.games.groove.rules.board import BUILT_IN, board_of
from engine.games.groove.rules.walks import FACES
from engine.games.groove.rules.wins import no_draw
from engine.games.loufok.ai import network_planner
from engine.games.loufok.rules.totals import Search
from engine.registry import GAMES, load_game, strongest
from engine.verify import verify
from tests.engine.playing import (
    TABLES,
    Board,
    case,
    experts_games,
    groove,
    resigned,
    situation,
    size,
    steps,
)
from tests.support.servers import ROOT
from training.groove.rollouts import settled

FOUR = GAMES["groove"].seatings[2]


def test_only_what_thinks_as_an_expert_loads_numpy():
    script = (
        "import sys, app.main, engine\n"
        "list(engine.match('loufok', [engine.BUILT_IN['medium']] * 2, 1))\n"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_weights_are_small():
    weights = [each for each in files("engine.networks").iterdir() if each.name.endswith(".npz")]
    assert len(weights) == 1 + 2 * len(BUILT_IN)
    assert sum(len(each.read_bytes()) for each in weights) < 600_000 + 1_100_000 * len(BUILT_IN)


def test_no_choice_depends_on_the_other_hand():
    expert, boards = strongest("loufok"), [Board(case("loufok", "prepare"), n) for n in range(3)]
    options = [expert.options(board.state, Effort.FULL) for board in boards]
    assert options == [expert.options(boards[0].situation().imagine(), Effort.FULL)] * 3
    assert len({tuple(expert.chances(board.state)) for board in boards}) == 3


@pytest.mark.parametrize(("name", "seats"), [TABLES[0], *TABLES[2:]])
def test_a_hint_is_the_experts_choice(name, seats):
    seen = [
        situation(GAMES[name], seats, state)
        for state, _ in steps(name, seats, 1)[11 : 50 : size(10, 2)]
    ]
    hints = [hint(each).action for each in seen]
    assert hints == [decide(each, "expert").action for each in seen]
    assert hints != [decide(each, "hard").action for each in seen]


@pytest.mark.parametrize("seats", GAMES["groove"].seatings[1:])
@pytest.mark.parametrize("rescue", ["free", "first"])
def test_the_replies_foreseen_are_those_that_the_next_player_would_choose(seats, rescue):
    expert, errors = strongest("groove"), []
    for state in [state for state, _ in steps("groove", seats, 1) if state.phase == "roll"][
        : 60 : size(8, 4)
    ]:
        state, seat = (
            state._replace(rules=state.rules._replace(rescue=rescue)),
            seats.index(state.turn),
        )
        foreseen = Lookahead(state).rolled([searchable(state)], state.colours[seat - 1], 0)[0]
        chosen = [expert.chances(state._replace(phase="move", die=die)) for die in FACES]
        errors.append(abs(foreseen[seat] - np.mean(chosen, axis=0)[seat]))
    assert np.median(errors) < 1e-5
    assert max(errors) < 0.02  # The two searches try different GROOVEs.


def test_a_loufok_move_is_foreseen_for_just_the_totals_that_can_be_played():
    for state in [state for state, _ in steps("loufok", games=2) if state.phase == "prepare"][::3]:
        moves = network_planner.outcomes(network_planner.so_far(state, secret=True), 1)
        most = Search.of(state).most()
        assert [move.first is not None for move in moves] == [n < most for n in range(12)]


@pytest.mark.parametrize("name", GAMES)
def test_the_expert_beats_the_beginner(name):
    winners = [winner for winner, _ in experts_games(name)]
    assert winners.count(0) >= 5 / 6 * len(winners)
    for _, played in experts_games(name):
        assert verify(played).winner == played["winner"]
        assert {"type": "undo"} not in [entry["action"] for entry in played["log"]]


def test_a_loufok_lead_is_told_as_larger_than_the_network_has_it():
    game = GAMES["loufok"]
    state = game.start(("south", "north"), "south", lambda _: 0).state
    state = state._replace(pieces=(*(spot + 24 for spot in state.pieces[:7]), *state.pieces[7:]))
    row = network_planner.row_of(state, 1, state.rules.stall, secret=False)
    raw = 1 - float(network_planner.chances(np.array([row]))[0])
    told, other = strongest("loufok").chances(state)
    assert 0.5 < raw < told < 1
    assert told + other == pytest.approx(1)


def threatened_by_red(victory="alone"):
    """Green, far along, stands two steps from a red pawn, and red is to roll."""
    game = load_game("groove", {"victory": victory})
    start = game.start(FOUR, "red", lambda _: 0).state
    pawns = game.position(start)["pawns"] | {"green1": "f9", "red1": "d9"}
    return game.start_from({"phase": "roll", "turn": "red", "pawns": pawns}, lambda _: 0).state


def test_the_expert_counts_on_being_spared_by_its_ally_alone():
    state, expert = threatened_by_red(), strongest("groove")
    with_red, with_blue = (expert.allied("green", ally).chances(state)[0] for ally in FOUR[1::2])
    assert with_red > with_blue + 0.005
    assert expert.allied("red", "green").chances(state)[0] == with_red
    assert expert.allied("green", None).chances(state) == strongest("groove").chances(state)


def test_an_ally_who_would_share_the_win_is_a_teammate():
    expert = strongest("groove")
    allied = expert.allied("red", "green").chances(threatened_by_red("allies"))
    assert allied == expert.chances(threatened_by_red("teams"))
    assert allied != expert.chances(threatened_by_red("allies"))


def test_a_seat_that_wins_on_two_faces_is_not_told_that_it_has_won():
    places = {
        "green": "g10 d6 g11 f11",
        "red": "a7 k8 k5 i6",
        "yellow": "h2 g4 e2 f2",
        "blue": "b7 d8 b5 b8",
    }
    pawns = {
        f"{seat}{n}": spot
        for seat, spots in places.items()
        for n, spot in enumerate(spots.split(), 1)
    }
    position = {"phase": "roll", "turn": "blue", "pawns": pawns}
    state, expert = GAMES["groove"].start_from(position, lambda _: 0).state, strongest("groove")
    rolls = [expert.chances(state._replace(phase="move", die=die))[3] for die in FACES]
    assert rolls.count(1) == 2
    assert expert.chances(state)[3] == pytest.approx(np.mean(rolls), abs=0.05)


def test_a_second_roll_is_foreseen_from_each_reply_that_does_not_end_the_game():
    game, expert = GAMES["groove"], strongest("groove")
    pawns = {"green1": "d9", "green2": "f11", "green3": "g11", "green4": "h11", "yellow1": "f7"}
    state = Board(groove(**pawns)).state._replace(phase="roll")
    means = []
    for die in FACES:
        rolled = state._replace(phase="move", die=die)
        best = max(expert.options(rolled, Effort.QUICK), key=lambda option: option.chances[0])
        after = settled(game.apply(rolled, best.action, no_draw).state)
        if after.winner:
            means.append(1)
        else:
            means.append(Lookahead(after).rolled([searchable(after)], state.colour, 0)[0, 0])
    assert 0 < means.count(1) < 6
    twice = Lookahead(state).rolled_twice([searchable(state)], state.colours[1], 0)
    assert twice[0, 0] == pytest.approx(np.mean(means), abs=0.002)


@pytest.mark.parametrize("seats", GAMES["groove"].seatings[1:])
def test_a_turn_is_judged_mostly_by_the_second_roll_after_it(seats):
    game, expert = GAMES["groove"], strongest("groove")
    state = [state for state, _ in steps("groove", seats, 1) if state.phase == "move"][12]
    quiet = next(a for a in game.legal(state) if a["type"] == "move" and not game.victims(state, a))
    ends, seen = [searchable(game.apply(state, quiet, no_draw).state)], Lookahead(state)
    once, twice = (look(ends, state.colour, 1)[0] for look in (seen.rolled, seen.rolled_twice))
    (option,) = expert.options(state, Effort.FULL, quiet)
    assert option.chances == pytest.approx(0.3 * once + 0.7 * twice, abs=1e-5)
    assert option.chances != pytest.approx(once, abs=1e-4)


def test_a_turn_is_worth_the_same_alone_as_among_the_others():
    """Or an analysis would charge a player for the difference."""
    expert = strongest("groove")
    for state in [state for state, _ in steps("groove", games=1) if state.phase == "move"][
        : 40 : size(20, 8)
    ]:
        for option in expert.options(state, Effort.FULL):
            if option.action["type"] != "groove":
                (alone,) = expert.options(state, Effort.FULL, option.action)
                assert alone.chances == pytest.approx(option.chances, abs=1e-4)


def test_on_an_unknown_board_the_expert_beats_medium_and_its_analysis_is_rough():
    file = board_of("near-wide").file.wire() | {"bombs": {"f5": "f5 f4 e5 g5 f6"}, "exit": "g3"}
    rules, games = {"board": file, "rounds": 100, "at_limit": "lead"}, size(8, 100)
    results = list(match("groove", [PLAYERS["expert"], PLAYERS["medium"]], games, rules=rules))
    assert [winner for winner, _ in results].count(0) > games * 0.6
    short = resigned(results[0][1], 6)
    assert summarise(short, analyse_steps(short, 0, len(short["log"])))["rough"]


def test_a_player_who_may_not_bomb_never_does():
    state, expert = Board(groove(4, green1="e3", yellow1="f6")).state, strongest("groove")
    for strategy, bombs in ((expert, True), (expert.without("bomb"), False)):
        assert (
            any(o.action["type"] == "bomb" for o in strategy.options(state, Effort.QUICK)) == bombs
        )
