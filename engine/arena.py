"""Seeded games between players that are Python functions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from engine import bots, fair
from engine.advice import LEVELS, Decision, Overture, Situation
from engine.game import Action, Json
from engine.registry import GAMES
from engine.replay import begin

MOST_ACTIONS = 20_000


class FoulError(ValueError):
    """A player broke the rules, or would never finish its game."""


class Player(NamedTuple):
    """`decide` returns one of `Situation.legal`, bare or in a `Decision`."""

    name: str
    decide: Callable[[Situation], Decision | Action]
    negotiate: Callable[[Situation], list[Overture]] | None = None


BUILT_IN = {
    "racer": Player("racer", bots.racer),
    **{
        level: Player(
            level, partial(bots.decide, level=level), partial(bots.negotiate, level=level)
        )
        for level in (*LEVELS, "deep")
    },
}


class Table:
    """One game, with its alliances, played to a record that `engine.verify` accepts."""

    def __init__(self, game: str, players: Mapping[str, Player], first: str, seed: str) -> None:
        self._game = GAMES[game]
        self._players = players
        self._rng = Random(seed)
        self._secret = self._rng.randbytes(32)
        self._draws = fair.FairDraws(self._secret, {})
        self._alliances: list[tuple[str, str]] = []
        self._offers: list[tuple[str, str]] = []
        self._traitors: dict[str, tuple[str, ...]] = dict.fromkeys(players, ())
        self._state: Any = begin(self._game, tuple(players), first, None, self._draws).state
        self._log = [{"action": {"type": "start", "first": first}, "draws": self._draws.made[:]}]

    def play(self) -> Json:
        """Play to the end, and give the record."""
        turn = None
        while (seat := self._state.actor) is not None:
            if len(self._log) > MOST_ACTIONS:
                raise FoulError(
                    f"A game was not over after {MOST_ACTIONS:,} actions, with "
                    f"{self._players[seat].name} to play. Does it always answer `undo`?"
                )
            if turn != self._state.turn and len(self._players) > 2:
                turn = self._state.turn
                self._negotiate(seat)
            self._act(seat)
        return {
            "format": 1,
            "game": self._game.name,
            "seats": {seat: {"name": player.name} for seat, player in self._players.items()},
            "winner": self._state.winner,
            "fair": {
                "commitment": fair.commitment(self._secret),
                "secret": self._secret.hex(),
                "nonces": {},
            },
            "log": self._log,
        }

    def _situation(self, seat: str) -> Situation:
        return Situation(
            self._game.name,
            tuple(self._players),
            seat,
            self._game.view(self._state, seat),
            self._game.legal(self._state) if seat == self._state.actor else [],
            self._rng.getrandbits(32),
            tuple(self._alliances),
            tuple(offer for offer in self._offers if seat in offer),
            self._traitors[seat],
        )

    def _act(self, seat: str) -> None:
        player, drawn = self._players[seat], len(self._draws.made)
        answer = player.decide(self._situation(seat))
        try:
            chosen = answer.action if isinstance(answer, Decision) else answer
            action = self._game.canonical(self._state, chosen)
        except ValueError as error:
            raise FoulError(f"{player.name} answered {answer!r}, which is not legal.") from error
        entry: Json = {"seat": seat, "action": action}
        for victim in self._game.victims(self._state, action):
            if (seat, victim) in self._alliances or (victim, seat) in self._alliances:
                self._part(seat)
                self._traitors[victim] += (seat,)
                entry["betray"] = True
        self._state = self._game.apply(self._state, action, self._draws).state
        self._log.append({**entry, "draws": self._draws.made[drawn:]})

    def _negotiate(self, seat: str) -> None:
        negotiate = self._players[seat].negotiate
        for overture in negotiate(self._situation(seat)) if negotiate else []:
            other = overture.seat
            self._offers = [offer for offer in self._offers if set(offer) != {seat, other}]
            if overture.op == "offer":
                self._offers.append((seat, other))
                self._negotiate(other)
            elif overture.op == "break":
                self._part(seat)
            elif overture.op == "accept":
                self._part(seat)
                self._part(other)
                self._alliances.append((other, seat))

    def _part(self, seat: str) -> None:
        self._alliances = [pair for pair in self._alliances if seat not in pair]


def match(
    game: str, players: Sequence[Player], games: int, seed: int = 0
) -> Iterator[tuple[int | None, Json]]:
    """Each game's record, with the index of its winner in `players`, or None for a draw.

    The players move round the table from game to game, and the starter's seat after each full
    turn, so that all start equally often from every seat.
    """
    size = len(players)
    seats = next(each for each in GAMES[game].seatings if len(each) == size)
    for number in range(games):
        sitting = {seat: (place + number) % size for place, seat in enumerate(seats)}
        table = {seat: players[index] for seat, index in sitting.items()}
        record = Table(game, table, seats[number // size % size], f"{seed}:{number}").play()
        yield sitting.get(record["winner"]), record


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a share of wins."""
    z, share = 1.96, wins / games
    centre = share + z * z / (2 * games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
