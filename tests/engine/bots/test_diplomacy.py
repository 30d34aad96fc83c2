from dataclasses import replace

import pytest

from engine.alliances import Diplomacy, Offer, Pact, Promise, Terms
from engine.bots import decide, negotiate, reply
from engine.bots.situation import LEVELS, Overture, Remark, Request, situation_of
from engine.chat.phrases import PHRASES, QUICK
from tests.engine.playing import Board, groove, loufok, words

AHEAD = {"red1": "j7", "red2": "k5", "red3": "k6", "red4": "k7"}
LEVEL = Board(groove(players=4))
RED_LEADS = Board(groove(players=4, **AHEAD))
ALLIED = Diplomacy((Pact(("green", "red")),))
ON_RED = (("blue", "red"), ("green", "red"))


def seen(board, diplomacy=None, seat="green", **more):
    return situation_of(board.game, board.state, seat, diplomacy, **more)


def bound(word):
    """Green has given this pledge as a promise."""
    promise = Promise("green", word.other, word.kind, word.seat, 1 + word.rounds)
    return Diplomacy(promises=(promise,), promised=(("green", word.other),))


def offered(board, source, terms=None, counters=0, level="hard", **more):
    diplomacy = Diplomacy(offers=(Offer(source, "green", terms or Terms(), counters),))
    (answer,) = negotiate(seen(board, diplomacy, **more), level)
    return answer


def test_there_is_nothing_to_negotiate_between_two_or_in_teams():
    teams = Board(groove(players=4), rules={"victory": "teams"})
    for board in (Board(groove()), Board(loufok({})), teams):
        assert not any(negotiate(board.situation(seed=seed), "hard") for seed in range(8))


def test_a_strike_on_the_leader_is_proposed_but_not_on_every_turn():
    said = {tuple(negotiate(seen(RED_LEADS, seed=seed), "hard")) for seed in range(20)}
    assert said == {(), (Overture("offer", "blue", Remark("bot_offer", "red"), Terms(15, ON_RED)),)}


@pytest.mark.parametrize(
    "past", [Diplomacy(betrayals=(("blue", "green"),)), Diplomacy(refusals=(("green", "blue", 1),))]
)
def test_no_offer_goes_to_a_traitor_or_to_whoever_has_just_declined(past):
    assert not any(negotiate(seen(RED_LEADS, past, seed=seed), "hard") for seed in range(20))


@pytest.mark.parametrize("level", LEVELS)
def test_every_offer_is_answered_and_one_at_most_accepted(level):
    known = Diplomacy(offers=(Offer("green", "red"), Offer("yellow", "red")))
    answers = negotiate(seen(LEVEL, known, "red"), level)
    assert {answer.seat for answer in answers} == {"green", "yellow"}
    assert [answer.op for answer in answers] == ["decline", "accept"]


def test_the_leaders_offer_is_declined_unless_the_win_would_be_shared():
    assert offered(RED_LEADS, "red") == Overture("decline", "red", Remark("bot_no_ahead", "red"))
    assert (
        offered(Board(groove(players=4, **AHEAD), rules={"victory": "allies"}), "red").op
        == "accept"
    )


def test_a_strike_on_the_wrong_seat_gets_a_counter_offer_but_not_for_ever():
    terms = Terms(5, (("green", "yellow"),))
    counter = Overture("offer", "blue", Remark("bot_counter_both", "red"), Terms(5, ON_RED))
    assert offered(RED_LEADS, "blue", terms) == counter
    assert offered(RED_LEADS, "blue", terms, counters=4).remark == Remark("bot_no_target", "red")
    assert offered(RED_LEADS, "blue", counter.terms).op == "accept"


def test_a_record_is_weighed():
    assert offered(LEVEL, "red", words={"red": (9, 1)}).op == "accept"
    assert offered(LEVEL, "red", words={"red": (0, 1)}).remark == Remark("bot_no_trust", "red")


@pytest.mark.parametrize("level", LEVELS)
def test_a_betrayal_is_remembered(level):
    known = Diplomacy(offers=(Offer("red", "green"),), betrayals=(("red", "green"),))
    answers = negotiate(seen(LEVEL, known), level)
    assert answers == [Overture("decline", "red", Remark("bot_grudge", "red"))]


def test_an_ally_is_kept_until_it_runs_away():
    assert negotiate(seen(LEVEL, ALLIED), "hard") == []
    courted = replace(ALLIED, offers=(Offer("blue", "green"),))
    assert negotiate(seen(LEVEL, courted), "hard")[0].remark == Remark("bot_no_taken", "red")
    parting = Overture("break", "red", Remark("bot_break", "red"))
    assert negotiate(seen(RED_LEADS, ALLIED), "hard") == [parting]


def test_an_offer_to_a_seat_that_took_the_lead_is_withdrawn():
    answers = negotiate(seen(RED_LEADS, Diplomacy(offers=(Offer("green", "red"),))), "hard")
    assert answers == [Overture("withdraw", "red")]


@pytest.mark.parametrize("level", LEVELS)
def test_a_promise_is_kept(level):
    board = Board(groove(2, 4, green1="f6", green2="g9", blue1="f4"))
    promised = Diplomacy((Pact(("green", "red"), strikes=(("green", "blue"),)),))
    decision = decide(seen(board, promised), level)
    assert ("blue" in board.game.victims(board.state, decision.action), decision.betray) == (
        True,
        False,
    )


def test_the_expert_does_not_count_on_sharing_a_win_with_the_ally_that_it_would_bomb():
    spots = "e1 e3 f11 f1  h7 k6 a8 k5  f12 g8 h2 g2  b5 l5 i9 b8"
    pawns = [f"{seat}{n}" for seat in LEVEL.seats for n in range(1, 5)]
    position = groove(4, 4, **dict(zip(pawns, spots.split(), strict=True))) | {"turn": "blue"}
    board = Board(position, rules={"victory": "allies"})
    pacts = Diplomacy((Pact(("green", "red")), Pact(("yellow", "blue"))))
    assert words(decide(seen(board, seat="blue"), "expert").action) == "bomb blue3 h8"
    assert not decide(seen(board, pacts, "blue"), "expert").betray


def test_a_teammate_is_played_for():
    ahead = {"red1": "i7", "red2": "k5", "red3": "k6", "red4": "k7"}
    position = groove(1, 4, green1="i6", green2="e11", green3="f11", green4="g11", **ahead)
    board = Board(position, rules={"victory": "teams"})
    assert words(decide(seen(Board(position), ALLIED), "hard").action) == "move green1 i7"
    assert not board.game.victims(board.state, decide(seen(board, ALLIED), "hard").action)


MELEE = groove(players=4, green1="f6", green2="g9", blue1="g4", **AHEAD | {"red1": "f4"})


@pytest.mark.parametrize(
    ("asked", "diplomacy", "answer"),
    [
        (Request("blue", "stop", "red"), None, Remark("bot_yes_hit", "red")),
        (Request("blue", "stop", "red"), ALLIED, Remark("bot_no_ally", "red")),
        (Request("blue", "stop", "yellow"), None, Remark("bot_no_target", "red")),
        (Request("red", "stop", "blue"), None, Remark("bot_no_ahead_of_all", "red")),
        (Request("blue", "stop", "green"), None, Remark("bot_no_self")),
        (
            Request("blue", "stop", "red"),
            Diplomacy(promises=(Promise("green", "red", "spare", "red", 3),)),
            Remark("bot_no_busy"),
        ),
        (Request("yellow", "ally"), None, Remark("bot_no_facing")),
        (Request("red", "ally"), ALLIED, Remark("bot_allied")),
        (Request("blue", "ally"), None, Remark("bot_yes_offer")),
        (Request("blue", marks=({"to": "f4"},)), None, Remark("bot_yes_hit", "red")),
        (Request("blue", marks=({"to": "g4"},)), None, Remark("bot_yes_spare", "blue")),
        (Request("red", marks=({"to": "f4"},)), None, Remark("bot_no_ahead", "red")),
        (Request("blue", marks=({"from": "g9", "to": "g7"},)), None, Remark("bot_no_idea")),
        (Request("red", "stop", "red"), None, Remark("bot_no_idea")),
        (Request("blue", marks=({"to": "d9"},)), None, Remark("bot_no_idea")),
    ],
)
def test_a_whisper_gets_yes_or_no_and_its_reason(asked, diplomacy, answer):
    said = reply(seen(Board(MELEE), diplomacy), "hard", asked)
    assert said.remark == answer
    assert bool(said.promise or said.overture) == answer.phrase.startswith("bot_yes")


@pytest.mark.parametrize("level", LEVELS)
def test_a_yes_is_acted_on(level):
    def after(asked, die):
        word = reply(seen(Board(MELEE)), level, asked).promise
        board = Board(MELEE | {"phase": "move", "die": die})
        action = decide(seen(board, bound(word)), level).action
        return board.game.victims(board.state, action)

    assert "red" in after(Request("blue", "stop", "red"), 2)
    assert "blue" not in after(Request("blue", marks=({"to": "g4"},)), 3)


@pytest.mark.parametrize("position", [groove(), groove(players=4), loufok({"straight": 8})])
def test_every_phrase_gets_an_answer_with_all_its_words(position):
    board = Board(position)
    asker, bot = board.seats[:2]
    for state in (board.state, board.game.concede(board.state, bot)):
        for phrase in QUICK:
            said = reply(
                situation_of(board.game, state, bot), "easy", Request(asker, phrase, asker)
            )
            assert ("{about}" in PHRASES[said.remark.phrase]) == (said.remark.about is not None)
