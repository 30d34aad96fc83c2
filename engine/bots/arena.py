"""Seeded games between players that are Python functions."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

from engine import alliances, bots
from engine.alliances import AllianceError, Change
from engine.bots.levels import BOTS
from engine.bots.situation import Decision, Overture, Reply, Request, Situation, situation_of
from engine.chat.deals.meaning import USUAL_ROUNDS, Pledge
from engine.game import Action, Json, Options, present
from engine.records import fair
from engine.registry import load_game
from engine.replay import begin

MOST_ACTIONS = 20_000
_MOST_EXCHANGES = 8
"""The offers back and forth before a turn."""


class FoulError(ValueError):
    """A player broke the rules, or would never finish its game."""


class Player(NamedTuple):
    """`decide` returns one of `Situation.legal`, bare or in a `Decision`."""

    name: str
    decide: Callable[[Situation], Decision | Action]
    negotiate: Callable[[Situation], list[Overture]] | None = None
    asks: Callable[[Situation], list[Reply]] | None = None
    """Before its turn: requests to other seats, and promises that ask for nothing."""
    reply: Callable[[Situation, Request], Reply] | None = None
    temper: str | None = None


BUILT_IN = {
    "racer": Player("racer", bots.racer),
    **{
        level: Player(
            level, partial(bots.decide, level=level), partial(bots.negotiate, level=level)
        )
        for level in BOTS
    },
}


class Table:
    """One game, with its alliances, played to a record that `engine.verify` accepts."""

    def __init__(
        self,
        game: str,
        players: Mapping[str, Player],
        first: str,
        seed: str,
        rules: Options | None = None,
    ) -> None:
        self._game = load_game(game, rules, len(players))
        self._players = players
        self._rng = Random(seed)
        self._secret = self._rng.randbytes(32)
        self._draws = fair.FairDraws(self._secret, {})
        self._state, self._events = begin(self._game, tuple(players), first, None, self._draws)
        self._diplomacy = alliances.opening(self._game, self._state)
        self._kept, self._broken, self._heard = Counter[str](), Counter[str](), Counter[str]()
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
                asks = self._players[seat].asks
                for said in asks(self._situation(seat)) if asks else ():
                    self._say(seat, said)
            self._act(seat)
        return {
            "format": 4 if self._diplomacy.promised else 2 if self._game.options else 1,
            "game": self._game.name,
            "seats": {seat: {"name": player.name} for seat, player in self._players.items()},
            "winner": self._state.winner,
            "winners": alliances.winners(self._diplomacy, self._game, self._state),
            **present(rules=self._game.options, diplomacy=list(self._diplomacy.history)),
            "fair": {
                "commitment": fair.commitment(self._secret),
                "secret": self._secret.hex(),
                "nonces": {},
            },
            "log": self._log,
        }

    def _situation(self, seat: str) -> Situation:
        return situation_of(
            self._game,
            self._state,
            seat,
            self._diplomacy,
            seed=self._rng.getrandbits(32),
            words={each: (self._kept[each], self._broken[each]) for each in self._players},
            events=tuple(self._events[self._heard[seat] :]),
            temper=self._players[seat].temper,
        )

    def _act(self, seat: str) -> None:
        player, drawn, before = self._players[seat], len(self._draws.made), self._state
        answer = player.decide(self._situation(seat))
        try:
            chosen = answer.action if isinstance(answer, Decision) else answer
            action = self._game.canonical(before, chosen)
        except ValueError as error:
            raise FoulError(f"{player.name} answered {answer!r}, which is not legal.") from error
        entry: Json = {"seat": seat, "action": action}
        if alliances.breach(self._diplomacy, self._game, before, action):
            entry["betray"] = True
        self._heard[seat] = len(self._events)
        self._state, events = self._game.apply(before, action, self._draws)
        self._events += events
        self._take(alliances.follow(self._diplomacy, self._game, before, action, self._state))
        self._log.append({**entry, "draws": self._draws.made[drawn:]})

    def _negotiate(self, seat: str, exchanges: int = 0) -> None:
        """As in a room, a command that the alliances don't allow changes nothing."""
        negotiate = self._players[seat].negotiate
        refusals = [
            Overture("decline", o.source) for o in self._diplomacy.offers if o.target == seat
        ]
        for overture in negotiate(self._situation(seat)) if negotiate else refusals:
            table, other, terms = (
                (self._diplomacy, self._game, self._state, seat),
                overture.seat,
                overture.terms,
            )
            try:
                if terms is not None:
                    terms = alliances.read_terms(tuple(self._players), seat, other, **terms.wire())
                op = alliances.check(*table, overture.op, other, terms)
            except AllianceError:
                continue
            self._take(alliances.negotiate(*table, op, other, terms))
            if op == "offer" and exchanges < _MOST_EXCHANGES:
                self._negotiate(other, exchanges + 1)

    def _say(self, seat: str, said: Reply, exchanges: int = 0) -> None:
        """Put a request to its seat, or else make both the promises of a yes, or neither."""
        if said.ask:
            other = said.ask.other
            if (reply := self._players[other].reply) and exchanges < _MOST_EXCHANGES:
                request = Request(seat, typed=True, meaning=said.ask, pledge=said.promise)
                self._say(other, reply(self._situation(other), request), exchanges + 1)
        elif said.promise:
            words = ((seat, said.promise), (said.promise.other, said.taken))
            with suppress(AllianceError):
                for promise in [self._promise(who, word) for who, word in words if word]:
                    self._take(alliances.give(self._diplomacy, self._state, promise))

    def _promise(self, seat: str, word: Pledge) -> alliances.Promise:
        terms: Json = {"rounds": word.rounds or USUAL_ROUNDS, word.kind: word.seat}
        table = (self._diplomacy, self._game, self._state, seat)
        return alliances.read_promise(*table, word.other, **terms)

    def _take(self, change: Change) -> None:
        self._diplomacy = change.diplomacy
        self._events += change.events
        self._kept.update(change.kept)
        self._broken.update(change.broken)


def match(
    game: str, players: Sequence[Player], games: int, seed: int = 0, rules: Options | None = None
) -> Iterator[tuple[int | None, Json]]:
    """Each game's record, with the index of its winner in `players`, or None for a draw.

    The players move round the table from game to game, and the starter's seat after each full
    turn, so that all start equally often from every seat.
    """
    size = len(players)
    seats = next(each for each in load_game(game, rules, size).seatings if len(each) == size)
    for number in range(games):
        sitting = {seat: (place + number) % size for place, seat in enumerate(seats)}
        table = {seat: players[index] for seat, index in sitting.items()}
        record = Table(game, table, seats[number // size % size], f"{seed}:{number}", rules).play()
        yield sitting.get(record["winner"]), record


def winning_players(winner: int | None, record: Json) -> list[int | None]:
    """From a result of `match`, the index of each player that won, or else None for a draw."""
    if winner is None:
        return [None]
    seats = list(record["seats"])
    shift = winner - seats.index(record["winner"])
    return [(seats.index(seat) + shift) % len(seats) for seat in record["winners"]]


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a share of wins."""
    z, share = 1.96, wins / games
    centre = share + z * z / (2 * games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
