"""The rules of alliances, as values."""

import pytest

from engine import alliances
from engine.alliances import AllianceError, Terms, read_terms
from engine.bots.arena import BUILT_IN, Player, Table
from engine.bots.situation import Overture
from engine.chat.marks import BadMarksError, read_marks
from engine.records.results import places
from engine.registry import GAMES
from engine.verify import FlawError, verify
from tests.engine.playing import Board, groove, words

FOUR = ("green", "red", "yellow", "blue")
HOME = {"green1": "d10", "green2": "f11", "green3": "g11", "green4": "h11"}


class Four(Board):
    """A game with its alliances."""

    def __init__(self, die=None, rules=None, **pawns):
        super().__init__(groove(die, 4, **pawns), rules=rules)
        self.diplomacy = alliances.opening(self.game, self.state)

    def say(self, seat, op, other, terms=None):
        table = self.diplomacy, self.game, self.state, seat
        op = alliances.check(*table, op, other, terms)
        self.change = alliances.negotiate(*table, op, other, terms)
        self.diplomacy = self.change.diplomacy
        return self

    def ally(self, seat="green", other="red", rounds=None, **strikes):
        terms = read_terms(FOUR, seat, other, rounds, strikes)
        return self.say(seat, "offer", other, terms).say(other, "accept", seat)

    def act(self, name):
        before, action = self.state, self.legal[name]
        self.play(name)
        self.change = alliances.follow(self.diplomacy, self.game, before, action, self.state)
        self.diplomacy = self.change.diplomacy
        return self

    def turns(self, count):
        for _ in range(count):
            self.act("roll")
            self.act(next(n for n, a in self.legal.items() if not self.game.victims(self.state, a)))
        return self

    def breaches(self):
        table = self.diplomacy, self.game, self.state
        return {name: alliances.breach(*table, action) for name, action in self.legal.items()}

    def refusal(self, *command):
        with pytest.raises(AllianceError) as error:
            self.say(*command)
        return error.value.code


@pytest.mark.parametrize(
    ("rounds", "strikes"),
    [(0, None), (21, None), (True, None), ("3", None), (3.0, None), (None, ["blue"])]
    + [
        (None, s) for s in ({"blue": "yellow"}, {"green": "red"}, {"green": ["blue"]}, {"red": "x"})
    ],
)
def test_bad_terms_are_refused(rounds, strikes):
    with pytest.raises(AllianceError) as error:
        read_terms(FOUR, "green", "red", rounds, strikes)
    assert error.value.code == "bad_command"


def test_other_terms_counter_and_the_same_terms_accept():
    table = Four().say("green", "offer", "red", Terms(3)).say("red", "offer", "green", Terms(5))
    assert [(o.source, o.terms.rounds, o.counters) for o in table.diplomacy.offers] == [
        ("red", 5, 1)
    ]
    assert table.refusal("green", "accept", "red", Terms(3)) == "no_offer"
    table.say("green", "offer", "red", Terms(5))
    assert (table.diplomacy.pact_of("red").wire(), table.diplomacy.offers) == ({"until": 6}, ())


def test_nothing_is_accepted_that_was_not_offered_or_from_across_the_table():
    assert Four().refusal("green", "accept", "red") == "no_offer"
    assert Four().refusal("green", "offer", "yellow") == "not_neighbour"
    assert Four().ally().refusal("green", "offer", "red") == "not_allowed"


def test_an_alliance_expires_as_its_last_round_ends_and_is_kept_by_both():
    table = Four().ally(rounds=1).turns(7)
    assert table.diplomacy.ally_of("green") == "red"
    change = table.turns(1).change
    assert change.events == ({"type": "alliance", "op": "expire", "seat": "green", "other": "red"},)
    assert (change.kept, change.diplomacy.pacts) == (("green", "red"), ())


def test_new_terms_keep_the_age():
    pact = Four().ally().turns(4).ally(rounds=2).diplomacy.pact_of("green")
    assert (pact.since, pact.until) == (1, 4)


@pytest.mark.parametrize(("rounds", "broken"), [(None, ()), (3, ("green",))])
def test_leaving_breaks_a_word_only_if_rounds_were_left(rounds, broken):
    assert Four().ally(rounds=rounds).say("green", "break", "red").change.broken == broken
    change = Four().ally(rounds=rounds).ally("green", "blue").change
    assert (change.broken, [event["op"] for event in change.events]) == (
        broken,
        ["break", "accept"],
    )


def test_a_promise_is_kept_by_a_capture_or_a_bomb_and_broken_by_anything_else():
    table = Four(2, green1="f6", blue1="f4").ally(green="blue")
    kept = {name for name, breach in table.breaches().items() if breach is None}
    assert kept == {"move green1 f4", "bomb green1 e5"}
    assert set(map(words, alliances.due(table.diplomacy, table.game, table.state).actions)) == kept
    change = table.act("move green1 f8").change
    assert change.events == ({"type": "betrayal", "seat": "green", "other": "red"},)
    assert (change.broken, change.diplomacy.history[-1]["how"]) == (("green",), "promise")


def test_a_bomb_alone_makes_no_promise_due_and_a_win_breaks_none():
    assert not any(Four(2, green1="f5", blue1="d6").ally(green="blue").breaches().values())
    table = Four(2, green1="e9", green2="f11", green3="g11", green4="h11", blue1="g9")
    assert table.ally(green="blue").breaches()["move green1 e11"] is None


@pytest.mark.parametrize(("rounds", "winners"), [(2, ["green"]), (3, ["green", "red"])])
def test_an_alliance_shares_a_win_from_its_third_round(rounds, winners):
    table = Four(1, {"victory": "allies"}, **HOME).ally()
    table.state = table.state._replace(turns=4 * rounds)
    assert table.act("move green1 e11").change.kept == ("green", "red")
    assert alliances.winners(table.diplomacy, table.game, table.state) == winners


def test_teams_are_for_good_and_share_the_first_place():
    table = Four(1, {"victory": "teams"}, green1="f6", red1="f7")
    assert table.refusal("green", "break", "red") == "not_allowed"
    assert table.breaches()["move green1 f7"] == "harm"
    assert (table.act("move green1 f7").change.events, table.diplomacy.ally_of("red")) == (
        (),
        "green",
    )
    table = Four(1, {"victory": "teams"}, **HOME, blue1="h6").act("move green1 e11")
    won = alliances.winners(table.diplomacy, table.game, table.state)
    assert places(table.game, table.state, won) == {"green": 1, "red": 1, "blue": 3, "yellow": 4}


def test_only_the_two_allies_know_their_terms():
    diplomacy = Four().ally(rounds=3, green="blue").say("red", "offer", "yellow").diplomacy
    assert diplomacy.seen_by("red").pact_of("red").wire() == {
        "until": 4,
        "strikes": {"green": "blue"},
    }
    outsider = diplomacy.seen_by("blue")
    assert (outsider.pact_of("red").wire(), outsider.offers, outsider.history) == ({}, (), ())


def test_the_arena_accepts_no_alliance_that_nobody_offered():
    eager = Player("eager", BUILT_IN["racer"].decide, lambda seen: [Overture("accept", "red")])
    assert (
        "diplomacy"
        not in Table("groove", dict.fromkeys(FOUR, eager), "green", "0", {"rounds": 10}).play()
    )


def treacherous(seen):
    harms = [each.get("harms", ()) for each in seen.guide["previews"]]
    hits = [a for a, h in zip(seen.legal, harms, strict=True) if seen.known.ally_of("red") in h]
    return hits[0] if hits else BUILT_IN["easy"].decide(seen)


def test_a_record_tells_its_alliances_and_verify_checks_them():
    easy = BUILT_IN["easy"]
    players = dict.fromkeys(FOUR, easy) | {"red": easy._replace(decide=treacherous)}
    played = Table("groove", players, "green", "0", {"rounds": 40, "at_limit": "lead"}).play()
    steps = played["diplomacy"]
    assert {step["op"] for step in steps} >= {"accept", "expire", "betray"}
    verify(played)
    for op in ("expire", "betray", "accept"):
        with pytest.raises(FlawError, match="`diplomacy`"):
            verify(played | {"diplomacy": [step for step in steps if step["op"] != op]})
    with pytest.raises(FlawError, match="`winners`"):
        verify(played | {"winners": list(FOUR)})
    for junk in (7, [7], [{"at": 0, "op": "accept", "seat": ["red"]}], [steps[0] | {"rounds": 99}]):
        with pytest.raises(FlawError):
            verify(played | {"diplomacy": junk})


@pytest.mark.parametrize(
    "marks",
    [
        [],
        [{"to": "e4"}] * 5,
        {"to": "e4"},
        ["e4"],
        [{"from": "e4"}],
        [{"to": "a1"}],
        [{"to": ["e4"]}],
        [{"from": "e4", "to": "e4"}],
    ],
)
def test_bad_marks_are_refused(marks):
    with pytest.raises(BadMarksError):
        read_marks(GAMES["groove"], marks)


def test_marks_lose_their_unknown_fields():
    assert read_marks(GAMES["loufok"], [{"from": "a1", "to": "a4", "x": 1}]) == [
        {"from": "a1", "to": "a4"}
    ]
