import pytest

from app.platform.refusal import RefusalError
from engine.verify import verify
from tests.support.scenes import WINNING_MOVE, groove

QUICK = {"goal": 2, "rounds": 100, "at_limit": "lead"}


def test_a_room_shows_the_options_that_are_not_at_their_first_value(model):
    assert model.host(rules={"goal": 2, "rescue": "free"}).view["rules"] == {"goal": 2}


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"gaol": 2}, "gaol"),
        ({"goal": 1}, "goal"),
        ({"goal": "2"}, "goal"),
        ({"rounds": True}, "rounds"),
        ({"victory": "teams"}, "victory"),
        ({"forfeit": True}, "forfeit"),
        ([], "rules"),
    ],
)
def test_bad_rules_are_named_and_change_nothing(model, rules, named):
    with pytest.raises(RefusalError) as refused:
        model.host(rules=rules)
    assert (refused.value.code, named in refused.value.detail) == ("bad_rules", True)
    green, yellow = model.seated(rules=QUICK)
    assert green.attempt("configure", rules=rules, clock=30) == "bad_rules"
    green.do("start")
    assert yellow.do("resign") and green.attempt("rematch", rules=rules) == "bad_rules"
    assert (green.view["rules"], "clock" in green.view) == (QUICK, False)


def test_the_host_changes_the_rules_before_the_start_and_the_table_is_told(model):
    green, yellow = model.seated(rules=QUICK)
    assert yellow.attempt("configure", rules={}) == "not_host"
    green.do("configure", rules=QUICK).do("configure", rules={"goal": 3})
    assert (yellow.view["rules"], model.events) == ({"goal": 3}, [{"type": "rules"}])
    assert green.do("start").attempt("configure", rules={}) == "not_allowed"


def test_rules_by_which_the_position_is_already_won_are_refused(model):
    host = model.host(position=groove(green1="e11", green2="f11"))
    assert host.attempt("configure", rules={"goal": 2}) == "bad_rules"


def test_a_short_game_ends_at_its_goal_with_places_and_a_record_of_format_2(model):
    position = groove(4, 1, green1="d10", green2="f11", blue1="f6")
    green, *_ = model.playing(position=position, rules=QUICK)
    (game,) = green.act(WINNING_MOVE).view["games"]
    assert (game["winners"], game["rules"]) == (["green"], QUICK)
    assert game["places"] == {"green": 1, "blue": 2, "red": 3, "yellow": 3}
    record = model.record()
    assert (record["format"], record["rules"], verify(record).winner) == (2, QUICK, "green")


def test_a_game_with_no_rules_keeps_format_1_and_whoever_resigned_is_last(model):
    model.playing(rules={})[0].do("resign")
    record = model.record()
    assert (record["format"], record["rules"], record["diplomacy"]) == (1, {}, [])
    assert record["places"] == {"green": 2, "yellow": 1}


@pytest.mark.parametrize(
    ("proposal", "rules"),
    [
        ({}, {"goal": 2, "victory": "allies"}),
        ({"players": 2}, {"goal": 2}),
        ({"game": "loufok"}, {"stall": 10, "opening": "one_die"}),
        ({"game": "loufok", "rules": {}}, {}),
        ({"game": "loufok", "rules": {"stall": 10}}, {"stall": 10}),
        ({"rules": {}}, {}),
    ],
)
def test_a_rematch_keeps_the_rules_that_still_fit(model, proposal, rules):
    position = groove(4, 1, green1="d10", green2="f11")
    green, *_ = model.playing(position=position, rules={"goal": 2, "victory": "allies"})
    assert green.act(WINNING_MOVE).do("rematch", **proposal).view["rules"] == rules


def test_a_position_with_no_rules_is_on_the_first_board(model):
    green, _ = model.playing(position=groove(2, 1, green1="d10"))
    assert green.view["rules"] == {"rounds": 100, "at_limit": "lead"}


@pytest.mark.parametrize(("players", "board", "then"), [(2, "duel", 4), (4, "near-wide", 2)])
def test_the_standard_board_follows_the_number_of_players(model, players, board, then):
    green, *others = model.playing(players=players)
    assert green.view["rules"]["board"] == board
    for player in (*others, green):
        player.attempt("resign")
    model.advance(60)
    boards = {board, green.do("rematch", players=then).view["rules"]["board"]}
    assert boards == {"duel", "near-wide"}
