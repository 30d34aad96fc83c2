"""A bot's yes is kept, or its breach is told. Each is checked against all the legal actions."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from engine.alliances import Diplomacy, Favour, Offer, Pact, Terms
from engine.bots import decide, negotiate, reply
from engine.bots.situation import LEVELS, Remark, Request
from tests.engine.bots.test_diplomacy import ALLIED, LEVEL, MELEE, seen
from tests.engine.playing import Board, crowded, groove, size, words

OTHERS = ("red", "yellow", "blue")
HIT, SPARE = (Favour("green", kind, "red", asker="blue") for kind in ("hit", "spare"))
MOVE = Favour("green", "move", way=("g9", "g11"), asker="blue")


def requests(board, lots):
    pawns = board.view["pawns"]
    yield from (Request("blue", "stop", seat) for seat in OTHERS)
    for seat in OTHERS:
        if (spot := pawns[f"{seat}1"]) != "rescue":
            yield Request(seat, marks=({"to": spot},))
    moves = [
        a for a in board.legal.values() if a["type"] == "move" and pawns[a["pawn"]] != "rescue"
    ]
    for move in lots.sample(moves, min(2, len(moves))):
        yield Request("blue", marks=({"from": pawns[move["pawn"]], "to": move["to"]},))


def is_kept(favour, board, level):
    """Play the turn, and give whether it did as said, and who was told otherwise."""
    pawns, game, hit, told = board.view["pawns"], board.game, set(), set()

    def asked(action):
        if favour.way:
            return (pawns.get(action.get("pawn")), action.get("to")) == favour.way
        return favour.about in game.victims(board.state, action)

    possible = any(asked(a) for a in board.legal.values() if a["type"] == "move")
    done = None
    while (board.state.actor, board.state.turn) == ("green", "green"):
        decision = decide(seen(board, Diplomacy(favours=(favour,))), level)
        done = asked(decision.action) if done is None else done
        hit |= game.victims(board.state, decision.action)
        told.update(apology.about for apology in decision.apologies)
        board.play(words(decision.action))
    return (favour.about not in hit if favour.kind == "spare" else done or not possible), told


@pytest.mark.parametrize("level", LEVELS)
def test_every_yes_is_kept_in_crowded_positions_or_else_its_asker_is_told(level):
    lots, kept = Random(level), Counter()
    for _ in range(size(2, 8) if level == "expert" else size(5, 20)):
        position = crowded(lots, 4)
        for request in requests(Board(position), lots):
            if favour := reply(seen(Board(position)), level, request).favour:
                true, told = is_kept(favour, Board(position), level)
                assert told == (set() if true else {request.seat}), (position, favour)
                kept[true] += 1
    assert kept[True] >= size(4, 10) and kept[False] <= kept[True] / 20


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("known", [ALLIED, Diplomacy(favours=(SPARE,))], ids=["ally", "favour"])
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


def test_a_favour_given_up_for_a_win_is_told():
    home = {"green2": "f11", "green3": "g11", "green4": "h11"}
    board = Board(groove(2, 4, green1="e9", red1="g9", **home))
    decision = decide(seen(board, Diplomacy(favours=(HIT,))), "hard")
    assert words(decision.action) == "move green1 e11"
    assert decision.apologies == (Remark("bot_sorry", "blue"),)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("favour", [HIT, SPARE, MOVE], ids=["hit", "spare", "move"])
def test_no_alliance_is_made_that_goes_back_on_a_yes(favour, level):
    agreed = []
    for board, suitor in product((LEVEL, Board(MELEE)), ("red", "blue")):
        known = [Diplomacy(favours=(favour,))]
        for target in (None, *{*OTHERS} - {suitor}):
            terms = Terms(5, (("green", target),) if target else ())
            known.append(Diplomacy(offers=(Offer(suitor, "green", terms),), favours=(favour,)))
        for each, seed in product(known, range(3)):
            agreed += negotiate(seen(board, each, seed=seed), level)
        agreed.append(reply(seen(board, known[0]), level, Request(suitor, "ally")).overture)
    deals = {(o.seat, dict(o.terms.strikes).get("green")) for o in agreed if o and o.terms}
    allowed = {
        "hit": {("blue", None), ("blue", "red")},
        "spare": {
            ("blue", None),
            ("blue", "yellow"),
            ("red", None),
            ("red", "yellow"),
            ("red", "blue"),
        },
        "move": {("blue", None), ("red", None)},
    }
    assert deals and deals <= allowed[favour.kind]


@pytest.mark.parametrize(
    ("diplomacy", "answer"),
    [
        (Diplomacy(offers=(Offer("green", "red"),)), Remark("bot_no_offer")),
        (Diplomacy(offers=(Offer("red", "green"),)), Remark("bot_yes_hit", "red")),
        (
            Diplomacy((Pact(("green", "blue"), strikes=(("green", "yellow"),)),)),
            Remark("bot_no_word", "blue"),
        ),
    ],
)
def test_no_yes_is_given_that_an_offer_or_a_promise_could_undo(diplomacy, answer):
    said = reply(seen(Board(MELEE), diplomacy), "hard", Request("blue", "stop", "red"))
    assert said.remark == answer
