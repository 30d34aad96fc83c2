from collections import Counter

import pytest

from engine.bots.arena import BUILT_IN, FoulError, Player, interval, match
from tests.engine.playing import short

RACERS = [BUILT_IN["racer"]._replace(name=name) for name in "abcd"]


def test_every_player_starts_as_often_from_every_seat():
    starts = Counter()
    for winner, record in match("groove", RACERS, 16, rules={"goal": 2}):
        first = record["log"][0]["action"]["first"]
        starts[first, record["seats"][first]["name"]] += 1
        assert record["seats"][record["winner"]]["name"] == RACERS[winner].name
    assert len(starts) == 16


def test_the_seed_decides_the_games():
    one, same, other = (list(match("loufok", RACERS[:2], 2, seed)) for seed in (1, 1, 2))
    assert one == same != other


def test_alliances_are_made_at_a_table_of_four():
    seen = set()

    def watch(situation):
        seen.update(situation.alliances)
        return BUILT_IN["easy"].decide(situation)

    list(match("groove", [BUILT_IN["easy"]._replace(decide=watch)] * 4, 2, rules=short("groove")))
    assert seen
    assert not {frozenset(pair) for pair in seen} & {frozenset(["green", "yellow"])}


def test_an_illegal_answer_names_its_player():
    with pytest.raises(FoulError, match="sloppy answered None"):
        list(match("groove", [Player("sloppy", lambda situation: None), RACERS[0]], 1))


def test_a_player_that_never_finishes_is_stopped(monkeypatch):
    monkeypatch.setattr("engine.bots.arena.MOST_ACTIONS", 200)
    ditherer = Player("ditherer", lambda situation: situation.legal[-1])
    with pytest.raises(FoulError, match="not over after 200 actions, with ditherer to play"):
        list(match("loufok", [ditherer, ditherer], 1))


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
