import pickle
import re
from dataclasses import replace
from itertools import product

import pytest

from engine.alliances import Diplomacy, Pact
from engine.bots import decide, hint, racer
from engine.bots.arena import BUILT_IN, Table, match
from engine.bots.situation import LEVELS, Remark
from engine.chat.phrases import BOT
from engine.core.strategy import Effort
from engine.games.groove.ai.strategy import GrooveStrategy
from engine.registry import GAMES, STRATEGIES
from engine.verify import verify
from tests.engine.playing import (
    SOAK,
    TABLES,
    Board,
    case,
    cases,
    groove,
    loufok,
    short,
    situation,
    size,
    spread,
    steps,
    words,
)
from tests.support.servers import ROOT

ALLIED = Diplomacy((Pact(("red", "green")),))


def finish_turn(board, level):
    played, turn = [], board.state.turn
    while board.state.actor == turn:
        played.append(words(decide(board.situation(), level).action))
        board.play(played[-1])
    return played


@pytest.mark.parametrize(
    ("name", "seats", "level"),
    [  # test_expert.py has the expert's games of two.
        (name, seats, level)
        for (name, seats), level in product(size(TABLES[1:], TABLES), LEVELS)
        if SOAK or level != "expert" or len(seats) > 2
    ],
)
def test_bots_play_a_whole_game_and_take_nothing_back(name, seats, level):
    players = dict.fromkeys(seats, BUILT_IN[level])
    played = Table(name, players, seats[0], "1", short(name)).play()
    assert verify(played).winner in seats
    assert {"type": "undo"} not in [entry["action"] for entry in played["log"]]


@pytest.mark.parametrize("name", GAMES)
def test_every_bot_has_a_legal_answer_to_every_case(name):
    for each in spread(cases(name), 8):
        seen = Board(each["state"]).situation()
        answers = [decide(seen, level) for level in LEVELS] + [racer(seen), hint(seen)]
        assert all(answer.action in seen.legal for answer in answers), each["name"]


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_takes_over_any_turn_and_follows_from_its_seed(name):
    game = GAMES[name]
    for state, _ in steps(name, games=1)[: -1 : size(17, 3)]:
        seen = situation(game, game.seatings[0], state, seed=state.ply)
        for level in LEVELS:
            decision = decide(seen, level)
            assert decision.action in seen.legal
            assert pickle.loads(pickle.dumps(decision)) == decide(
                pickle.loads(pickle.dumps(seen)), level
            )


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_hurried_bot_searches_less_and_still_takes_a_win(level, monkeypatch):
    for name, title in (("groove", "the win"), ("loufok", "siege")):
        seen = Board(case(name, title)).situation()
        assert decide(seen, level, hurried=True) == decide(seen, level)
    efforts, options = [], GrooveStrategy.options
    monkeypatch.setattr(
        GrooveStrategy, "options", lambda *a, **k: efforts.append(a[2]) or options(*a, **k)
    )
    for hurried in (False, True):
        decide(Board(groove(3)).situation(), level, hurried)
    assert efforts == [Effort.FULL, Effort.QUICK]


def test_no_choice_depends_on_the_other_hand():
    strategy, position = STRATEGIES["loufok"], case("loufok", "prepare")
    boards = [Board(position, seed) for seed in range(3)]
    assert len({board.state.hands for board in boards}) == 3
    options = [strategy.options(board.state, Effort.FULL) for board in boards]
    assert options == [strategy.options(boards[0].situation().imagine(), Effort.FULL)] * 3


@pytest.mark.parametrize("level", ["medium", "hard", "expert", "deep"])
@pytest.mark.parametrize(
    ("name", "title"),
    [("groove", "the win"), ("loufok", "making room in the camp"), ("loufok", "siege")],
)
def test_a_win_is_taken(name, title, level):
    board = Board(case(name, title))
    turn = board.state.turn
    finish_turn(board, level)
    assert board.state.winner == turn


def test_spare_pips_are_spent_sideways_before_the_last_loufok_goes_in():
    board = Board(case("loufok", "the win") | {"left": 8, "hand": {"straight": 3}})
    assert finish_turn(board, "hard")[-1] == "leg south1 a10"
    assert board.state.winner == "south"


def test_a_groove_is_played_for_two_captures():
    own = {"green1": "e3", "green2": "h3", "green3": "d1", "green4": "e11"}
    board = Board(groove(2, **own, yellow1="d3", yellow2="i3", yellow3="e2", yellow4="f2"))
    first, *legs = finish_turn(board, "hard")
    assert first.startswith("groove green3")
    assert sorted(legs) == ["leg green1 d3 1", "leg green2 i3 1"]


def test_one_die_is_rolled_when_two_could_not_be_played():
    board = Board(loufok({"diagonal": 1}, blocked=["south1", "south7"]))
    action = decide(board.situation(), "hard").action
    reason = STRATEGIES["loufok"].reason(board.state, action)
    assert (words(action), reason) == ("roll 1", {"code": "one_die", "chance": 0.833})


def test_the_last_loufok_of_a_side_about_to_win_is_attacked():
    position = case("loufok", "the win") | {"phase": "prepare", "turn": "north"}
    board = Board(position | {"hand": {"attack": 1, "straight": 7}})
    assert words(decide(board.situation(), "hard").action) == "attack south1"
    assert hint(board.situation()).reason == {"code": "attacks", "piece": "south1"}
    board.state = board.state._replace(hands=((0, 0, 1, 2), board.state.hand))
    assert hint(board.situation()).reason == {"code": "attacks", "piece": "south1"}


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (groove(), {"code": "only"}),
        (case("groove", "the win"), {"code": "wins"}),
        (groove(2, yellow1="f3"), {"code": "captures", "seat": "yellow"}),
        (groove(4, yellow1="d4", yellow2="d5", yellow3="f6"), {"code": "blasts", "count": 3}),
        (groove(2, green1="e9"), {"code": "finishes"}),
        (case("loufok", "the win"), {"code": "wins"}),
    ],
)
def test_a_hint_gives_its_reason(position, reason):
    assert hint(Board(position).situation()).reason == reason


def test_a_move_out_of_reach_is_explained_as_such():
    board = Board(groove(1, green1="f7"))
    reason = STRATEGIES["groove"].reason(board.state, board.legal["move green1 f6"])
    assert reason == {"code": "judged"}
    board = Board(groove(2, green1="f7"))
    reason = STRATEGIES["groove"].reason(board.state, board.legal["move green1 f5"])
    assert reason == {"code": "safe_from", "seat": "yellow"}


def test_the_racer_takes_the_most_ground():
    seen = Board(groove(2, yellow1="d2")).situation()
    assert all(racer(replace(seen, seed=seed)).action["to"][1:] == "3" for seed in range(10))


@pytest.mark.parametrize("level", LEVELS)
def test_an_ally_is_spared_for_a_small_gain(level):
    board = Board(groove(5, 4, red1="f6"))
    decision = decide(board.situation(known=ALLIED), level)
    assert "red" not in board.game.victims(board.state, decision.action)
    assert not decision.betray


def test_an_ally_is_betrayed_when_it_clearly_pays():
    ahead = {"red1": "i7", "red2": "k5", "red3": "k6", "red4": "k7"}
    board = Board(groove(1, 4, green1="i6", green2="e11", green3="f11", green4="g11", **ahead))
    decision = decide(board.situation(known=ALLIED), "hard")
    assert words(decision.action) == "move green1 i7"
    assert (decision.betray, decision.remark) == (True, Remark("bot_betray", "red"))
    stand_in = decide(board.situation(known=ALLIED, loyal=True), "hard")
    assert not board.game.victims(board.state, stand_in.action)


def test_of_two_captures_the_leaders_pawn_is_taken():
    ahead = {"red1": "f6", "red2": "k5", "red3": "k6", "red4": "k7"}
    board = Board(groove(1, 4, green1="g6", blue1="g7", **ahead))
    decisions = [decide(board.situation(seed=seed), "hard") for seed in range(12)]
    assert {words(decision.action) for decision in decisions} == {"move green1 f6"}
    assert {decision.remark for decision in decisions} == {None, Remark("bot_leader", "red")}


def test_of_two_like_captures_the_traitors_pawn_is_taken():
    board = Board(groove(1, 4, green1="g6", red1="g7", blue1="f6"))
    for traitor, spot in (("red", "g7"), ("blue", "f6")):
        known = Diplomacy(betrayals=((traitor, "green"),))
        made = [decide(board.situation(seed=n, known=known), "hard") for n in range(8)]
        assert {words(decision.action) for decision in made} == {f"move green1 {spot}"}
        assert {decision.remark for decision in made} == {None, Remark("bot_revenge", traitor)}


def test_bots_say_only_known_phrases():
    sources = [*ROOT.glob("engine/bots/*.py"), *ROOT.glob("app/rooms/live/bot*.py")]
    said = {name for path in sources for name in re.findall(r'"(bot_\w+)"', path.read_text())}
    only_in_stored_chats = {
        "bot_sorry",
        "bot_yes_move",
        "bot_no_reach",
        "bot_no_cost",
        "bot_no_word",
    }
    assert said == set(BOT) - only_in_stored_chats


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_that_thinks_beats_the_racer(name):
    players = [BUILT_IN["hard"], BUILT_IN["racer"]]
    winners = [winner for winner, _ in match(name, players, size(2, 8))]
    assert winners.count(0) >= 0.75 * len(winners)
