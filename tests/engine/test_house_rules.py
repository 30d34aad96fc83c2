"""Each option on its own, then whole games by random combinations of them."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.bots import decide, hint
from engine.bots.arena import Player, Table
from engine.bots.situation import LEVELS, situation_of
from engine.core.options import BadRulesError
from engine.game import BadPositionError, IllegalActionError, is_undo
from engine.records.results import places
from engine.registry import GAMES, describe, load_game
from engine.replay import begin, replay
from engine.verify import FlawError, verify
from tests.engine.playing import Board, case, groove, loufok, size, wander, words
from tests.web.test_texts import ENGLISH

LEAD = {"rounds": 10, "at_limit": "lead"}
FORFEIT = {"forfeit": True}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gaol": 2}, '"gaol" is not an option'),
        ({"siege": False}, '"siege" is not an option'),
        ({"goal": 1}, "`goal` can't be 1. It is one of 4, 3, 2"),
        ({"goal": 2.0}, "`goal` can't be 2.0"),
        ({"rounds": "50"}, "a whole number from 10 to 200"),
        ({"rounds": 201}, "`rounds`"),
        ({"at_limit": ["lead"]}, "`at_limit` can't be a list"),
        ({"victory": "teams"}, "only for 4 players"),
        ("quick", "an object of options"),
    ],
)
def test_bad_rules_are_named(options, message):
    with pytest.raises(BadRulesError, match=message):
        load_game("groove", options, players=2)


def test_only_what_differs_is_an_option():
    assert load_game("groove", {"goal": 4, "rescue": "first"}).options == {"rescue": "first"}
    assert load_game("loufok", {"siege": True}) is GAMES["loufok"]
    for name in GAMES:
        assert all(
            load_game(name, each).options == each for each in describe(name)["presets"].values()
        )


def test_a_short_goal_is_reached_at_the_end_of_a_move_or_of_a_whole_groove():
    assert Board(groove(2, green1="e9", green2="f11"), rules={"goal": 2}).preview(
        "move green1 e11"
    )["wins"]
    board = Board(
        groove(2, green1="d10", green2="f11", green3="f6", green4="g4"), rules={"goal": 2}
    )
    assert board.play("groove green4 e1", "leg green1 e11 1").state.winner is None
    assert board.play("leg green3 f7 1").state.winner == "green"


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_a_bot_wins_a_short_game_by_a_groove(level):
    board = Board(groove(4, green1="e9", green2="h9", green3="d4"), rules={"goal": 2})
    assert hint(board.situation()).reason == {"code": "starts_win"}
    for _ in range(3):
        board.play(words(decide(board.situation(), level).action))
    assert board.state.winner == "green"


def last_turn(die, rules=LEAD, **pawns):
    return Board(groove(die, **pawns) | {"round": 10, "opener": "yellow"}, rules=rules)


@pytest.mark.parametrize(
    ("rules", "pawns", "winner", "ranks"),
    [
        (LEAD, {}, "green", [1, 2]),
        (LEAD, {"yellow1": "h11"}, "draw", [1, 1]),
        (LEAD, {"yellow1": "e2", "green2": "f9", "green3": "g9"}, "yellow", [2, 1]),
        ({"rounds": 10}, {}, "draw", [1, 1]),
    ],
)
def test_at_the_limit_the_lead_wins_or_nobody_does(rules, pawns, winner, ranks):
    board = last_turn(1, rules, **pawns).play(
        "move green1 e2" if "green2" not in pawns else "move green4 h2"
    )
    assert (board.state.winner, board.view["reason"]) == (winner, "rounds")
    assert list(places(board.game, board.state).values()) == ranks


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_near_the_limit_a_bot_plays_for_the_lead(level):
    board = last_turn(2, green1="e9", green2="f5", yellow1="f7", yellow2="d4", yellow3="i4")
    assert board.play(words(decide(board.situation(), level).action)).state.winner == "green"


def test_whoever_resigned_is_last():
    board = Board(groove(players=4, red1="i6", blue1="i7"))
    over = board.game.concede(board.state, "yellow")
    assert places(board.game, over, resigned=["red"]) == {
        "yellow": 1,
        "blue": 2,
        "green": 3,
        "red": 4,
    }


def test_rescue_first_allows_nothing_else_while_a_pawn_can_leave():
    position, first = groove(4, green1="rescue", green2="e4"), {"rescue": "first"}
    board = Board(position, rules=first)
    assert set(board.legal) == {
        name for name in Board(position).legal if name.startswith("move green1")
    }
    assert board.guide["pieces"]["green2"] == "rescue_first"
    with pytest.raises(IllegalActionError):
        board.game.canonical(board.state, Board(position).legal["bomb green2 e5"])
    assert "bomb green2 e5" in Board(position | {"frozen": ["green1"]}, rules=first).legal


def test_a_move_that_cannot_be_completed_forfeits_its_cards():
    position = loufok({"straight": 2, "defence": 6}, 12)
    assert "leg south1 a2" not in Board(position).legal
    board = Board(position, rules=FORFEIT)
    assert board.preview("leg south1 a2")["forfeits"]
    assert "undo" not in board.play("leg south1 a2").legal
    assert all(decide(board.situation(), level).action in board.legal.values() for level in LEVELS)
    assert hint(board.situation()).reason == {"code": "forfeits"}
    view = board.play("leg south2 b2").view
    assert board.events[-1] == {"type": "forfeit", "seat": "south", "count": 2}
    assert (view["phase"], view["pieces"], view["discards"]) == ("pass", position["pieces"], 2)
    assert (view["hand"]["straight"], board.guide["pass"]["code"]) == (0, "forfeited")
    assert Board(loufok({"straight": 1}, 12), rules=FORFEIT).view["phase"] == "pass"


def test_without_the_siege_only_seven_in_the_camp_win():
    siege = case("loufok", "siege")
    for rules, winner in (({}, "south"), ({"siege": False}, None)):
        board = Board(siege, rules=rules)
        while board.state.actor == "south":
            board.play(words(decide(board.situation(), "hard").action))
        assert board.state.winner == winner


def test_a_shorter_stall_ends_the_game_sooner():
    position = loufok({"defence": 8}, 3, south1="a2") | {"stall": 5}
    assert Board(position, rules={"stall": 6}).play("pass").view["reason"] == "stall"
    assert Board(position, rules={"stall": 7}).play("pass").state.winner is None


def test_only_the_first_roll_of_a_whole_game_is_of_one_die():
    game, two = load_game("loufok", {"opening": "one_die"}), {"type": "roll", "dice": 2}
    state = begin(game, game.seatings[0], "south", None, Random(0).randrange).state
    assert two not in game.legal(state)
    assert "roll 2" in Board(game.position(state), rules=game.options).legal
    while state.turn == "south":
        state = game.apply(
            state, game.legal(state)[-1 if state.phase == "prepare" else 0], Random(0).randrange
        ).state
    assert two in game.legal(state)


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        (groove(green1="e11", green2="f11"), {"goal": 2}),
        (groove() | {"round": 11}, {"rounds": 10}),
        (loufok({}) | {"stall": 6}, {"stall": 6}),
    ],
)
def test_a_position_must_fit_the_rules(position, rules):
    with pytest.raises(BadPositionError):
        Board(position, rules=rules)


@pytest.mark.parametrize("name", GAMES)
def test_every_option_and_preset_has_its_texts(name):
    wanted = {f"{part}.{preset}" for preset in GAMES[name].presets for part in ("preset", "about")}
    for option, rule in GAMES[name].house_rules.items():
        wanted.add(f"option.{option}")
        for value in rule.values:
            word = "" if type(value) is int else f".{str(value).lower()}"
            wanted.add(f"value.{option}{word}")
            if value != rule.first:
                wanted.add(f"differs.{option}{word if type(value) is str else ''}")
    assert {f"house.{name}.{key}" for key in wanted} <= ENGLISH.keys()


@st.composite
def tables(draw):
    name = draw(st.sampled_from(list(GAMES)))
    choices = {
        option: st.sampled_from(rule.values[:20])
        for option, rule in GAMES[name].house_rules.items()
    }
    game = load_game(name, draw(st.fixed_dictionaries(choices)))
    return game, draw(st.sampled_from(game.seatings)), draw(st.integers(0, 999))


@settings(max_examples=size(6, 30), deadline=None)
@given(tables())
def test_any_rules_give_a_whole_game_that_verifies(table):
    game, seats, seed = table
    players = dict.fromkeys(seats, Player("Zoé", wander))
    played = json.loads(
        json.dumps(Table(game.name, players, seats[0], str(seed), game.options).play())
    )
    assert verify(played).winner == played["winner"]
    with pytest.raises(FlawError, match="`format`"):
        verify(played | {"format": 1})
    *during, last = (state for state, _ in replay(played))
    ranks = places(game, last, played["winners"])
    assert (set(ranks), min(ranks.values())) == (set(seats), 1)
    assert all(ranks[seat] == 1 for seat in played["winners"])
    for state in Random(seed).sample(during, min(12, len(during))):
        check_state(game, state)


def check_state(game, state):
    draw, legal = Random(0).randrange, game.legal(state)
    assert GAMES[game.name].load(json.loads(json.dumps(game.dump(state)))) == state
    assert all(game.canonical(state, action) == action for action in legal)
    seen = situation_of(game, state, state.actor)
    assert seen.guide == game.guide(state, state.actor)
    assert decide(seen, "medium").action in legal
    for seat in (*seen.seats, None):
        imagined = game.imagine(game.view(state, seat), seat, draw)
        assert game.view(imagined, seat) == game.view(state, seat)
    for action in [legal[0], *filter(is_undo, legal)]:
        real, guessed = (game.apply(s, action, lambda k: 0).state for s in (state, seen.imagine()))
        assert game.standing(real) == game.standing(guessed)
        assert (real.phase, real.winner) == (guessed.phase, guessed.winner)
    if position := game.position(state):
        assert game.position(game.start_from(position, draw).state) == position


@pytest.mark.parametrize(
    ("position", "held"),
    [
        (groove(6), True),
        (groove(6, 4), False),
        (groove(6) | {"round": 2}, False),
        (groove(6) | {"opener": "yellow"}, False),
    ],
)
def test_only_the_first_move_of_a_game_for_two_must_stay_at_home(position, held):
    board = Board(position, rules={"opening": "home"})
    home = board.game.board()["colours"]["green"]["home"]
    assert all(action["to"] in home for action in board.legal.values()) == held
    assert (
        board.game.guide(board.state, "green")["spots"]["green1"].get("e7") == "opening"
    ) == held
    if held:
        with pytest.raises(IllegalActionError):
            board.game.canonical(board.state, {"type": "move", "pawn": "green1", "to": "e7"})


def test_the_last_round_tells_who_has_a_turn_left_even_with_no_house_rule():
    board = Board(groove(3) | {"round": 200, "opener": "yellow"})
    assert board.game.view(board.state, None)["opener"] == "yellow"
    assert board.game.imagine(board.game.view(board.state, None), None, None).turns_left == 1
