"""A bot's yes is kept, or its breach is told. Each is checked against all the legal actions."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.alliances import Diplomacy, Offer, Pact, Terms
from engine.bots import decide, negotiate, reply
from engine.bots.situation import LEVELS, Remark, Request
from engine.chat.deals.meaning import Pledge
from tests.engine.bots.test_diplomacy import ALLIED, LEVEL, MELEE, bound, seen
from tests.engine.playing import Board, crowded, groove, size, words

OTHERS = ("red", "yellow", "blue")
HIT, SPARE = (Pledge(kind, "blue", "red", 3) for kind in ("hit", "spare"))


def requests(board):
    pawns = board.view["pawns"]
    yield from (Request("blue", "stop", seat) for seat in OTHERS)
    for seat in OTHERS:
        if (spot := pawns[f"{seat}1"]) != "rescue":
            yield Request(seat, marks=({"to": spot},))


def is_kept(word, board, level):
    """Play the turn, and give whether it did as said, and who was told otherwise."""
    game, known, hit, told = board.game, bound(word), set(), set()
    moves = [action for action in board.legal.values() if action["type"] == "move"]
    possible = any(word.seat in game.victims(board.state, move) for move in moves)
    done = None
    while (board.state.actor, board.state.turn) == ("green", "green"):
        decision = decide(seen(board, known), level)
        victims = game.victims(board.state, decision.action)
        done = word.seat in victims if done is None else done
        hit |= victims
        if decision.betray:
            told.add(decision.remark.about)
        board.play(words(decision.action))
    return (word.seat not in hit if word.kind == "spare" else done or not possible), told


@pytest.mark.parametrize("level", LEVELS)
def test_every_yes_is_kept_in_crowded_positions_or_else_its_asker_is_told(level):
    lots, kept = Random(level), Counter()
    for _ in range(size(14, 40) if level == "expert" else size(20, 60)):
        position = crowded(lots, 4)
        for request in requests(Board(position)):
            if word := reply(seen(Board(position)), level, request).promise:
                true, told = is_kept(word, Board(position), level)
                assert told == (set() if true else {request.seat}), (position, word)
                kept[true] += 1
    assert kept[True] >= size(4, 10) and kept[False] <= kept[True] / 20


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("known", [ALLIED, bound(SPARE)], ids=["ally", "promise"])
def test_no_leg_is_played_that_leaves_only_legs_onto_whoever_is_spared(level, known):
    spots = "g11 d6 d8 e7  d7 f8 f7 f6  g12 d9 f5 e6  c5 b8 b5 c9"
    pawns = [f"{seat}{n}" for seat in LEVEL.seats for n in range(1, 5)]
    position = groove(4, 4, **dict(zip(pawns, spots.split(), strict=True)))
    for seed in range(20 if level == "easy" else 1):
        board = Board(position).play("groove green2 e1")
        for _ in range(2):
            action = decide(seen(board, known, loyal=True, seed=seed), level).action
            assert "red" not in board.game.victims(board.state, action)
            board.play(words(action))


def test_no_win_is_given_up_for_a_promise_to_hit():
    home = {"green2": "f11", "green3": "g11", "green4": "h11"}
    board = Board(groove(2, 4, green1="e9", red1="g9", **home))
    decision = decide(seen(board, bound(HIT)), "hard")
    assert words(decision.action) == "move green1 e11"
    assert (decision.betray, decision.remark) == (False, None)


def test_a_promise_that_is_broken_is_told_to_whoever_had_it():
    lots, told = Random(0), set()
    for _ in range(size(40, 200)):
        board = Board(crowded(lots, 4))
        decision = decide(seen(board, bound(SPARE), temper="opportunist"), "medium")
        assert decision.betray == ("red" in board.game.victims(board.state, decision.action))
        told |= {decision.remark} if decision.betray else set()
    assert {Remark("bot_betray", "blue")} <= told and {each.about for each in told} == {"blue"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", [HIT, SPARE], ids=["hit", "spare"])
def test_no_alliance_is_made_that_goes_back_on_a_yes(word, level):
    agreed = []
    for board, suitor in product((LEVEL, Board(MELEE)), ("red", "blue")):
        known = [bound(word)]
        for target in (None, *{*OTHERS} - {suitor}):
            terms = Terms(5, (("green", target),) if target else ())
            known.append(replace(bound(word), offers=(Offer(suitor, "green", terms),)))
        for each, seed in product(known, range(3)):
            agreed += negotiate(seen(board, each, seed=seed), level)
        agreed.append(reply(seen(board, known[0]), level, Request(suitor, "ally")).overture)
    deals = {(o.seat, dict(o.terms.strikes).get("green")) for o in agreed if o and o.terms}
    allowed = {
        "hit": {("blue", None), ("blue", "red"), ("blue", "yellow")},
        "spare": {
            ("blue", None),
            ("blue", "yellow"),
            ("red", None),
            ("red", "yellow"),
            ("red", "blue"),
        },
    }
    assert deals and deals <= allowed[word.kind]


@pytest.mark.parametrize(
    ("diplomacy", "answer"),
    [
        (Diplomacy(offers=(Offer("green", "red"),)), Remark("bot_no_offer")),
        (Diplomacy(offers=(Offer("red", "green"),)), Remark("bot_yes_hit", "red")),
        (
            Diplomacy((Pact(("green", "blue"), strikes=(("green", "red"),)),)),
            Remark("bot_yes_promised", "red"),
        ),
    ],
)
def test_no_yes_is_given_that_an_offer_or_a_promise_could_undo(diplomacy, answer):
    said = reply(seen(Board(MELEE), diplomacy), "hard", Request("blue", "stop", "red"))
    assert said.remark == answer
