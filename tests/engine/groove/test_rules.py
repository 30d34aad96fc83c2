import pytest

from engine.game import BadPositionError, IllegalActionError
from engine.registry import GAMES
from tests.engine.playing import Board, case, groove, steps

GAME = GAMES["groove"]


@pytest.mark.parametrize("seats", GAME.seatings)
def test_whole_games_keep_every_pawn_and_one_to_a_spot(seats):
    seen = set()
    for state, events in steps("groove", seats, games=11):
        view = GAME.view(state, None)
        spots = [spot for spot in view["pawns"].values() if spot not in ("rescue", "taken")]
        assert len(view["pawns"]) == 4 * len(seats)
        assert len(set(spots)) == len(spots)
        assert not set(spots) & {"e5", "e8", "h5", "h8"}
        assert all(view["pawns"][pawn] == "rescue" for pawn in view["frozen"])
        assert {p for p, s in view["pawns"].items() if s == "taken"} == set(view.get("taken", []))
        seen |= {event["type"] for event in events}
    assert seen >= {"move", "capture", "place", "bomb", "groove", "leg", "undo", "over"}


def test_a_capture_tells_the_path_the_victim_and_where_it_went():
    board = Board(groove(2, green1="f6", yellow1="f8"))
    assert GAME.victims(board.state, board.legal["move green1 f8"]) == {"yellow"}
    assert board.play("move green1 f8").events == [
        {"type": "move", "pawn": "green1", "path": ["f6", "f7", "f8"]},
        {"type": "capture", "pawn": "yellow1", "by": "green1", "at": "f8"},
        {"type": "place", "pawn": "yellow1", "to": "h12", "auto": True},
    ]


def test_a_blast_names_its_victims_and_harms_only_other_seats():
    board = Board(groove(6, green1="e3", green2="d6", yellow1="f4"))
    assert GAME.victims(board.state, board.legal["bomb green1 e5"]) == {"yellow"}
    victims = {"green2": "d6", "yellow1": "f4"}
    assert board.play("bomb green1 e5").events == [
        {"type": "bomb", "pawn": "green1", "path": ["e3", "e4", "e5"], "victims": victims}
    ]


def test_each_blasted_pawn_thaws_when_its_owners_next_turn_ends():
    board = Board(groove(2, green1="e3", yellow1="f4")).play("bomb green1 e5")
    assert board.view["frozen"] == ["green1", "yellow1"]
    assert board.play("roll", "move yellow2 g11", dice=[1]).view["frozen"] == ["green1"]
    assert not any("green1" in action for action in board.play("roll", dice=[1]).legal)
    assert board.play("move green2 f2").view["frozen"] == []


def test_two_captured_pawns_are_placed_in_the_order_of_capture():
    pawns = {"green1": "f6", "green2": "g6", "green3": "d2", "blue1": "f7", "red1": "g7"}
    board = Board(groove(2, 4, **pawns, blue2="rescue", red2="rescue"))
    board.play("groove green3 e1", "leg green1 f7 1")
    assert (board.view["left"], board.view["movers"]) == (1, ["green2"])
    assert board.play("leg green2 g7 1").view["taken"] == ["blue1", "red1"]
    assert (board.state.turn, board.state.actor) == ("green", "blue")
    assert set(board.play("place blue1 l6").legal) == {"place red1 a7", "place red1 a8"}
    assert board.play("place red1 a7").view["phase"] == "roll"


def test_a_sacrifice_goes_to_the_rescue_zone_when_visitors_fill_the_start_line():
    visitors = {"yellow1": "e1", "yellow2": "f1", "yellow3": "g1"}
    board = Board(groove(2, green1="f6", green2="g6", green3="d4", **visitors))
    view = board.play("groove green3 rescue").view
    assert (view["pawns"]["green3"], view["frozen"]) == ("rescue", [])


def test_a_winning_capture_ends_the_game_at_once():
    position = case("groove", "the win")
    position["pawns"] |= {"yellow1": "e11", "yellow2": "f6"}
    board = Board(position).play("move green1 e11")
    assert board.events[-1] == {"type": "over", "winner": "green", "reason": "finish"}
    assert board.view["pawns"]["yellow1"] == "taken"


def test_the_game_is_drawn_when_round_200_ends():
    board = Board(groove(1) | {"round": 200}).play("move green1 e2")
    assert board.state.winner is None
    view = board.play("roll", "move yellow1 h11", dice=[1]).view
    assert (view["winner"], view["reason"], view["round"]) == ("draw", "rounds", 200)


@pytest.mark.parametrize("count", [True, 1.0, "1", [1], 10**30, None])
def test_a_legs_steps_must_be_an_integer(count):
    board = Board(case("groove", "GROOVE takes two pawns")).play("groove green3 e1")
    with pytest.raises(IllegalActionError):
        GAME.canonical(board.state, board.legal["leg green1 f7 1"] | {"steps": count})


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (groove(green1="f1"), "Two pawns"),
        (groove(green1="e5"), "can't stand on e5"),
        (groove(green1="b6"), "can't stand on b6"),
        (groove(green1="a1"), "must be on a spot"),
        (groove(green1="taken"), "must be on a spot"),
        (groove(red1="a8"), "two facing colours"),
        (groove(frozen=["green1"]), "frozen outside"),
        (groove(frozen=["red1"]), "`frozen`"),
        (groove(7), "`die`"),
        (groove(True), "`die`"),
        (groove() | {"phase": "move"}, "`die`"),
        (groove() | {"phase": "groove"}, "`phase`"),
        (groove() | {"turn": "red"}, "`turn`"),
        (groove() | {"round": 201}, "`round`"),
        (groove(yellow1="e2", yellow2="f2", yellow3="g2", yellow4="h2"), "already won"),
    ],
)
def test_an_impossible_position_is_refused(position, message):
    with pytest.raises(BadPositionError, match=message):
        GAME.seats_of(position)
