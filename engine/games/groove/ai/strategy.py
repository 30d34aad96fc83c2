"""Playing Groove well: expectimax over the die, cut down to the most promising turns."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from engine.core.linear_model import Encoding, Model, Weights, mean
from engine.core.strategy import Effort, Option, Strategy
from engine.game import Action
from engine.games.groove.ai import evaluation
from engine.games.groove.ai.pairs import pairs_of
from engine.games.groove.ai.round_limit import near_the_limit
from engine.games.groove.ai.turns import Turn, after, harms, score, searchable
from engine.games.groove.ai.weights import TUNED
from engine.games.groove.rules.legal import legal
from engine.games.groove.rules.play import hit, play
from engine.games.groove.rules.spots import COLOUR, PAWN, SPOT
from engine.games.groove.rules.state import GrooveState, Pawns, following, has_finished, put
from engine.games.groove.rules.walks import FACES
from engine.games.groove.rules.wins import no_draw, winning
from engine.games.groove.teaching import reasons

_WIDTHS = {
    Effort.PLAIN: (12, ()),
    Effort.QUICK: (10, ()),
    Effort.FULL: (40, (6,)),
    Effort.DEEP: (80, (8, 3)),
}
"""How many turns are evaluated; then how many are followed, for each further roll."""
_REPLIES = 5


class GrooveStrategy(Strategy[GrooveState]):
    features = evaluation.FEATURES
    _banned: str | None = None

    ground = staticmethod(reasons.ground)
    impulse = staticmethod(reasons.impulse)
    reason = staticmethod(reasons.reason)

    def __init__(self, weights: Mapping[int, Weights] = TUNED) -> None:
        self.weights = weights
        self._plain = Model(self.features, evaluation.PLAIN)
        self._tuned = {players: Model(self.features, each) for players, each in weights.items()}

    def without(self, kind: str | None) -> Self:
        """The same strategy, for a player who may not play a kind of action."""
        strategy = copy(self)
        strategy._banned = kind
        return strategy

    def options(
        self,
        state: GrooveState,
        effort: Effort,
        only: Action | None = None,
        spare: str | None = None,
    ) -> list[Option]:
        actions = [a for a in legal(state) if a["type"] != self._banned] if only is None else [only]
        if state.phase == "roll":
            return [Option(actions[0], self.chances(state))]
        if win := winning(
            state, (a for a in actions if not spare or COLOUR[spare] not in _hurt(state, a))
        ):
            return [Option(win, [float(colour == state.colour) for colour in state.colours])]
        if only is not None and only["type"] == "groove":
            then = self.options(play(state, only, no_draw).state, effort)
            return [Option(only, max(then, key=lambda o: o.chances[_seat(state)]).chances)]
        return self._weighed(state, actions, effort, spare)

    def _weighed(
        self, state: GrooveState, actions: list[Action], effort: Effort, spare: str | None
    ) -> list[Option]:
        """The most promising of these actions, where none wins at once."""
        model = self._plain if effort is Effort.PLAIN else self._tuned[len(state.colours)]
        search, (width, deeper) = _Search(model, state), _WIDTHS[effort]
        if state.phase == "place":
            return [Option(a, search.value(placed(state, a), state.colour, (), 1)) for a in actions]
        turn = Turn(searchable(state), state.colours, state.colour, state.rules)
        plays = list(turn.plays(actions, state.left or state.die, state.movers))
        if spare is not None:
            plays = [
                each for each in plays if not harms(state.board, turn.pawns, each[2], COLOUR[spare])
            ]
        plays.sort(key=score, reverse=True)
        ends = [after(state.board, turn.pawns, state.colour, hops) for _, _, hops in plays[:width]]
        return [
            Option(plays[n][1], value) for n, value in search.rank(ends, state.colour, deeper, 1)
        ]

    def encode(self, state: GrooveState) -> Encoding | None:
        if state.phase != "roll":
            return None
        return evaluation.encode(searchable(state), state.colours, state.colour, state.rules)

    def chances(self, state: GrooveState) -> list[float]:
        if state.phase == "roll":
            return self._before_the_roll(state)
        options = self.options(state, Effort.QUICK)
        return max(options, key=lambda option: option.chances[_seat(state)]).chances

    def _before_the_roll(self, state: GrooveState) -> list[float]:
        pawns, colours = searchable(state), state.colours
        encoding = evaluation.encode(pawns, colours, state.colour, state.rules)
        racing = self._tuned[len(colours)].chances(encoding)
        return near_the_limit(racing, pawns, colours, state.rules, state.turns_left)

    def expected(self, state: GrooveState, action: Action) -> list[float]:
        rolls = [self.chances(state._replace(phase="move", die=die)) for die in FACES]
        return mean(rolls, [1] * len(FACES))


class _Search:
    """Every colour is taken to raise its own chance, or its team's."""

    def __init__(self, model: Model, state: GrooveState) -> None:
        self._model = model
        self._colours, self._rules, self._turns = state.colours, state.rules, state.turns_left

    def rank(
        self, ends: list[Pawns], colour: int, widths: Sequence[int], depth: int
    ) -> list[tuple[int, list[float]]]:
        """The best of the positions that `colour` can leave, by index, with their chances."""
        seat = self._colours.index(colour)
        pairs = pairs_of(self._rules)
        partner = pairs.partner(colour) if pairs else seat
        ranked = [(n, self.value(pawns, colour, (), depth)) for n, pawns in enumerate(ends)]
        ranked.sort(key=lambda each: -each[1][seat] - each[1][partner])
        if widths:
            ranked = [
                (n, self.value(ends[n], colour, widths, depth)) for n, _ in ranked[: widths[0]]
            ]
            ranked.sort(key=lambda each: -each[1][seat] - each[1][partner])
        return ranked

    def value(self, pawns: Pawns, played: int, widths: Sequence[int], depth: int) -> list[float]:
        """The chances once `played` has ended turn `depth`, looking `len(widths)` rolls further."""
        colours, rules, mover = self._colours, self._rules, following(self._colours, played)
        if has_finished(rules.board, pawns, played, rules.goal):
            return [float(colour == played) for colour in colours]
        if not widths or depth >= self._turns:
            racing = self._model.chances(evaluation.encode(pawns, colours, mover, rules))
            return near_the_limit(racing, pawns, colours, rules, self._turns - depth)
        turn, rolls = Turn(pawns, colours, mover, rules), []
        for die in FACES:
            replies = sorted(turn.replies(die), key=score, reverse=True)[:_REPLIES]
            ends = [after(rules.board, pawns, mover, hops) for _, _, hops in replies]
            rolls.append(self.rank(ends, mover, widths[1:], depth + 1)[0][1])
        return mean(rolls, [1] * len(FACES))


def _hurt(state: GrooveState, action: Action) -> set[int]:
    return {pawn // 4 for pawn in hit(state, action)}


def _seat(state: GrooveState) -> int:
    return state.colours.index(COLOUR[state.actor or state.turn])


def placed(state: GrooveState, action: Action) -> Pawns:
    """The position that a search sees once a captured pawn is placed and the turn has ended."""
    pawns = put(state.pawns, PAWN[action["pawn"]], SPOT[action["to"]])
    pawns = searchable(state._replace(pawns=pawns, taken=state.taken[1:]))
    return after(state.board, pawns, state.colour, ())
