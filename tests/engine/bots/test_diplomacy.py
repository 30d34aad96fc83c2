import pytest

from engine.advice import LEVELS, Overture, Remark
from engine.bots import negotiate
from tests.engine.playing import Board, groove, loufok

LEVEL = Board(groove(players=4))
RED_LEADS = Board(groove(players=4, red1="j7", red2="k5", red3="k6", red4="k7"))


def test_there_is_nothing_to_negotiate_between_two():
    assert negotiate(Board(groove()).situation(), "hard") == []
    assert negotiate(Board(loufok({})).situation(), "hard") == []


def test_a_neighbour_is_asked_to_help_against_the_leader_but_not_on_every_turn():
    said = {tuple(negotiate(RED_LEADS.situation(seed=seed), "hard")) for seed in range(20)}
    assert said == {(), (Overture("offer", "blue", Remark("bot_offer", "red")),)}


def test_no_offer_goes_to_a_traitor_or_is_made_with_nobody_ahead():
    for seed in range(20):
        assert negotiate(RED_LEADS.situation(seed=seed, traitors=("blue",)), "hard") == []
        assert negotiate(LEVEL.situation(seed=seed), "hard") == []


@pytest.mark.parametrize("level", LEVELS)
def test_every_offer_is_answered_and_one_at_most_accepted(level):
    seen = LEVEL.situation("red", offers=(("green", "red"), ("yellow", "red")))
    answers = negotiate(seen, level)
    assert {answer.seat for answer in answers} == {"green", "yellow"}
    assert [answer.op for answer in answers] == ["decline", "accept"]


def test_the_leaders_offer_is_declined():
    answers = negotiate(RED_LEADS.situation(offers=(("red", "green"),)), "hard")
    assert answers == [Overture("decline", "red", Remark("bot_decline", "red"))]


@pytest.mark.parametrize("level", LEVELS)
def test_a_betrayal_is_remembered(level):
    answers = negotiate(LEVEL.situation(offers=(("red", "green"),), traitors=("red",)), level)
    assert answers == [Overture("decline", "red", Remark("bot_grudge", "red"))]


def test_an_ally_is_kept_until_it_runs_away():
    allied = {"alliances": (("green", "red"),)}
    assert negotiate(LEVEL.situation(**allied), "hard") == []
    assert (
        negotiate(LEVEL.situation(**allied, offers=(("blue", "green"),)), "hard")[0].op == "decline"
    )
    assert negotiate(RED_LEADS.situation(**allied), "hard") == [
        Overture("break", "red", Remark("bot_break", "red"))
    ]


def test_an_offer_to_a_seat_that_took_the_lead_is_withdrawn():
    answers = negotiate(RED_LEADS.situation(offers=(("green", "red"),)), "hard")
    assert answers == [Overture("withdraw", "red")]
