"""Dangers, risks and "safe", against every turn that the rules let the other seats play."""

import random
from collections import Counter, defaultdict
from functools import cache

import pytest

from engine.bots import hint
from engine.games.groove.rules.legal import landed, way_back
from engine.games.groove.rules.spots import COLOUR, PAWN, PAWNS, SPOT, TAKEN
from engine.games.groove.rules.state import put
from engine.games.groove.teaching import reasons
from engine.registry import GAMES, load_game
from tests.engine.playing import Board, crowded, groove, landings, size, steps

GAME = GAMES["groove"]


def returns(state):
    """Every way in which the taken pawns can come back."""
    if TAKEN not in state.pawns:
        return [state._replace(phase="roll", taken=())]
    pawn = state.pawns.index(TAKEN)
    boards = (
        put(state.pawns, pawn, spot) for spot in way_back(state.board, state.pawns, pawn // 4)
    )
    return [end for board in boards for end in returns(state._replace(pawns=board))]


@cache
def threats(state, owner):
    """By pawn, then by kind of action and seat, the faces that hit it."""
    found = defaultdict(lambda: defaultdict(set))
    for seat in GAME.standing(state).keys() - {owner}:
        for face, kind, _, _, victims in landings(state, seat):
            for pawn in victims:
                found[pawn][kind, seat].add(face)
    return found


def captures(state, pawn, kinds=("move", "leg")):
    """The worst case: how many faces, and whose."""
    cases = []
    for board in returns(state):
        hits = {k: f for k, f in threats(board, pawn[:-1])[pawn].items() if k[0] in kinds}
        by = [seat for seat in COLOUR if any(seat == hunter for _, hunter in hits)]
        cases.append({"by": by, "faces": len(set().union(*hits.values()))})
    return max(cases, key=lambda case: case["faces"])


def moved(state, action):
    return state._replace(pawns=landed(state.pawns, PAWN[action["pawn"]], SPOT[action["to"]]))


def check(state, lots, seen):
    """The actor's dangers, and the risks and reasons of a few of its walks."""
    guide, legal = GAME.guide(state, state.actor), GAME.legal(state)
    own = {pawn: captures(state, pawn) for pawn in PAWNS if pawn.startswith(state.actor)}
    assert guide["danger"] == {pawn: case for pawn, case in own.items() if case["faces"]}, state
    seen["by a leg"] += sum(case != captures(state, pawn, ["move"]) for pawn, case in own.items())
    told = zip(legal, guide["previews"], strict=True)
    walks = [(a, p) for a, p in told if a["type"] in ("move", "leg")]
    taking = [(a, p) for a, p in walks if "capture" in p]
    safe = [(a, p) for a, p in walks if reasons.reason(state, a)["code"] == "safe_from"]
    for action, preview in taking[:1] + safe[:1] + lots.sample(walks, min(1, len(walks))):
        then, pawn = moved(state, action), action["pawn"]
        assert preview.get("risk", 0) == captures(then, pawn)["faces"], (action, str(state))
        seen[preview.get("risk", 0)] += 1
    for action, _ in safe[:1]:
        assert not captures(moved(state, action), action["pawn"], ("move", "leg", "bomb"))["faces"]
        seen["safe"] += 1


@pytest.mark.parametrize(
    ("players", "rescue", "count", "seed"),
    size(
        [(2, "free", 3, ""), (2, "first", 3, ""), (4, "first", 2, 7)],
        [(2, "free", 12, ""), (2, "first", 12, ""), (4, "free", 3, ""), (4, "first", 3, "")],
    ),
)
def test_marks_are_true_of_crowded_positions(players, rescue, count, seed):
    lots, seen = random.Random(f"{players}{rescue}{seed}"), Counter()
    for _ in range(count):
        board = Board(crowded(lots, players), rules={"rescue": rescue})
        check(board.state, lots, seen)
        sacrifices = [action for action in board.legal if action.startswith("groove")]
        if sacrifices and lots.random() < 0.3:
            board.play(lots.choice(sacrifices))
            legs = [name for name in board.legal if name != "undo"]
            board.play(max(legs, key=lambda leg: "capture" in board.preview(leg)))
            check(board.state, lots, seen)
    assert seen["by a leg"] and len(seen) >= 5, seen


@pytest.mark.parametrize(
    ("seats", "stride"), [(("red", "blue"), size(7, 2)), (tuple(COLOUR), size(89, 19))]
)
def test_marks_are_true_over_a_whole_game(seats, stride):
    lots, seen = random.Random(0), Counter()
    choices = [state for state, _ in steps("groove", seats, 1) if state.phase != "roll"]
    for state in choices[:-1:stride]:
        check(state, lots, seen)
    assert len(seen) >= 4, seen


def test_a_leg_captures_on_every_face_that_leaves_a_step_for_another():
    board = Board(groove(green1="f6", yellow1="f7", yellow2="d11", yellow3="i11"))
    assert board.guide["danger"] == {"green1": {"by": ["yellow"], "faces": 6}}


def test_a_spot_that_a_bomb_reaches_is_not_called_safe():
    green = {"green1": "f11", "green2": "h4", "green3": "g11", "green4": "h11"}
    board = Board(groove(6, **green, yellow1="h2", yellow2="g12", yellow3="e2", yellow4="f2"))
    assert "green2" in board.guide["danger"]
    moves = [action for action in board.legal.values() if action["type"] == "move"]
    fleeing = [a for a in moves if a["pawn"] == "green2"]
    unmarked = [a for a in fleeing if not captures(moved(board.state, a), "green2")["faces"]]
    bombed = [a for a in unmarked if captures(moved(board.state, a), "green2", ["bomb"])["faces"]]
    assert bombed
    for action in unmarked:
        assert (reasons.reason(board.state, action)["code"] == "safe_from") != (action in bombed)
    advice = hint(board.situation())
    assert advice.reason["code"] != "safe_from" or advice.action not in bombed


def test_nobody_is_a_threat_who_has_no_turn_left():
    game = load_game("groove", {"rounds": 10})
    position = groove(1, green1="f6", yellow1="f8") | {"opener": "yellow"}
    guides = [
        game.guide(game.start_from(position | {"round": n}, None).state, "green") for n in (9, 10)
    ]
    assert [bool(guide["danger"]) for guide in guides] == [True, False]
    assert [any("risk" in each for each in guide["previews"]) for guide in guides] == [True, False]
