"""Groove by the network: it ranks the turns, and follows the best through a roll or two."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.core.strategy import Effort, Option
from engine.game import Action
from engine.games.groove.ai.lookahead import Lookahead, lookahead_from
from engine.games.groove.ai.strategy import GrooveStrategy, placed
from engine.games.groove.ai.turns import Turn, after, harms, searchable
from engine.games.groove.rules.legal import way_back
from engine.games.groove.rules.spots import COLOUR, PAWN, RESCUE, SPOT
from engine.games.groove.rules.state import GrooveState, Pawns, following, has_finished, put
from engine.networks import Floats

_FOLLOWED = {Effort.FULL: 6, Effort.DEEP: 16}
"""At most how many turns are followed."""
_MARGIN = {Effort.FULL: 0.1, Effort.DEEP: 0.3}
"""How far behind the best they may seem, as a part of an even share of the chances."""
_FINALISTS, _CLOSE = 4, 0.05
"""The same for a second roll."""
_TRUST = 0.7
"""The second look's share of the result. Each look flatters the side that rolls last in it."""


class GrooveExpert(GrooveStrategy):
    _allies: int | None = None
    """Of two allied colours, the one that plays just before the other."""

    def allied(self, seat: str, ally: str | None) -> Self:
        """The other two are taken to be allied as well, as they mostly are."""
        if ally is None:
            return self
        expert = copy(self)
        expert._allies = COLOUR[seat if (COLOUR[ally] - COLOUR[seat]) % 4 == 1 else ally]
        return expert

    def is_rough(self, state: GrooveState) -> bool:
        return not state.board.built_in

    def _before_the_roll(self, state: GrooveState) -> list[float]:
        played = state.colours[state.colours.index(state.colour) - 1]
        lookahead = lookahead_from(state, self._allies)
        judge = lookahead.rolled if _on_the_brink(state, state.colour) else lookahead.standing
        chances: list[float] = judge([searchable(state)], played, 0)[0].tolist()
        return chances

    def _weighed(
        self, state: GrooveState, actions: list[Action], effort: Effort, spare: str | None
    ) -> list[Option]:
        lookahead, colour = lookahead_from(state, self._allies), state.colour
        if state.phase == "place":
            chooser, turns = state.taken[0] // 4, {placed(state, a): a for a in actions}
        else:
            chooser, turns = colour, _turns(lookahead, state, actions, spare)
        if not turns:
            return []
        twice = effort in _FOLLOWED
        if effort is Effort.QUICK and _on_the_brink(state, following(state.colours, colour)):
            effort = Effort.FULL
        ends, even = list(turns), 1 / len(state.colours)
        chances = lookahead.standing(ends, colour, 1)
        worth = lookahead.worth(chances, chooser)
        if effort in _FOLLOWED and state.turns_left > 1:
            order = _leading(worth, _FOLLOWED[effort], _MARGIN[effort] * even)
            followed = [ends[n] for n in order]
            if state.phase != "place":
                followed = [_answered(lookahead, state, end) for end in followed]
            chances[order] = lookahead.rolled(followed, colour, 1)
            if twice:
                close = _leading(
                    lookahead.worth(chances[order], chooser), _FINALISTS, _CLOSE * even
                )
                further = lookahead.rolled_twice([followed[n] for n in close], colour, 1)
                order = order[close]
                chances[order] += _TRUST * (further - chances[order])
        else:
            order = np.argsort(-worth, kind="stable")
        return [Option(turns[ends[n]], chances[n].tolist()) for n in order]


def _leading(worth: Floats, most: int, margin: float) -> NDArray[np.intp]:
    """The numbers of the best few, the best first."""
    order = np.argsort(-worth, kind="stable")[:most]
    return order[: np.count_nonzero(worth[order] >= worth[order[0]] - margin)]


def _on_the_brink(state: GrooveState, colour: int) -> bool:
    """Whether a colour needs only one more pawn, so that its next roll must be looked at.

    In self-play it is nearly always stopped in time, so the network overrates one that is not.
    """
    return has_finished(state.board, state.pawns, colour, state.rules.goal - 1)


def _turns(
    lookahead: Lookahead, state: GrooveState, actions: list[Action], spare: str | None
) -> dict[Pawns, Action]:
    """The positions that the turn can leave, each with the action that leads to it."""
    turn, colour = Turn(searchable(state), state.colours, state.colour, state.rules), state.colour
    tried = [action for action in actions if action["type"] != "groove"]
    board = state.board
    if sacrifices := [action for action in actions if action["type"] == "groove"]:
        ends = [
            after(board, turn.pawns, colour, ((PAWN[a["pawn"]], SPOT[a["to"]]),))
            for a in sacrifices
        ]
        order = np.argsort(lookahead.worth(lookahead.standing(ends, colour, 1), colour))
        tried += {sacrifices[n]["pawn"]: sacrifices[n] for n in order}.values()
    turns: dict[Pawns, Action] = {}
    for _, action, hops in turn.plays(tried, state.left or state.die, state.movers):
        if spare is None or not harms(board, turn.pawns, hops, COLOUR[spare]):
            turns.setdefault(after(board, turn.pawns, colour, hops), action)
    return turns


def _answered(lookahead: Lookahead, state: GrooveState, end: Pawns) -> Pawns:
    """The position once each pawn that the turn captured stands where its owner likes best."""
    for pawn, (before, spot) in enumerate(zip(state.pawns, end, strict=True)):
        if pawn // 4 != state.colour and before != spot < RESCUE:
            choices = [
                put(end, pawn, each)
                for each in way_back(state.board, put(end, pawn, RESCUE), pawn // 4)
            ]
            chances = lookahead.standing(choices, state.colour, 1)
            end = choices[lookahead.worth(chances, pawn // 4).argmax()]
    return end
