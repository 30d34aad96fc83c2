"""The best ways to play a total: a beam search over legs, one beam for each number of pips."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from engine.core.linear_model import Model
from engine.games.loufok.ai.evaluation import Army, at_home, encode, resting
from engine.games.loufok.rules.board import (
    DIAGONAL,
    DIRECTIONS,
    GOAL_RANK,
    MOST_PIPS,
    ROW,
    STRAIGHT,
)
from engine.games.loufok.rules.legal import PASS, can_discard
from engine.games.loufok.rules.state import CAMP, Cards, added, conquest
from engine.games.loufok.rules.totals import Search
from engine.games.loufok.rules.wins import Target, legs_to, ranks_of, squares, taking_the_camp


class Plan(NamedTuple):
    """A move, or the start of one, as its side sees the board."""

    chance: float
    """Its side's, if the turn ended there."""
    free: int
    cards: Cards
    room: int = 0
    first: tuple[int, int] | None = None
    """The origin and end of its first leg."""


class Width(NamedTuple):
    """How much a planner looks at."""

    plans: int
    """Kept for each number of pips."""
    legs: int
    """Tried from each plan, for each length and way of moving."""


class Stalemate(NamedTuple):
    """The game ends with this turn, unless a Loufok advances."""

    ranks: int
    """Those that the side has to go."""
    chance: float
    """Its share of the win if the game does end."""


class Planner:
    """The turn of the side `own`. `fixed` masks its blocked Loufoks and all the other's."""

    def __init__(
        self, model: Model, own: Army, other: Army, fixed: int, stalemate: Stalemate | None = None
    ) -> None:
        self._model = model
        self._stalemate = stalemate
        self._own = own
        self._other = other
        self._defenders = at_home(other)
        cards = own.hand.known
        self.search = Search(own.free, fixed, cards[STRAIGHT], cards[DIAGONAL])

    def chance(self, free: int, cards: Cards) -> float:
        """This side's, if its turn ends with its free Loufoks there and these cards left."""
        held = self._own.held
        if conquest(free | held, self._defenders):
            return 1.0
        if self._stalemate and self._stalemate.ranks == ranks_of(free | held):
            return self._stalemate.chance
        own = Army(free, held, resting(cards), self._own.besieged)
        return self._model.chances(encode(self._other, own))[1]

    def passes(self) -> dict[tuple[int, ...], Plan]:
        """What each possible discard leaves."""
        plans = {}
        for discard in PASS:
            if can_discard(cards := self._own.hand.known, discard):
                for card in discard:
                    cards = added(cards, card, -1)
                plans[discard] = Plan(self.chance(self._own.free, cards), self._own.free, cards)
        return plans

    def moves(self, total: int, width: Width) -> list[Plan]:
        """Good ways to play a playable `total`, the best first. A win is never missed."""
        if win := self.win(total):
            return [win]
        return self._beams(total, width, exact=True)[total]

    def win(self, total: int) -> Plan | None:
        """A way to play `total` that wins the game, if there is any."""
        free, cards = self._own.free, self._own.hand.known
        targets = [taking_the_camp(free, self._own.held, self._defenders)]
        if self._stalemate and self._stalemate.chance == 1:
            targets.append(Target(0))
        for target in filter(None, targets):
            if legs := legs_to(self.search, total, target):
                for origin, end, card in legs:
                    free, cards = free ^ 1 << origin | 1 << end, added(cards, card, -1)
                return Plan(1.0, free, cards, first=legs[0][:2])
        return None

    def outcomes(self, width: Width, exact_from: int) -> dict[int, Plan]:
        """A good turn for every total. Those below `exact_from` share one search."""
        most = self.search.most()
        shared = self._beams(min(most, exact_from - 1), width, exact=False)
        found = {}
        for total in range(1, most + 1):
            plans = shared[total] if total < len(shared) else []
            found[total] = (plans or self.moves(total, width))[0]
        if most < MOST_PIPS:
            found |= dict.fromkeys(range(most + 1, MOST_PIPS + 1), max(self.passes().values()))
        return found

    def _beams(self, total: int, width: Width, exact: bool) -> list[list[Plan]]:
        """By pips played, the best plans. If `exact`, only those that can go on to `total`."""
        search, start = self.search, Plan(0, self._own.free, self._own.hand.known, self.search.room)
        found: list[dict[tuple[int, Cards], Plan]] = [{} for _ in range(total + 1)]
        beams = [[start]]
        for played in range(total):
            for plan in beams[played]:
                for pips, card, legs in self._legs(plan, total - played):
                    cards, tried = added(plan.cards, card, -1), 0
                    left = total - played - pips if exact else 0
                    for _, origin, end in legs:
                        free = plan.free ^ 1 << origin | 1 << end
                        room = plan.room - (end // ROW - origin // ROW)
                        if (free, cards) not in found[played + pips]:
                            if not search.reaches(
                                free, cards[STRAIGHT], cards[DIAGONAL], room, left
                            ):
                                continue
                            first = plan.first or (origin, end)
                            more = Plan(self.chance(free, cards), free, cards, room, first)
                            found[played + pips][free, cards] = more
                        tried += 1
                        if tried == width.legs:
                            break
            best = sorted(found[played + 1].values(), key=itemgetter(0), reverse=True)
            beams.append(best[: width.plans])
        return beams

    def _legs(
        self, plan: Plan, most: int
    ) -> Iterator[tuple[int, int, list[tuple[float, int, int]]]]:
        """The legs from a plan, grouped by pips and way of moving, the likeliest first."""
        empty = self.search.open & ~plan.free
        vacant = (CAMP & ~(plan.free | self._own.held)) >> ROW * GOAL_RANK
        groups: dict[tuple[int, int, bool], list[tuple[float, int, int]]] = {}
        for step, card in DIRECTIONS:
            ends = plan.free if plan.cards[card] else 0
            for pips in range(1, most + 1):
                ends = (ends << step if step > 0 else ends >> 1) & empty
                if not ends:
                    break
                legs = groups.setdefault((pips, card, step > 1), [])
                for end in squares(ends):
                    origin = end - step * pips
                    lined_up = (vacant >> end % ROW & 1) - (vacant >> origin % ROW & 1)
                    appeal = 2 * (end // ROW == GOAL_RANK) + lined_up + end / 100
                    legs.append((appeal, origin, end))
        for (pips, card, _), legs in groups.items():
            yield pips, card, sorted(legs, reverse=True)
