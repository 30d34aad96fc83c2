"""Playing Loufok well: a planned move for every total, weighed by the odds of the dice."""

from collections.abc import Iterator, Mapping

from engine.core.linear_model import Encoding, Model, Weights, mean
from engine.core.strategy import Effort, Option, Strategy
from engine.game import Action, Json
from engine.games.loufok.ai import evaluation
from engine.games.loufok.ai.evaluation import Army, army
from engine.games.loufok.ai.planner import Plan, Planner, Stalemate, Width
from engine.games.loufok.ai.weights import TUNED
from engine.games.loufok.rules.board import (
    ATTACK,
    CARD,
    DEFENCE,
    GOAL_RANK,
    MOST_PIPS,
    PIECE,
    PIECES_OF,
    facing,
)
from engine.games.loufok.rules.legal import ATTACKS, DEFENCES, LEG, PASS, legal, rolls
from engine.games.loufok.rules.odds import WAYS
from engine.games.loufok.rules.play import attacked, defended, forfeited, moved, rolled
from engine.games.loufok.rules.state import LoufokState, forces, outside, rank, ranks_to_go
from engine.games.loufok.rules.totals import Search
from engine.games.loufok.teaching import reasons

_WIDTHS = {
    Effort.PLAIN: (Width(1, 1), Width(1, 1), Width(1, 2)),
    Effort.QUICK: (Width(1, 1), Width(1, 1), Width(2, 2)),
    Effort.FULL: (Width(1, 1), Width(2, 3), Width(6, 6)),
    Effort.DEEP: (Width(3, 3), Width(12, 7), Width(40, 14)),
}
"""For the moves foreseen before the roll, the move itself, and a move that might win."""
_TRIED_DEFENCES = 3
PLAIN = Model(evaluation.FEATURES, evaluation.PLAIN)


class LoufokStrategy(Strategy[LoufokState]):
    features = evaluation.FEATURES

    ground = staticmethod(reasons.ground)
    impulse = staticmethod(reasons.impulse)

    def __init__(self, weights: Mapping[int, Weights] = TUNED) -> None:
        self.weights = weights
        self._tuned = Model(self.features, weights[2])

    def options(
        self,
        state: LoufokState,
        effort: Effort,
        only: Action | None = None,
        spare: str | None = None,
    ) -> list[Option]:
        turn = self._turn(effort, secret=True)
        found = turn.choices(state) if only is None else [(turn.after(state, only), only)]
        return [Option(action, self._told(state, chance)) for chance, action in found]

    def _told(self, state: LoufokState, chance: float) -> list[float]:
        """What is told of a chance that the search has found."""
        return by_seat(state, chance)

    def _turn(self, effort: Effort, secret: bool) -> "Turn":
        return Turn(PLAIN if effort is Effort.PLAIN else self._tuned, effort, secret)

    @staticmethod
    def reason(state: LoufokState, action: Action) -> Json:
        if action["type"] == "leg":
            after = moved(state, action)
            planner = Turn(PLAIN, Effort.PLAIN, secret=True).planner(after)
            if after.left and planner.win(after.left):
                return {"code": "starts_win"}
            if not after.left and planner.chance(planner.search.free, after.hand) == 1:
                return {"code": "wins"}
        return reasons.reason(state, action)

    def encode(self, state: LoufokState) -> Encoding | None:
        if state.phase != "prepare":
            return None
        stage, rows = evaluation.encode(army(state, state.side), army(state, 1 - state.side))
        return Encoding(stage, rows[::-1] if state.side else rows)

    def chances(self, state: LoufokState) -> list[float]:
        if (encoding := self.encode(state)) is not None:
            return self._tuned.chances(encoding)
        return self._told(state, self._turn(Effort.QUICK, secret=False).best(state))

    def expected(self, state: LoufokState, action: Action) -> list[float]:
        if action["type"] == "roll":
            ways = WAYS[action["dice"]]
            return mean([self.chances(rolled(state, (), n)) for n in ways], list(ways.values()))
        return self._told(state, self._turn(Effort.QUICK, secret=False).after(state, action))


class Turn:
    """The chance of the side to play, for each thing that it might do."""

    def __init__(self, model: Model, effort: Effort, secret: bool) -> None:
        self._model = model
        self._foreseen, self._played, self._final = _WIDTHS[effort]
        self._secret = secret

    def choices(self, state: LoufokState) -> list[tuple[float, Action]]:
        if state.phase == "prepare":
            return self._preparations(state)
        if state.phase == "pass":
            return [(chance, PASS[cards]) for cards, chance in self._passes(state).items()]
        # Under the forfeit rule, an earlier leg can have led nowhere.
        return self._moves(state) or [(self._lost(moved(state, leg)), leg) for leg in legal(state)]

    def _passes(self, state: LoufokState) -> dict[tuple[int, ...], float]:
        return {cards: plan.chance for cards, plan in self.planner(state).passes().items()}

    def _moves(self, state: LoufokState) -> list[tuple[float, Action]]:
        width = self._final if state.left >= _fewest_to_win(state) else self._played
        plans = self.planner(state).moves(state.left, width)
        return [(plan.chance, first_leg(state, plan)) for plan in plans]

    def _rolling(self, state: LoufokState, dice: int) -> float:
        return self._roll(state, self._outcomes(state), dice)

    def _ended(self, state: LoufokState) -> float:
        """The chance after a move's last leg."""
        return self.planner(state).chance(forces(state, state.side)[0], state.hand)

    def _lost(self, state: LoufokState) -> float:
        """The chance after a move that can't be completed, if it ended here."""
        return self.best(forfeited(state))

    def best(self, state: LoufokState) -> float:
        return max(chance for chance, _ in self.choices(state))

    def after(self, state: LoufokState, action: Action) -> float:
        kind = action["type"]
        if kind == "roll":
            return self._rolling(state, action["dice"])
        if kind == "pass":
            discard = tuple(CARD[name] for name in action["discard"])
            return self._passes(state)[discard]
        if kind != "leg":
            prepare = attacked if kind == "attack" else defended
            return self.best(prepare(state, PIECE[action["piece"]]))
        state = moved(state, action)
        if state.left:
            completes = not state.rules.forfeit or Search.of(state).can_play(state.left)
            return self.best(state) if completes else self._lost(state)
        return self._ended(state)

    def _preparations(self, state: LoufokState) -> list[tuple[float, Action]]:
        outcomes = self._outcomes(state)
        found = [(self._roll(state, outcomes, roll["dice"]), roll) for roll in rolls(state)]
        dice = max(found, key=lambda choice: choice[0])[1]["dice"]
        found += self._attacks(state, outcomes, dice)
        if state.hand[DEFENCE]:
            found += self._defences(state)
        return found

    def _attacks(
        self, state: LoufokState, outcomes: dict[int, Plan], dice: int
    ) -> Iterator[tuple[float, Action]]:
        """An attack changes no move, so the same outcomes serve. More may follow the first."""
        targets = [p for p in _outside(state, 1 - state.side) if p not in state.blocked]
        if not state.hand[ATTACK] or not targets:
            return
        first = {p: self._roll(attacked(state, p), outcomes, dice) for p in targets}
        best, *others = sorted(targets, key=first.__getitem__, reverse=True)
        state, chance = attacked(state, best), first[best]
        for piece in others[: state.hand[ATTACK]]:
            state = attacked(state, piece)
            chance = max(chance, self._roll(state, outcomes, dice))
        yield chance, ATTACKS[best]

    def _defences(self, state: LoufokState) -> Iterator[tuple[float, Action]]:
        """Each of a few defences alone, then the best with all others that the hand allows."""
        held = [p for p in _outside(state, state.side) if p in state.blocked]
        held = held or [p for p in PIECES_OF[state.side] if p in state.blocked]
        tried = held[:_TRIED_DEFENCES]
        alone = {piece: self._best_roll(defended(state, piece)) for piece in tried}
        yield from ((chance, DEFENCES[piece]) for piece, chance in alone.items())
        together = sorted(held, key=lambda piece: -alone.get(piece, 0))[: state.hand[DEFENCE]]
        if len(together) > 1:
            for piece in together:
                state = defended(state, piece)
            yield self._best_roll(state), DEFENCES[together[0]]

    def _best_roll(self, state: LoufokState) -> float:
        outcomes = self._outcomes(state)
        return max(self._roll(state, outcomes, roll["dice"]) for roll in rolls(state))

    def _outcomes(self, state: LoufokState) -> dict[int, Plan]:
        return self.planner(state).outcomes(self._foreseen, _fewest_to_win(state))

    def _roll(self, state: LoufokState, outcomes: dict[int, Plan], dice: int) -> float:
        planner, attacks, total = self.planner(state), state.hand[ATTACK], 0.0
        for pips, ways in WAYS[dice].items():
            plan = outcomes[pips]
            total += ways * planner.chance(
                plan.free, (min(attacks, plan.cards[0]), *plan.cards[1:])
            )
        return total / WAYS[dice].total()

    def planner(self, state: LoufokState) -> Planner:
        own: Army = army(state, state.side)
        other = army(state, 1 - state.side, self._secret)
        return Planner(
            self._model, own, other, own.held | forces(state, state.side)[2], _stalemate(state)
        )


def _stalemate(state: LoufokState) -> Stalemate | None:
    if state.stall + 1 < state.rules.stall:
        return None
    own, other = (
        ranks_to_go(state.before or state.pieces, s) for s in (state.side, 1 - state.side)
    )
    if own != ranks_to_go(state.pieces, state.side):
        return None
    return Stalemate(own, 0.5 if own == other else float(own < other))


def _outside(state: LoufokState, side: int) -> list[int]:
    """A side's Loufoks that are not in the opposing camp, the nearest to it first."""
    return sorted(outside(state, side), key=lambda piece: -rank(state, piece))


def _fewest_to_win(state: LoufokState) -> int:
    """No smaller total can win; over `MOST_PIPS` if none can."""
    side = state.side
    if any(p in state.blocked and rank(state, p) < GOAL_RANK - 1 for p in PIECES_OF[side]):
        return MOST_PIPS + 1
    defenders = evaluation.at_home(army(state, 1 - side)).bit_count()
    return max(1, ranks_to_go(state.pieces, side) - defenders)


def first_leg(state: LoufokState, plan: Plan) -> Action:
    """The action that begins a plan."""
    assert plan.first is not None
    origin, end = (facing(state.side, square) for square in plan.first)
    return LEG[state.pieces.index(origin)][end]


def by_seat(state: LoufokState, chance: float) -> list[float]:
    """Both chances in playing order, from that of the side to play."""
    return [1 - chance, chance] if state.side else [chance, 1 - chance]
