"""Positions and whole games for the engine's tests."""

import json
import os
from functools import cache
from pathlib import Path
from random import Random

from engine.bots.arena import BUILT_IN, Player, Table, match
from engine.bots.situation import Situation
from engine.game import BadPositionError
from engine.games.groove.rules.play import hit
from engine.games.groove.rules.spots import PAWNS
from engine.games.groove.rules.state import rolls
from engine.registry import GAMES, STRATEGIES, load_game
from engine.replay import replay

DATA = Path(__file__).parent / "data"
SOAK = os.environ.get("SOAK") == "1"
TABLES = [(name, seats) for name, game in GAMES.items() for seats in game.seatings]


def size(usual, soak):
    """The size of a sample, which is larger in `make soak`."""
    return soak if SOAK else usual


def spread(items, count):
    """About `count` of the items, evenly spaced. `make soak` takes them all."""
    return items[:: size(max(1, len(items) // count), 1)]


def cases(name):
    return json.loads((DATA / f"{name}-cases.json").read_bytes())["cases"]


def case(name, title):
    """A fresh copy of one case's position."""
    return next(each["state"] for each in cases(name) if each["name"] == title)


def words(action):
    """An action as the cases write it."""
    values = (value if isinstance(value, list) else [value] for value in action.values())
    return " ".join(str(word) for value in values for word in value)


def groove(die=None, players=2, frozen=(), **pawns):
    """Green's turn, with every pawn that isn't named on its start line."""
    opening = case("groove", "opening 1" if players == 2 else "the side areas are closed")
    start = opening["pawns"] | {"green1": "e1"}
    roll = {"phase": "move", "die": die} if die else {"phase": "roll"}
    return {**roll, "turn": "green", "pawns": start | pawns, "frozen": list(frozen)}


def loufok(hand, left=None, blocked=(), **pieces):
    """South's turn, with every Loufok that isn't named in its camp."""
    start = case("loufok", "prepare")["pieces"]
    roll = {"phase": "move", "left": left} if left else {"phase": "prepare"}
    return {**roll, "turn": "south", "pieces": start | pieces, "hand": hand, "blocked": [*blocked]}


def plays(game, position):
    try:
        return bool(game.seats_of(position))
    except BadPositionError:
        return False


class Board:
    """A game under way from a position, played in the words of the cases."""

    def __init__(self, position, seed=0, rules=None):
        name = next(name for name, game in GAMES.items() if plays(game, position))
        self.game = load_game(name, rules)
        self.seats = self.game.seats_of(position)
        self.draw = Random(seed).randrange
        self.state, self.events = self.game.start_from(position, self.draw)

    @property
    def legal(self):
        return {words(action): action for action in self.game.legal(self.state)}

    @property
    def view(self):
        return self.game.view(self.state, self.state.actor)

    @property
    def guide(self):
        return self.game.guide(self.state, self.state.actor)

    def preview(self, action):
        return dict(zip(self.legal, self.guide["previews"], strict=True))[action]

    def play(self, *actions, dice=()):
        faces = iter(dice)
        draw = (lambda k: next(faces) - 1) if dice else self.draw
        for action in actions:
            self.state, self.events = self.game.apply(self.state, self.legal[action], draw)
        return self

    def situation(self, seat=None, **more):
        return situation(self.game, self.seats, self.state, seat, **more)


@cache
def counted():
    """Each position of Groove's file of counts as a `Board`, with its counts."""
    listed = json.loads((DATA / "groove-counts.json").read_bytes())["positions"]
    return [(Board(each["position"], rules=each["rules"]), each["counts"]) for each in listed]


def situation(game, seats, state, seat=None, **more):
    seat = seat or state.actor
    legal = game.legal(state) if seat == state.actor else []
    return Situation(game.name, seats, seat, game.view(state, seat), legal, **more)


def wander(seen):
    """Mostly toward the goal, at first with a pawn picked by lot; else any kind of action."""
    rng, strategy = Random(seen.seed), STRATEGIES[seen.game]
    if rng.random() < (0.4 if {"type": "undo"} in seen.legal else 0.2):
        kind = rng.choice(sorted({action["type"] for action in seen.legal}))
        return rng.choice([action for action in seen.legal if action["type"] == kind])
    state = seen.imagine()
    ahead = [action for action in seen.legal if action["type"] != "undo"]
    if seen.state["ply"] < 40:
        pawn = rng.choice(ahead).get("pawn")
        ahead = [action for action in ahead if action.get("pawn") == pawn]
    return max(ahead, key=lambda action: strategy.impulse(state, action) + 3 * rng.random())


@cache
def _record(name, seats, seed):
    players = dict.fromkeys(seats, Player("Zoé", wander))
    return json.dumps(Table(name, players, seats[seed % len(seats)], str(seed)).play())


def record(name, seats=None, seed=0):
    """A fresh copy of a whole game's record."""
    return json.loads(_record(name, seats or GAMES[name].seatings[0], seed))


def seeds(seats, games):
    """A game of four is ten times as long. Between them, these two have every kind of event."""
    return size((1, 3)[:games], range(games)) if len(seats) == 4 else range(games)


@cache
def _steps(name, seats, seed):
    return list(replay(record(name, seats, seed)))


def steps(name, seats=None, games=4):
    """Every step of some whole games."""
    seats = seats or GAMES[name].seatings[0]
    return [step for seed in seeds(seats, games) for step in _steps(name, seats, seed)]


def short(name):
    """House rules for games that thinking bots play. `make soak` plays them at full length."""
    return size({"goal": 2, "rounds": 10, "at_limit": "lead"} if name == "groove" else {}, {})


def resigned(whole, entries):
    """A record as if its actor had resigned after so many entries. `make soak` keeps it whole."""
    if SOAK or len(whole["log"]) <= entries:
        return whole
    *_, (state, _) = replay(cut := whole | {"log": whole["log"][:entries]})
    cut["log"].append({"seat": state.actor, "action": {"type": "resign"}, "draws": []})
    *_, (state, _) = replay(cut)
    return cut | {"winner": state.winner, "winners": [state.winner]}


@cache
def experts_games(name):
    """Some games of `expert` against `easy`, each with the index of its winner."""
    players = [BUILT_IN["expert"], BUILT_IN["easy"]]
    return list(match(name, players, size(2, 6), rules=short(name)))


def crowded(lots, players):
    """Green has rolled, and most pawns are afield, close to one another or to a start line."""
    board = GAMES["groove"].board()
    seats = ("green", "yellow") if players == 2 else board["colours"]
    while True:
        x, y = board["spots"][lots.choice([*board["centre"]["spots"], "f2", "g11", "e10", "h3"])]
        spread, pawns = lots.choice([1, 2, 4]), {}
        near = sorted(
            board["spots"].keys() - board["bombs"].keys(),
            key=lambda spot: (
                max(abs(board["spots"][spot][0] - x), abs(board["spots"][spot][1] - y)) // spread,
                spot,
            ),
        )
        for seat in seats:
            side = board["colours"][seat]
            for pawn in side["pawns"]:
                free = [spot for spot in near if spot not in (*side["closed"], *pawns.values())]
                home = [spot for spot in side["start"] + side["finish"] if spot in free]
                spots = lots.choices([free[: 4 * spread], home, ["rescue"]], [16, 3, 1])[0]
                pawns[pawn] = lots.choice(spots or ["rescue"])
        frozen = [p for p, spot in pawns.items() if spot == "rescue" and lots.random() < 0.3]
        position = groove(lots.randint(1, 6), players, frozen, **pawns)
        if plays(GAMES["groove"], position):
            return position


def game_of_state(state):
    return load_game("groove", GAMES["groove"].view(state, None).get("rules"))


@cache
def landings(state, seat):
    """Each (face, kind, pawn, end, pawns hit) of the moves, legs and bombs open to a seat next.

    Only those that hit a pawn or end on the finish line are kept.
    """
    game, found = game_of_state(state), set()
    stars = game.board()["colours"][seat]["finish"]
    telling = {*stars, *game.board()["bombs"]}
    telling |= {at for pawn, at in game.view(state, None)["pawns"].items() if seat not in pawn}

    def visit(here):
        for action in game.legal(here):
            kind = action["type"]
            if action.get("to") in telling and kind in ("move", "leg", "bomb"):
                victims = tuple(PAWNS[pawn] for pawn in hit(here, action))
                found.add((here.die, kind, action["pawn"], action["to"], victims))
            if kind == "groove" or (kind == "leg" and action["steps"] < here.left):
                visit(game.play(here, action, None).state)

    for rolled in rolls(state._replace(phase="roll"), seat):
        visit(rolled)
    return found
