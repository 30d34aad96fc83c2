"""Positions and whole games for the engine's tests."""

import json
from functools import cache
from pathlib import Path
from random import Random

from engine.advice import Situation
from engine.arena import Player, Table
from engine.game import BadPositionError
from engine.registry import GAMES, STRATEGIES, load_game
from engine.replay import replay

DATA = Path(__file__).parent / "data"
TABLES = [(name, seats) for name, game in GAMES.items() for seats in game.seatings]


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
    state = strategy.imagine(seen.state)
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


def steps(name, seats=None, games=4):
    """Every step of some whole games."""
    return [step for seed in range(games) for step in replay(record(name, seats, seed))]
