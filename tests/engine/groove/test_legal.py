"""The tables of walks, against a slow reading of the rules that shares no code with them."""

import json
from collections import defaultdict
from itertools import pairwise
from random import Random

import pytest

from tests.engine.playing import DATA, Board, groove, size

LISTED = json.loads((DATA / "groove-board.json").read_bytes())
COLOURS, BOMBS = LISTED["colours"], LISTED["bombs"]


def links(colour):
    found = defaultdict(list, rescue=[COLOURS[colour]["exit"]])
    for line in f"{LISTED['centre_lines']} {COLOURS[colour]['lines']}".split():
        a, b = line.split("-")
        found[a].append(b)
        found[b].append(a)
    return found


LINKS = {colour: links(colour) for colour in COLOURS}


def safe(pawn, spot):
    return spot in COLOURS[pawn[:-1]]["start"] + COLOURS[pawn[:-1]]["finish"]


def reach(pawns, pawn, steps):
    others = {spot for other, spot in pawns.items() if other != pawn} - {"rescue"}
    front = {(None, pawns[pawn])}
    for _ in range(steps):
        front = {
            (here, spot)
            for last, here in front
            for spot in LINKS[pawn[:-1]][here]
            if spot != last and here not in others
        }
    return {spot for _, spot in front}


def ends(pawns, pawn, steps):
    barred = {s for other, s in pawns.items() if other[:-1] == pawn[:-1] or safe(other, s)}
    return reach(pawns, pawn, steps) - barred - set(BOMBS)


def first_legs(pawns, movers, die):
    for pawn in movers:
        for steps in range(1, die):
            for end in ends(pawns, pawn, steps):
                after = {other: spot for other, spot in pawns.items() if spot != end} | {pawn: end}
                if any(ends(after, other, die - steps) for other in movers - {pawn}):
                    yield f"leg {pawn} {end} {steps}"


def afield(pawns, colour):
    return {p for p, s in pawns.items() if p[:-1] == colour and s != "rescue" and not safe(p, s)}


def slow_legal(position):
    pawns, colour, die = position["pawns"], position["turn"], position["die"]
    own = [pawn for pawn in pawns if pawn[:-1] == colour and pawn not in position["frozen"]]
    out = afield(pawns, colour)
    back = set(COLOURS[colour]["start"]) - set(pawns.values()) or {"rescue"}
    found = {f"move {pawn} {end}" for pawn in own for end in ends(pawns, pawn, die)}
    for pawn in own:
        for steps in range(1, die + 1):
            found |= {f"bomb {pawn} {end}" for end in reach(pawns, pawn, steps) & set(BOMBS)}
    for pawn in out if len(out) >= 3 else ():
        for spot in back:
            if any(first_legs(pawns | {pawn: spot}, out - {pawn}, die)):
                found.add(f"groove {pawn} {spot}")
    if not any(ends(pawns, p, die) for p in own if pawns[p] not in COLOURS[colour]["finish"]):
        found |= {f"retreat {pawn} {spot}" for pawn in out for spot in back} or {"pass"}
    return found


def crowd(rng):
    """Four colours, packed round one spot so that they get in each other's way."""
    x, y, pawns = rng.randrange(12), rng.randrange(12), {}

    def remoteness(spot):
        return abs(ord(spot[0]) - ord("a") - x) + abs(int(spot[1:]) - 1 - y) + 4 * rng.random()

    for pawn in rng.sample(sorted(groove(players=4)["pawns"]), 16):
        free = sorted(set(LINKS[pawn[:-1]]) - {"rescue", *BOMBS, *pawns.values()})
        pawns[pawn] = "rescue" if rng.random() < 0.15 else min(free, key=remoteness)
    frozen = [pawn for pawn, spot in pawns.items() if spot == "rescue" and rng.random() < 0.5]
    return groove(rng.randint(1, 6), 4, frozen, **pawns) | {"turn": rng.choice(list(COLOURS))}


@pytest.mark.parametrize("seed", range(size(2, 4)))
def test_crowded_positions_match_the_slow_reading(seed):
    rng, kinds = Random(seed), set()
    for _ in range(80):
        position = crowd(rng)
        board = Board(position)
        assert set(board.legal) == slow_legal(position)
        kinds |= {action["type"] for action in board.legal.values()}
        if sacrifices := [action for action in board.legal if action.startswith("groove")]:
            pawns = board.play(rng.choice(sacrifices)).view["pawns"]
            legs = first_legs(pawns, afield(pawns, position["turn"]), position["die"])
            assert set(board.legal) == {*legs, "undo"}
    assert kinds >= {"move", "bomb", "groove", "retreat"}


def test_every_previewed_path_can_be_walked():
    rng = Random(9)
    for _ in range(60):
        position = crowd(rng)
        board, pawns = Board(position), position["pawns"]
        for action, preview in zip(board.legal.values(), board.guide["previews"], strict=True):
            if action["type"] not in ("move", "bomb"):
                continue
            path, origin = preview["path"], pawns[action["pawn"]]
            assert (path[0], path[-1]) == (origin, action["to"])
            assert all(b in LINKS[position["turn"]][a] for a, b in pairwise(path))
            assert all(a != c for a, c in zip(path, path[2:], strict=False))
            assert not set(path[1:-1]) & set(pawns.values()) - {origin}
            spare = position["die"] - (len(path) - 1)
            assert spare >= 0 if action["type"] == "bomb" else spare == 0
