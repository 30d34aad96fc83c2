"""The rules of promises, and records that hold them."""

from functools import cache

import pytest

from engine import alliances
from engine.alliances import AllianceError, Diplomacy, Terms
from engine.bots.arena import BUILT_IN, Table
from engine.bots.judging import Judge
from engine.bots.situation import Remark, Reply
from engine.chat.deals.meaning import Pledge
from engine.teaching.analysis import analyse_steps
from engine.verify import FlawError, verify
from tests.engine.bots.test_diplomacy import AHEAD
from tests.engine.playing import Board, groove
from tests.engine.test_alliances import FOUR, Four

IN_REACH = {"green1": "f6", "blue1": "f4", "red1": "h6"}
ON_BLUE, ON_RED, BOMB = "move green1 f4", "move green1 h6", "bomb green1 e5"


class Promising(Four):
    def promise(self, other="yellow", rounds=2, seat="green", **terms):
        table = self.diplomacy, self.game, self.state
        word = alliances.read_promise(*table, seat, other, rounds=rounds, **terms)
        self.change = alliances.give(self.diplomacy, self.state, word)
        self.diplomacy = self.change.diplomacy
        return self

    def code(self, *given, **terms):
        with pytest.raises(AllianceError) as error:
            self.promise(*given, **terms)
        return error.value.code

    def honest(self):
        return {name for name, how in self.breaches().items() if not how}


@pytest.mark.parametrize(
    "terms",
    [{}, {"hit": "blue", "spare": "red"}, {"hit": "green"}, {"hit": "yellow"}, {"spare": ["red"]}]
    + [{"hit": "blue", "rounds": rounds} for rounds in (0, 21, True, "2", None)]
    + [{"hit": "blue", "other": other} for other in ("green", None, ["red"])],
)
def test_a_bad_promise_is_refused(terms):
    assert Promising().code(**terms) == "bad_command"


def test_two_players_have_no_promises():
    board = Board(groove())
    with pytest.raises(AllianceError, match="no promises"):
        alliances.read_promise(Diplomacy(), board.game, board.state, "green", "yellow")


def test_a_promise_is_known_to_its_two_seats_alone():
    table = Promising().promise(hit="blue")
    assert table.change.events == ()
    assert [seat for seat in FOUR if table.diplomacy.seen_by(seat).promises] == ["green", "yellow"]
    (word,) = table.diplomacy.promises
    assert word.wire() == {"from": "green", "to": "yellow", "hit": "blue", "until": 3}


def test_nobody_is_bound_to_opposites():
    assert Promising().promise(hit="blue").code("red", spare="blue") == "not_allowed"
    assert Promising().ally().code(hit="red") == "not_allowed"
    assert Promising().ally(green="blue").code(spare="blue") == "not_allowed"
    table = Promising().say("red", "offer", "green").promise(hit="red")
    assert table.refusal("green", "accept", "red") == "not_allowed"
    table = Promising().promise(spare="blue")
    assert table.refusal("green", "offer", "red", Terms(3, (("green", "blue"),))) == "not_allowed"
    assert not Promising().say("green", "offer", "red").promise(hit="red").diplomacy.offers


def test_the_same_promise_again_can_only_last_longer():
    table = Promising().promise(rounds=5, hit="blue").promise(rounds=1, hit="blue")
    assert [word.until for word in table.diplomacy.promises] == [6]


def test_a_hit_is_due_when_a_move_captures():
    assert Promising(2, **IN_REACH).promise(hit="blue").honest() == {ON_BLUE, BOMB}
    assert not any(Promising(2, green1="f6").promise(hit="blue").breaches().values())


def test_of_two_that_are_due_either_may_be_kept():
    table = Promising(2, **IN_REACH).promise(hit="blue").promise(hit="red")
    assert table.honest() == {ON_BLUE, ON_RED, BOMB}
    assert len(table.act(ON_RED).diplomacy.promises) == 2


@pytest.mark.parametrize("terms", [{"hit": "blue"}, {"spare": "red"}])
def test_a_breach_is_told_and_counted_and_ends_that_promise_alone(terms):
    table = Promising(2, **IN_REACH).promise(**terms).promise("blue", spare="yellow").act(ON_RED)
    assert table.change.events == ({"type": "betrayal", "seat": "green", "other": "yellow"},)
    assert (table.change.broken, table.diplomacy.betrayals) == (("green",), (("green", "yellow"),))
    assert [word.target for word in table.diplomacy.promises] == ["blue"]


def test_a_promise_expires_with_an_alliance_of_as_many_rounds():
    table = Promising().ally("red", "yellow", 1).promise(rounds=1, spare="blue")
    while table.diplomacy.pacts:
        assert table.diplomacy.promises
        table.turns(1)
    assert not table.diplomacy.promises and "green" in table.change.kept


def test_teams_make_promises_and_stay_teams():
    table = Promising(2, {"victory": "teams"}, **IN_REACH)
    mate, teams = table.diplomacy.ally_of("green"), table.diplomacy.pacts
    assert table.code(next(s for s in FOUR[1:] if s != mate), hit=mate) == "not_allowed"
    table.promise("blue", spare="blue").act(ON_BLUE)
    assert (table.change.broken, table.diplomacy.pacts) == (("green",), teams)


def test_a_take_back_unsays_later_promises_and_restores_earlier_ones():
    table = Promising(2, **IN_REACH).promise(spare="red")
    then = table.diplomacy
    back = alliances.take_back(table.act(ON_RED).promise(hit="blue").diplomacy, then, 2)
    assert (back.promises, back.betrayals) == (then.promises, ())
    assert [step["op"] for step in back.history] == ["promise", "renege", "promise", "unsay"]


def test_whoever_resigns_has_kept_no_word():
    table = Promising().promise(hit="blue").promise(seat="red", spare="blue")
    after, resign = table.game.concede(table.state, "red"), {"type": "resign", "seat": "green"}
    change = alliances.follow(table.diplomacy, table.game, table.state, resign, after)
    assert (change.kept, change.broken, change.diplomacy.promises) == (("red",), (), ())


def test_keeping_a_promise_is_no_mistake():
    nearly_home = {"blue1": "f4", "green1": "f6", "green2": "g9", **AHEAD | {"red1": "h6"}}
    table = Promising(2, **nearly_home).promise(spare="red")
    honest = [table.legal[name] for name in sorted(table.honest())]
    free, bound = (
        [Judge(table.game, table.state, known).findings(action, None) for action in honest]
        for known in (Diplomacy(), table.diplomacy)
    )
    assert min(each["cost"] for each in free) > 0 == min(each["cost"] for each in bound)
    assert all(each["better"] in honest for each in bound if "better" in each)


@cache
def played():
    def asks(seen):
        words = (Pledge("hit", "yellow", "blue", 3), Pledge("spare", "yellow", "red", 3))
        said = [Reply(Remark("bot_agreed"), promise=word) for word in words]
        return said if seen.state["round"] % 5 == 1 else []

    players = dict.fromkeys(FOUR, BUILT_IN["racer"]._replace(asks=asks))
    return Table("groove", players, "green", "0", {"rounds": 30, "at_limit": "lead"}).play()


def test_verify_checks_a_records_promises():
    record = played()
    steps = record["diplomacy"]
    assert (record["format"], {step["op"] for step in steps}) == (4, {"promise", "keep", "renege"})
    verify(record)
    for op in ("promise", "keep", "renege"):
        with pytest.raises(FlawError, match="`diplomacy`"):
            verify(record | {"diplomacy": [step for step in steps if step["op"] != op]})
    for junk in ({"rounds": 99}, {"hit": ["red"]}, {"other": "green"}):
        with pytest.raises(FlawError, match="`diplomacy`"):
            verify(record | {"diplomacy": [steps[0] | junk, *steps[1:]]})
    with pytest.raises(FlawError, match="is a betrayal"):
        verify(record | {"log": [entry | {"betray": False} for entry in record["log"]]})


def test_the_analysis_weighs_a_broken_promise():
    at = next(step["at"] for step in played()["diplomacy"] if step["op"] == "renege")
    (step,) = analyse_steps(played(), at, at + 1)
    assert step["betrayal"].keys() == {"played", "loyal"}
