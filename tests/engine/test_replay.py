import json

import pytest

from engine.registry import GAMES
from engine.replay import LoggedDraws, ReplayError, begin, frames, heir
from tests.engine.playing import TABLES, Board, groove, record

GROOVE = GAMES["groove"]
FOUR = ("green", "red", "yellow", "blue")


def test_lots_count_the_seats_in_playing_order():
    state, events = begin(GROOVE, FOUR, None, None, LoggedDraws([[4, 1]]))
    assert state.turn == "red"
    assert events == [{"type": "start", "first": "red", "lots": True}]


def test_a_named_starter_or_a_position_needs_no_lots():
    named = begin(GROOVE, FOUR, "blue", None, LoggedDraws([]))
    placed = begin(GROOVE, FOUR, "blue", groove(players=4), LoggedDraws([]))
    assert named.events == [{"type": "start", "first": "blue", "lots": False}]
    assert placed.events == [{"type": "start", "first": "green", "lots": False}]


@pytest.mark.parametrize("draws", [[], [[5, 1]], [[6, 6]], [[6, -1]]])
def test_logged_draws_must_fit(draws):
    with pytest.raises(ReplayError):
        LoggedDraws(draws)(6)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_frames_follow_the_log_whatever_the_order_of_keys(name, seats):
    played = record(name, seats)
    shown = frames(played)
    assert frames(json.loads(json.dumps(played, sort_keys=True))) == shown
    assert [frame["state"]["ply"] for frame in shown] == list(range(len(played["log"])))
    assert [frame.get("seat") for frame in shown] == [entry.get("seat") for entry in played["log"]]
    assert "position" in shown[0]
    assert "position" not in shown[-1]
    assert shown[-1]["events"][-1]["winner"] == shown[-1]["state"]["winner"] == played["winner"]


def test_frames_show_both_hands_apart_from_the_state():
    first = frames(record("loufok"))[0]
    sizes = {seat: sum(seen["hand"].values()) for seat, seen in first["private"].items()}
    assert sizes == first["state"]["hands"] == {"south": 8, "north": 7}
    assert "hand" not in first["state"]


def test_a_resignation_out_of_turn_gives_the_game_to_the_other():
    played = record("groove")
    played["log"][2:] = [{"seat": "yellow", "action": {"type": "resign"}, "draws": []}]
    assert frames(played)[-1]["state"]["winner"] == "green"


@pytest.mark.parametrize(
    ("pawns", "expected"),
    [
        ({}, "red"),
        ({"green1": "e11", "blue1": "i6"}, "blue"),
        ({"yellow1": "e2", "blue1": "d6", "blue2": "d7"}, "yellow"),
    ],
)
def test_the_heir_has_most_pawns_home_then_fewest_steps_then_plays_next(pawns, expected):
    assert heir(GROOVE, Board(groove(players=4, **pawns)).state, "green") == expected


@pytest.mark.parametrize(
    ("seats", "first", "position", "message"),
    [
        (("green", "red"), None, None, "The seatings are: green, yellow; "),
        (FOUR[:3], None, None, "can't play groove"),
        (("green", "yellow", "green"), None, None, "can't play groove"),
        (("green", "yellow"), "red", None, "'red' can't start"),
        (FOUR, None, groove(), "for other seats"),
    ],
)
def test_a_game_does_not_begin_with_the_wrong_seats(seats, first, position, message):
    with pytest.raises(ValueError, match=message):
        begin(GROOVE, seats, first, position, LoggedDraws([]))
