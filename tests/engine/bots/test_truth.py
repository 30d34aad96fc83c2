"""Every reason is true of its position, and no win is missed. The checks use the wire forms."""

from functools import cache
from random import Random

import pytest

from engine.bots import decide, hint
from engine.game import is_undo
from engine.registry import GAMES, STRATEGIES
from tests.engine.playing import (
    TABLES,
    Board,
    groove,
    landings,
    loufok,
    plays,
    spread,
    steps,
    words,
)

GROOVE, LOUFOK = GAMES["groove"].board(), GAMES["loufok"].board()


def lined_up(south, north):
    names = [piece for side in LOUFOK["sides"].values() for piece in side["pieces"]]
    return dict(zip(names, f"{south} {north}".split(), strict=True))


@cache
def steps_left(seat):
    side = GROOVE["colours"][seat]
    lines, found = GROOVE["centre"]["lines"] + side["lines"], dict.fromkeys(side["finish"], 0)
    for distance in range(20):
        for a, b in lines + [line[::-1] for line in lines]:
            if found.get(a) == distance:
                found.setdefault(b, distance + 1)
    return found | {"rescue": found[side["exit"]] + 1}


def can_win(game, state, seat, seen=None):
    """By trying every way to end the turn."""
    seen = set() if seen is None else seen
    if state.winner is not None or state.actor != seat or state.phase in ("roll", "prepare"):
        return state.winner == seat
    view = game.view(state, seat)
    key = str([sorted(view.get("pieces", {}).values()), view | {"pieces": 0, "laid": 0, "ply": 0}])
    if key in seen:
        return False
    seen.add(key)
    onward = (a for a in game.legal(state) if not is_undo(a))
    return any(can_win(game, game.apply(state, a, lambda k: 0).state, seat, seen) for a in onward)


class Facts:
    """One method for each code, which says whether it holds."""

    def __init__(self, game, state, action):
        self.game, self.state, self.action, self.seat = game, state, action, state.actor
        self.view, self.legal = game.view(state, self.seat), game.legal(state)
        self.guide = game.guide(state, self.seat)
        self.preview = self.guide["previews"][self.legal.index(action)]
        self.after = game.apply(state, action, Random(0).randrange).state

    def gain(self, action):
        if "pawn" in action and action["type"] in ("move", "leg"):
            left = steps_left(self.seat)
            return left[self.view["pawns"][action["pawn"]]] - left[action["to"]]
        if action["type"] == "leg":
            origin = self.view["pieces"][action["piece"]]
            return abs(int(action["to"][1:]) - int(origin[1:]))
        return 0

    def wins(self):
        return self.after.winner == self.seat

    def starts_win(self):
        return not self.wins() and can_win(self.game, self.after, self.seat)

    def advances(self):
        return self.gain(self.action) > 0

    def waits(self):
        return all(self.gain(action) <= 0 for action in self.legal)

    def judged(self):
        """It claims only the bot's opinion."""
        return not self.wins()

    def groove(self):
        return self.action["type"] == "groove"

    def places(self):
        return self.action["type"] == "place"

    def captures(self, seat):
        return self.preview["capture"].startswith(seat)

    def blasts(self, count):
        return sum(not pawn.startswith(self.seat) for pawn in self.preview["victims"]) == count > 0

    def finishes(self):
        return self.preview["finish"] and self.advances()

    def returns(self):
        return self.preview["path"][0] == "rescue"

    def moved(self, **fields):
        """The position with the pawn moved, and the same seat still to play."""
        pawns = self.view["pawns"] | {self.action["pawn"]: self.action["to"]}
        pawns = {pawn: "rescue" if spot == "taken" else spot for pawn, spot in pawns.items()}
        frozen = self.view["frozen"] + self.view.get("taken", [])
        return Board(
            {"phase": "roll", "turn": self.seat, "pawns": pawns, "frozen": frozen} | fields
        )

    def safe_from(self, seat):
        pawn = self.action["pawn"]
        others = self.game.standing(self.state).keys() - {self.seat}
        ways = (way for other in others for way in landings(self.moved().state, other))
        return seat in self.guide["danger"][pawn]["by"] and not any(pawn in w[-1] for w in ways)

    def aims(self, count):
        pawn, line = self.action["pawn"], GROOVE["colours"][self.seat]["finish"]
        ways = landings(self.moved().state, self.seat)
        return len({face for face, _, who, to, _ in ways if who == pawn and to in line}) == count

    def threatens(self, seat):
        danger = self.game.guide(self.moved().state, seat)["danger"]
        return any(self.seat in threat["by"] for threat in danger.values())

    def attacks(self, piece):
        return self.action == {"type": "attack", "piece": piece}

    def defends(self, piece):
        return self.action == {"type": "defend", "piece": piece}

    def one_die(self, chance):
        return self.action["dice"] == 1 and self.preview["chance"] == chance > 0

    def two_dice(self, chance):
        return self.action["dice"] == 2 and self.preview["chance"] == chance > 0

    def rolls_to_pass(self, count):
        return self.action["dice"] == count and self.preview["chance"] == 0

    def discards(self, count, cards):
        return self.action["discard"] == cards and len(cards) == count > 0

    def keeps(self):
        return self.action["discard"] == []

    def reaches_camp(self):
        return self.preview["camp"]

    def makes_room(self):
        previews = self.game.guide(self.after, self.seat)["previews"]
        paths = [each["path"] for each in previews if "path" in each]
        return any(self.preview["path"][0] in p[1:] and p[0][1:] != p[1][1:] for p in paths)

    def lines_up(self):
        (x, y), side = LOUFOK["spots"][self.action["to"]], LOUFOK["sides"][self.seat]
        taken = [LOUFOK["spots"][s] for s in self.game.view(self.after, None)["pieces"].values()]
        far = abs(LOUFOK["spots"][side["goal"][0]][1] - y)
        ways = [
            [[x + dx * n, y + side["forward"] * n] for n in range(1, far + 1)] for dx in (-1, 0, 1)
        ]
        return far and any(all(0 <= at[0] < 7 and at not in taken for at in way) for way in ways)


@pytest.mark.parametrize(("name", "seats"), [TABLES[0], *TABLES[2:]])
def test_every_reason_is_true_over_whole_games(name, seats):
    game, rng, codes = GAMES[name], Random(0), set()
    for state, _ in spread(steps(name, seats, games=3), 70):
        legal = [action for action in game.legal(state) if not is_undo(action)]
        for action in rng.sample(legal, min(4, len(legal))) if len(legal) > 1 else []:
            reason = dict(STRATEGIES[name].reason(state, action))
            codes.add(code := reason.pop("code"))
            assert getattr(Facts(game, state, action), code)(**reason), (code, action, state)
    assert len(codes) >= 9


def test_a_hint_that_gains_no_ground_does_not_say_that_nothing_does():
    pawns = {"green1": "e11", "green2": "g11", "green3": "f5", "green4": "i6"}
    pawns |= {"yellow1": "e12", "yellow2": "g12", "yellow3": "f2", "yellow4": "f12"}
    board = Board(groove(5, **pawns))
    advice = hint(board.situation())
    reason = dict(advice.reason)
    assert getattr(Facts(board.game, board.state, advice.action), reason.pop("code"))(**reason)
    assert advice.reason["code"] != "waits"


def test_a_side_step_before_the_last_leg_starts_the_win():
    pieces = lined_up("g10 a10 d10 c10 e10 f10 f9", "b4 a1 f1 b8 e1 a2 b1")
    assert hint(Board(loufok({"straight": 2}, 5, **pieces)).situation()).reason == {
        "code": "starts_win"
    }


def test_a_roll_that_cannot_be_played_is_not_called_better():
    assert hint(Board(loufok({"defence": 8})).situation()).reason["code"] == "rolls_to_pass"


def play_out(board, level):
    seat = board.state.turn
    while board.state.actor == seat and board.state.phase not in ("roll", "prepare"):
        board.play(words(decide(board.situation(), level).action))
    return board.state.winner


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_a_win_that_zigzags_is_found(level):
    pieces = lined_up("a6 b10 g10 d10 e10 c10 f10", "a4 b1 g2 g1 d1 d3 a1")
    hand = {"diagonal": 3, "straight": 2, "defence": 3}
    assert play_out(Board(loufok(hand, 7, **pieces)), level) == "south"


def endgame(rng):
    squares = [f"{file}{rank}" for rank in (10, 9, 8, 7) for file in "abcdefg"]
    south = rng.sample(squares[:7], rng.choice([5, 6]))
    rest = rng.sample([square for square in squares if square not in south], 10 - len(south))
    south, north = south + rest[3:], [*rest[:3], "a2", "b2", "c2", "d2"]
    hand = {"straight": rng.randint(1, 2), "diagonal": rng.randint(0, 2)}
    return loufok(hand, rng.randint(2, 7), **lined_up(" ".join(south), " ".join(north)))


def test_medium_wins_in_one_turn_exactly_when_some_move_does():
    rng, wins = Random(0), 0
    for _ in range(120):
        position = endgame(rng) | {"stall": rng.choice([0, 0, 0, 39])}
        if plays(GAMES["loufok"], position):
            board = Board(position)
            possible = can_win(board.game, board.state, "south")
            assert (play_out(board, "medium") == "south") == possible, position
            wins += possible
    assert wins > 15
