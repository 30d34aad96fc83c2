"""Dangers and risks, against what the rules themselves let the other seats play."""

import random

import pytest

from engine.groove.board import COLOUR, PAWN, PAWNS, SPOT
from engine.groove.legal import way_back
from engine.groove.state import put
from engine.registry import load_game


def captures(game, state, pawn):
    """By seat, the faces on which a plain move takes the pawn."""
    seats = [seat for seat in game.standing(state) if not pawn.startswith(seat)]
    still = state._replace(phase="roll")
    found = {
        seat: {
            rolled.die
            for rolled in game.rolls(still, seat)
            for action in game.legal(rolled)
            if action["type"] == "move" and SPOT[action["to"]] == state.pawns[PAWN[pawn]]
        }
        for seat in seats
    }
    return {seat: faces for seat, faces in found.items() if faces}


def count(found):
    return len(set().union(*found.values()))


def risk(game, state, action):
    if action["type"] != "move":
        return 0
    pawn, end = PAWN[action["pawn"]], SPOT[action["to"]]
    boards = [put(state.pawns, pawn, end)]
    if end in state.pawns:
        victim = state.pawns.index(end)
        off = put(boards[0], victim, SPOT["taken"])
        boards = [put(off, victim, spot) for spot in way_back(off, victim // 4)]
    return max(count(captures(game, state._replace(pawns=b), action["pawn"])) for b in boards)


@pytest.mark.parametrize("rescue", ["free", "first"])
@pytest.mark.parametrize("seats", [("red", "blue"), tuple(COLOUR)])
def test_dangers_and_risks_are_what_the_others_can_play(seats, rescue):
    game, chance = load_game("groove", {"rescue": rescue}), random.Random(f"{seats}{rescue}")
    state, seen = game.start(seats, seats[0], chance.randrange).state, set()
    for ply in range(240):
        legal = game.legal(state)
        if state.phase == "move" and ply % 3 == 0:
            guide = game.guide(state, state.turn)
            assert guide["danger"] == {
                pawn: {"by": list(found), "faces": count(found)}
                for pawn in PAWNS
                if pawn.startswith(state.turn) and state.pawns[PAWN[pawn]] < SPOT["rescue"]
                if (found := captures(game, state, pawn))
            }
            told = [(a, p.get("risk", 0)) for a, p in zip(legal, guide["previews"], strict=True)]
            taking = [(a, faces) for a, faces in told if game.victims(state, a)]
            for action, faces in taking[:2] + chance.sample(told, min(3, len(told))):
                assert faces == risk(game, state, action), (action, str(state))
                seen.add(faces)
        state = game.apply(state, chance.choice(legal), chance.randrange).state
    assert len(seen) >= 3
