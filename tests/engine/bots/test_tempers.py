"""Each temper bargains in its own way, and says only what is true."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine import alliances
from engine.alliances import Diplomacy, Pact
from engine.bots import asks, decide, negotiate, reply
from engine.bots.outlook import LEADING, Outlook
from engine.bots.situation import Request
from engine.bots.tempers import TEMPERS
from engine.chat.deals.meaning import Meaning, Pledge
from engine.chat.phrases import PHRASES, VOICES
from tests.engine.bots.test_diplomacy import ALLIED, MELEE, RED_LEADS, bound, seen
from tests.engine.playing import Board, crowded, size

CAST = ("loyal", "opportunist", "grudge")
OTHERS = ("red", "yellow", "blue")
TRUCE = Pledge("spare", "green", "green")
BETRAYED = Diplomacy(betrayals=(("blue", "green"),))


def asking(asker, intent, seat, pledge=None):
    return Request(asker, typed=True, meaning=Meaning(intent, "green", seat), pledge=pledge)


def answers(request, known=None, **more):
    situations = (seen(Board(MELEE), known, temper=temper, **more) for temper in CAST)
    return [reply(each, "hard", request).remark.phrase for each in situations]


def test_only_the_opportunist_wants_a_price_at_once_and_sells_any_target():
    free, paid = asking("blue", "hit", "red"), asking("blue", "hit", "yellow", TRUCE)
    assert answers(free) == ["bot_yes_hit", "bot_counter_spare", "bot_yes_hit"]
    assert answers(paid) == ["bot_no_target", "bot_yes_deal", "bot_no_target"]


def test_a_grudge_is_held_for_a_game_or_not_at_all_or_for_good():
    paid = asking("blue", "hit", "red", TRUCE)
    assert answers(paid, BETRAYED) == ["bot_grudge", "bot_yes_hit", "bot_grudge"]
    assert answers(paid, past_traitors=("blue",)) == ["bot_yes_hit", "bot_yes_hit", "bot_grudge"]


def test_promises_are_few_and_one_at_a_time():
    free, paid = asking("blue", "hit", "red"), asking("blue", "hit", "red", TRUCE)
    once = Diplomacy(promised=(("green", "blue"),))
    assert answers(free, Diplomacy()) == ["bot_yes_hit", "bot_counter_spare", "bot_yes_hit"]
    assert answers(paid, Diplomacy()) == ["bot_yes_hit"] * 3
    assert answers(free, once) == answers(paid, once) == ["bot_decline"] * 3
    assert answers(paid, bound(Pledge("spare", "yellow", "yellow", 3))) == ["bot_no_busy"] * 3


def test_only_the_loyal_bot_stays_with_an_ally_that_runs_away():
    partings = [negotiate(seen(RED_LEADS, ALLIED, temper=temper), "hard") for temper in CAST]
    assert [bool(each) for each in partings] == [False, True, True]


def test_the_opportunist_betrays_most_and_the_loyal_bot_never_for_a_mere_gain():
    lots, betrayals = Random(0), Counter()
    for _ in range(size(60, 300)):
        board = Board(crowded(lots, 4))
        for temper in CAST:
            decision = decide(seen(board, ALLIED, temper=temper), "medium")
            betrayals[temper] += bool(decision.remark and decision.remark.phrase == "bot_betray")
    assert betrayals["opportunist"] > betrayals["grudge"] >= betrayals["loyal"] == 0


def test_a_voice_names_whom_its_plain_line_names():
    for phrase, text in (line for voice in VOICES.values() for line in voice.items()):
        assert ("{about}" in text) == ("{about}" in PHRASES[phrase])


def truths(situation, chances, asker, wanted, about):
    """Whether each line would be true, of the seat that it names."""
    known, own, theirs = situation.known, chances["green"], chances.get(about, 0)
    strongest = max(chances[seat] for seat in OTHERS if seat != situation.ally)
    leads = theirs == max(chances.values()) >= LEADING
    betrayed = (about, "green") in known.betrayals
    return {
        "bot_yes_hit": theirs == strongest,
        "bot_yes_revenge": betrayed,
        "bot_yes_spare": theirs < own,
        "bot_yes_ally": about == situation.ally,
        "bot_yes_promised": any(("green", about) in pact.strikes for pact in known.pacts),
        "bot_grudge": betrayed and about == asker,
        "bot_no_ahead": theirs >= own,
        "bot_no_ahead_of_all": about == asker and theirs == strongest,
        "bot_no_leader": leads,
        "bot_no_target": theirs > chances.get(wanted, 1),
        "bot_no_ally": about == situation.ally,
        "bot_no_trust": situation.words.get(about, (0, 0))[1] > 0,
        "bot_no_busy": bool(known.promises or any(pact.strikes for pact in known.pacts)),
        "bot_ask_hit": leads,
        "bot_ask_spare": leads and own == min(chances.values()),
    }


@pytest.mark.parametrize("temper", TEMPERS)
def test_every_reason_is_true_and_every_yes_can_be_promised(temper):
    lots, said = Random(0), set()
    striking = Diplomacy((Pact(("green", "blue"), strikes=(("green", "red"),)),))
    pasts = (Diplomacy(), ALLIED, striking, BETRAYED, bound(Pledge("spare", "red", "red", 3)))
    for number in range(size(25, 100)):
        board, known = Board(crowded(lots, 4)), pasts[number % len(pasts)]
        situation = seen(board, known, temper=temper, words={"yellow": (0, number % 2)})
        chances = Outlook(situation, "medium").chances
        lines = [(each.ask.other, None, each) for each in asks(situation, "medium")]
        for asker, intent, seat in product(OTHERS, ("hit", "spare"), OTHERS):
            request = replace(asking(asker, intent, seat), pledge=lots.choice([None, TRUCE]))
            lines.append((asker, seat, reply(situation, "medium", request)))
        for asker, wanted, (phrase, about, word) in (
            (a, w, (each.remark.phrase, each.remark.about, each.promise)) for a, w, each in lines
        ):
            if phrase in (true := truths(situation, chances, asker, wanted, about)):
                assert true[phrase], (phrase, about, chances)
                said.add(phrase)
            if word:
                terms = {"rounds": word.rounds, word.kind: word.seat}
                alliances.read_promise(known, board.game, board.state, "green", asker, **terms)
    assert len(said) >= 9
