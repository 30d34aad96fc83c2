"""The fast search, against a naive one that shares no code with it."""

from functools import cache
from random import Random

import pytest

from engine.registry import GAMES
from tests.engine.playing import Board, loufok, plays, size


def naive_legs(position):
    """Every leg after which the total can be completed, by trying them all."""
    side, pieces = position["turn"], position["pieces"]
    at = {piece: ("abcdefg".index(name[0]), int(name[1:])) for piece, name in pieces.items()}
    free = {p: xy for p, xy in at.items() if p.startswith(side) and p not in position["blocked"]}
    fixed, ahead = set(at.values()) - set(free.values()), 1 if side == "south" else -1
    ways = [(0, ahead, 0), (1, 0, 0), (-1, 0, 0), (1, ahead, 1), (-1, ahead, 1)]

    def legs(own, cards, left):
        for origin in own:
            for dx, dy, card in ways:
                for pips in range(1, left + 1 if cards[card] else 0):
                    x, y = end = origin[0] + dx * pips, origin[1] + dy * pips
                    if not (0 <= x < 7 and 1 <= y <= 10) or end in own or end in fixed:
                        break
                    rest = (cards[0] - (card == 0), cards[1] - (card == 1))
                    if completes(own - {origin} | {end}, rest, left - pips):
                        yield origin, end

    @cache
    def completes(own, cards, left):
        return left == 0 or any(legs(own, cards, left))

    owner = {xy: piece for piece, xy in free.items()}
    cards = position["hand"]["straight"], position["hand"]["diagonal"]
    found = legs(frozenset(owner), cards, position["left"])
    return {f"leg {owner[origin]} {'abcdefg'[x]}{y}" for origin, (x, y) in found}


def cramped(rng):
    """A side near its goal, or short of cards, where the search has most to rule out."""
    side, other = rng.choice([("south", "north"), ("north", "south")])
    depth = rng.choice([2, 2, 3, 3, 4, 10])
    ranks = range(11 - depth, 11) if side == "south" else range(1, depth + 1)
    near = [f"{file}{rank}" for file in "abcdefg" for rank in ranks]
    own = rng.sample(near, 7)
    anywhere = [f"{file}{rank}" for file in "abcdefg" for rank in range(1, 11)]
    theirs = rng.sample([s for s in rng.choice([near, anywhere]) if s not in own], 7)
    pieces = {f"{side}{n + 1}": own[n] for n in range(7)}
    pieces |= {f"{other}{n + 1}": theirs[n] for n in range(7)}
    cards = rng.randint(1, {2: 8, 3: 4}.get(depth, 3))
    straights = rng.randint(0, cards)
    blocked = [f"{side}{n}" for n in rng.sample(range(1, 8), rng.choice([0, 1, 3, 5]))]
    hand = {"straight": straights, "diagonal": cards - straights}
    return loufok(hand, rng.randint(1, 12), blocked, **pieces) | {"turn": side}


@pytest.mark.parametrize("seed", range(size(2, 4)))
def test_the_legs_offered_are_those_of_a_naive_search(seed):
    rng, phases = Random(seed), []
    while len(phases) < 150:
        position = cramped(rng)
        if not plays(GAMES["loufok"], position):
            continue
        board, expected = Board(position), naive_legs(position)
        assert {action for action in board.legal if action.startswith("leg")} == expected, position
        assert board.state.phase == ("move" if expected else "pass")
        phases.append(board.state.phase)
    assert min(phases.count("move"), phases.count("pass")) > 30
