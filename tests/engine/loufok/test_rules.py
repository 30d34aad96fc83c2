import json
from collections import Counter

import pytest

from engine.game import BadPositionError, IllegalActionError
from engine.registry import GAMES
from engine.replay import LoggedDraws, replay
from tests.engine.playing import Board, case, loufok, record, steps

GAME = GAMES["loufok"]
DECK = {"attack": 10, "defence": 12, "diagonal": 22, "straight": 28}


def test_whole_games_keep_every_card():
    seen = set()
    for state, events in steps("loufok", games=12):
        dump = GAME.dump(state)
        cards = sum(map(Counter, dump["cards"].values()), Counter(attack=len(dump["blocked"])))
        cards.update(card for laid in dump.get("laid", {}).values() for card in laid)
        assert cards == DECK
        assert all(count >= 0 for heap in dump["cards"].values() for count in heap.values())
        assert len(set(dump["pieces"].values())) == 14
        assert max(dump["hands"].values()) <= 8
        seen |= {event["type"] for event in events}
    assert seen >= {"attack", "defend", "leg", "undo", "pass", "shuffle", "over"}


@pytest.mark.parametrize("seed", range(12))
def test_no_loufok_goes_back_from_turn_to_turn(seed):
    views = [GAME.view(state, None) for state, _ in replay(record("loufok", seed=seed))]
    for piece in views[0]["pieces"]:
        ranks = [int(view["pieces"][piece][1:]) for view in views if "laid" not in view]
        assert ranks == sorted(ranks, reverse=piece.startswith("north"))


def test_a_draw_indexes_the_pile_sorted_by_kind():
    indices = [0, 9, 19, 19, 39, 39, 65] + [0] * 8
    draws = LoggedDraws([[72 - n, index] for n, index in enumerate(indices)])
    state, events = GAME.start(GAME.seatings[0], "north", draws)
    hand = {"attack": 2, "defence": 2, "diagonal": 2, "straight": 2}
    assert GAME.view(state, "north")["hand"] == hand
    assert GAME.view(state, "south")["hand"]["attack"] == 7
    assert [(event["type"], event["seat"], event["count"]) for event in events] == [
        ("deal", "north", 7),
        ("deal", "south", 7),
        ("draw", "north", 1),
    ]


def test_nothing_shown_to_others_depends_on_a_hand():
    for state, _ in steps("loufok", games=2):
        for seat, other in (("south", "north"), ("north", "south")):
            dump = GAME.dump(state)
            for heap in (other, "pile", "discards"):
                counts = list(dump["cards"][heap].values())
                dump["cards"][heap] = dict(zip(DECK, counts[1:] + counts[:1], strict=True))
            changed = GAME.load(dump)
            assert GAME.view(changed, None) == GAME.view(state, None)
            assert GAME.view(changed, seat) == GAME.view(state, seat)
            assert GAME.guide(changed, seat) == GAME.guide(state, seat)


def test_events_name_no_card_but_those_laid():
    events = [event for _, each in steps("loufok") for event in each]
    for event in events:
        told = json.dumps({field: event[field] for field in event.keys() - {"type", "card"}})
        assert not any(card in told for card in DECK)
    assert {event["type"] for event in events if "card" in event} == {"leg"}


def test_cards_lie_on_their_world_until_the_move_ends_or_is_taken_back():
    board = Board(loufok({"straight": 2, "diagonal": 1}, 5))
    before = board.view
    assert board.play("leg south1 a3", "leg south1 b4").view["laid"] == {
        "south1": ["straight", "diagonal"]
    }
    assert board.play("undo").view == before | {"ply": 3}
    view = board.play("leg south1 a3", "leg south2 b4").view
    assert (view["discards"], view["turn"], "laid" in view) == (2, "north", False)


def test_a_pass_takes_its_discards_in_any_order():
    board = Board(case("loufok", "no movement card"))
    action = {"type": "pass", "discard": ["defence", "attack"]}
    assert GAME.canonical(board.state, action)["discard"] == ["attack", "defence"]
    assert board.play("pass attack defence").events[0] == {
        "type": "pass",
        "seat": "south",
        "count": 2,
    }


@pytest.mark.parametrize("dice", [True, 1.0, "2", 0, 3, None])
def test_a_roll_takes_one_die_or_two(dice):
    with pytest.raises(IllegalActionError):
        GAME.canonical(Board(loufok({})).state, {"type": "roll", "dice": dice})


@pytest.mark.parametrize(
    ("pieces", "winner"),
    [({"north1": "g9"}, "south"), ({"north1": "g8"}, "draw"), ({"north1": "g7"}, "north")],
)
def test_a_stall_goes_to_whoever_has_fewer_ranks_to_go(pieces, winner):
    board = Board(loufok({"straight": 1}, 1, south1="a3", **pieces) | {"stall": 39})
    assert board.play("leg south1 b3").events[-1] == {
        "type": "over",
        "winner": winner,
        "reason": "stall",
    }


def test_an_advance_ends_the_count_toward_a_stall():
    board = Board(loufok({"straight": 1}, 1) | {"stall": 39})
    assert board.play("leg south1 a2").view["stall"] == 0


def test_a_total_that_cannot_be_played_starts_in_the_pass():
    assert Board(loufok({"diagonal": 1}, 7)).view["phase"] == "pass"


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (loufok({}, south1="b1"), "Two Loufoks"),
        (loufok({}, south1="h1"), "must be on a square"),
        (loufok({}, south8="a5"), "seven Loufoks"),
        (loufok({"straight": 5, "attack": 4}), "8 cards at most"),
        (loufok({"straight": -1}), "`straight`"),
        (loufok({"joker": 1}), "`hand`"),
        (loufok(None), "`hand`"),
        (loufok({"attack": 8}, blocked=["north1", "north2", "north3"]), "only 10 attacks"),
        (loufok({}, blocked=["north1", "north1"]), "`blocked`"),
        (loufok({}, 13), "`left`"),
        (loufok({}, 8) | {"dice": [3, 4]}, "`left`"),
        (loufok({}, 7) | {"dice": [7]}, "`dice`"),
        (loufok({"straight": 1}, 1) | {"phase": "pass"}, "no pass"),
        (loufok({}, **{f"south{n + 1}": f"{x}9" for n, x in enumerate("abcdefg")}), "already won"),
    ],
)
def test_an_impossible_position_is_refused(position, message):
    with pytest.raises(BadPositionError, match=message):
        GAME.seats_of(position)
