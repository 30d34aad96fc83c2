from engine.registry import GAMES
from tests.engine.playing import Board, case, groove


def test_a_bomb_shows_its_zone_its_victims_and_the_seats_harmed():
    preview = Board(case("groove", "a blast hits every colour in its zone")).preview(
        "bomb green1 e5"
    )
    assert preview == {
        "path": ["e3", "e4", "e5"],
        "zone": ["d4", "d5", "d6", "e4", "e5", "e6", "f4", "f5", "f6"],
        "victims": ["green2", "red1", "yellow1"],
        "harms": ["red", "yellow"],
    }


def test_a_capture_and_a_win_are_previewed():
    capture = Board(groove(2, green1="f6", yellow1="f8")).preview("move green1 f8")
    assert capture.pop("risk") == 3
    assert capture == {"path": ["f6", "f7", "f8"], "capture": "yellow1", "harms": ["yellow"]}
    win = Board(case("groove", "the win")).preview("move green1 e11")
    assert (win["finish"], win["wins"]) == (True, True)


def test_entering_on_a_chequer_colour_with_no_free_finish_spot_is_warned_of():
    board = Board(groove(2, green1="f8", green2="e11", green3="g11"))
    assert "wrong_colour" not in board.preview("move green1 e10")
    board = Board(groove(2, green1="f8", green2="f11", green3="h11"))
    assert board.preview("move green1 e10")["wrong_colour"]
    assert "chequer" in board.guide["tips"]


def test_a_spot_that_cannot_be_used_says_why():
    board = Board(groove(2, green1="f2", green2="f3", yellow1="g2", yellow2="d2"))
    assert board.guide["spots"]["green1"].items() >= {
        ("f3", "own_pawn"),
        ("g2", "safe_pawn"),
        ("f4", "blocked"),
        ("e2", "exact"),
    }
    assert "f5" not in board.guide["spots"]["green1"]


def test_a_leg_cannot_end_on_a_bomb_or_wall_in_the_other_pawn():
    board = Board(groove(3, green1="f6", green2="g7", green3="d2")).play("groove green3 e1")
    assert board.guide["spots"]["green1"]["e5"] == "no_bomb"
    assert board.guide["pieces"] == {"green3": "not_in_groove", "green4": "not_in_groove"}
    board = Board(groove(2, green1="d12", green2="f10", green3="d2")).play("groove green3 e1")
    assert board.guide["spots"]["green2"]["e11"] == "dead_end"


def test_a_pawn_that_cannot_be_used_says_why():
    pawns = {"green1": "rescue", "green2": "rescue", "green3": "d1", "green4": "d12"}
    board = Board(groove(2, frozen=["green1"], **pawns, yellow1="e11"))
    assert board.guide["pieces"] == {
        "green1": "frozen",
        "green2": "exit_blocked",
        "green4": "no_path",
    }
    assert set(Board(groove()).guide["pieces"].values()) == {"roll_first"}


def test_danger_counts_the_faces_that_capture_and_is_told_out_of_turn():
    board = Board(groove(green1="f7") | {"turn": "yellow"})
    guide = GAMES["groove"].guide(board.state, "green")
    assert guide["danger"] == {"green1": {"by": ["yellow"], "faces": 2}}
    assert (guide["previews"], guide["tips"]) == ([], [])


def test_tips_name_the_rules_that_matter_now():
    assert Board(groove()).guide["tips"] == ["roll"]
    assert {"capture", "bomb", "groove"} <= set(
        Board(case("groove", "GROOVE taken back")).guide["tips"]
    )
    assert "stuck" in Board(case("groove", "stuck: retreat")).guide["tips"]
    placing = Board(case("groove", "capture, then place")).play("move green1 f8")
    assert placing.guide["tips"][0] == "place"
