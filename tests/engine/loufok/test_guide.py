import pytest

from engine.registry import GAMES
from tests.engine.playing import Board, case, loufok

EVERY_WORLD = [f"south{n}" for n in range(1, 8)]


def test_the_odds_of_a_playable_roll_are_for_the_hands_owner_alone():
    board = Board(loufok({"diagonal": 1, "defence": 4}))
    assert board.guide["odds"] == {"totals": [1, 2, 3, 4, 5, 6], "one": 6, "two": 15}
    assert (board.preview("roll 1"), board.preview("roll 2")) == ({"chance": 1}, {"chance": 0.417})
    assert "odds" not in GAMES["loufok"].guide(board.state, "north")


def test_a_leg_shows_its_card_and_its_squares():
    preview = Board(loufok({"diagonal": 1}, 2) | {"turn": "north"}).preview("leg north1 e8")
    assert preview == {"card": "diagonal", "steps": 2, "path": ["g10", "f9", "e8"]}
    win = Board(case("loufok", "the win")).preview("leg south1 a10")
    assert (win["camp"], win["wins"]) == (True, True)


@pytest.mark.parametrize(
    ("position", "code", "most"),
    [
        (loufok({"attack": 8}, 3), "no_movement_card", 0),
        (loufok({"straight": 8}, 3, EVERY_WORLD), "all_blocked", 0),
        (loufok({"straight": 1}, 9), "too_big", 8),
        (loufok({"diagonal": 8}, 1, EVERY_WORLD[1:], south2="b2"), "no_room", 0),
    ],
)
def test_a_forced_pass_says_why(position, code, most):
    assert Board(position).guide["pass"] == {"code": code, "most": most}


def test_a_square_that_cannot_be_used_says_why():
    guide = Board(loufok({"straight": 1}, 2, south1="d5", north1="d7")).guide
    assert guide["spots"]["south1"].items() >= {
        ("d6", "dead_end"),
        ("d7", "occupied"),
        ("d8", "blocked"),
        ("e6", "no_diagonal"),
        ("a5", "too_far"),
    }
    assert not guide["spots"]["south1"].keys() & {"b5", "f5", "d4"}


def test_a_loufok_that_cannot_be_used_says_why():
    walls = {"north1": "a2", "north2": "b2", "north3": "g2", "north4": "e3"}
    guide = Board(loufok({"straight": 1}, 2, ["south3"], **walls)).guide
    assert guide["pieces"] == {
        "south1": "boxed_in",
        "south2": "no_card",
        "south3": "blocked",
        "south5": "dead_end",
        "south7": "no_card",
    }


def test_tips_name_the_rules_that_matter_now():
    assert Board(case("loufok", "prepare")).guide["tips"] == ["defend", "attack", "blocked", "dice"]
    assert Board(loufok({"straight": 2}, 4)).play("leg south1 a2").guide["tips"] == ["share"]
    assert "siege" in Board(case("loufok", "siege")).guide["tips"]


def test_each_side_aims_at_the_others_camp():
    board = GAMES["loufok"].board()
    south, north = board["sides"].values()
    assert (south["start"][0], north["start"][0], board["spots"]["g10"]) == ("a1", "g10", [6, 9])
    assert (set(south["goal"]), set(north["goal"])) == (set(north["start"]), set(south["start"]))
