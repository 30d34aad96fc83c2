"""Holidays, and a longer clock."""

import pytest
from msgspec.structs import replace

from app.rooms.model import waiting
from app.rooms.model.room import Fixture
from tests.support.model import Model
from tests.support.scenes import ROLL

HOUR, DAY = 3600, 86400


def left(model):
    """Seconds."""
    return (model.view()["clock"]["deadline"] - model.now) // 1000


def test_a_holiday_stops_the_clock_where_it_stands_and_the_table_is_told():
    model = Model()
    green, yellow = model.playing(clock=DAY)
    model.advance(20 * HOUR)
    green.do("holiday", days=3)
    assert yellow.view["seats"]["green"]["holiday"] == model.now + 3 * DAY * 1000
    assert model.events[-1] == {"type": "holiday", "seat": "green", "days": 3}
    model.advance(3 * DAY + HOUR)
    assert (left(model), "holiday" in yellow.view["seats"]["green"]) == (3 * HOUR, False)
    before = model.room
    model.reload()
    assert model.room == before


def test_a_turn_that_comes_during_a_holiday_is_whole_and_an_action_ends_it():
    model = Model()
    green, yellow = model.playing(clock=DAY)
    yellow.do("holiday", days=10)
    assert left(model) == DAY
    model.advance(HOUR)
    green.play_turn()
    assert left(model) == 11 * DAY - HOUR
    model.advance(4 * DAY)
    yellow.act(ROLL)
    assert (left(model), "holiday" in green.view["seats"]["yellow"]) == (DAY, False)


def test_what_the_server_plays_ends_no_holiday_and_nobody_can_claim_that_seat():
    model = Model()
    green, yellow = model.playing(clock=DAY)
    green.do("holiday", days=5).close()
    assert waiting.automatic(model.room)
    model.bot_moves()
    model.advance(4 * DAY)
    seat = yellow.view["seats"]["green"]
    assert ("holiday" in seat, "claimable" in seat) == (True, False)


def test_a_player_has_21_days_at_once_and_30_in_a_game():
    green, yellow = Model().playing(clock=DAY)
    answers = [green.attempt("holiday", days=days) for days in (0, 22, 21, 10, 9, 1)]
    assert answers == ["bad_command"] * 2 + ["ack", "limit_reached"] * 2
    assert ("holiday_days" in green.view, yellow.view["holiday_days"]) == (False, 30)
    yellow.do("resign")
    green.do("rematch")
    yellow.do("ready")
    assert "holiday" not in green.do("start").view["seats"]["green"]
    assert green.view["holiday_days"] == 30


@pytest.mark.parametrize(
    "command", [("holiday", {"days": 1}), ("longer_clock", {"seconds": 2 * DAY})]
)
def test_only_a_player_of_a_slow_game_outside_tournaments_gets_more_time(command):
    tournament, watched = Model(), Model()
    entrant = tournament.playing(clock=DAY)[0]
    tournament.room = replace(tournament.room, fixture=Fixture("t", 1, 1))
    watched.playing(clock=DAY)
    askers = entrant, watched.watch(), Model().playing(clock=60)[0], Model().seated(clock=DAY)[0]
    assert {who.attempt(command[0], **command[1]) for who in askers} == {"not_allowed"}


def test_a_longer_clock_needs_every_player_and_one_no_ends_it():
    model = Model()
    *others, last = model.playing(clock=DAY, players=4)
    assert [last.attempt("longer_clock", seconds=s) for s in (DAY, 8 * DAY)] == ["bad_command"] * 2
    for agree in (False, True):
        for player in others:
            player.do("longer_clock", seconds=3 * DAY)
        assert last.view["longer_clock"] == {"seconds": 3 * DAY, "agreed": [p.seat for p in others]}
        assert left(model) == DAY
        assert "longer_clock" not in last.do("longer_clock", seconds=3 * DAY, agree=agree).view
    assert left(model) == 3 * DAY
