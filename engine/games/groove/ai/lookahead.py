"""The network's chances in many positions of Groove at once, as they stand or some rolls later."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.games.groove.ai import inputs
from engine.games.groove.ai.inputs import Rows
from engine.games.groove.ai.network import network_for
from engine.games.groove.ai.pairs import pairs_of
from engine.games.groove.ai.replies import Likings, Replies
from engine.games.groove.ai.round_limit import FAR_OFF, near_the_limit
from engine.games.groove.ai.tables import tables
from engine.games.groove.ai.turns import searchable
from engine.games.groove.rules.spots import PAWNS_OF
from engine.games.groove.rules.state import GrooveState, Pawns, following
from engine.networks import Floats

LOYALTY = 0.06
"""The gain in its chance for which a player is expected to harm its ally."""


class Lookahead:
    """Positions are those of `engine.games.groove.ai.turns`, and chances are in playing order."""

    def __init__(self, state: GrooveState, allies: int | None = None) -> None:
        """`allies` is a colour that is allied with the next."""
        self._colours, self._rules, self._turns = state.colours, state.rules, state.turns_left
        self._pawns, self._liked = searchable(state), dict[int, Likings]()
        self._replies: dict[tuple[int, int], dict[Pawns, tuple[Floats, Rows]]] = {}
        self._network = network_for(state.board, len(state.colours))
        self._tables = tables(state.board)
        self._pairs = pairs_of(state.rules, allies)

    def worth(self, chances: Floats, colour: int) -> Floats:
        """What a colour plays for: its chance, with that of a partner who would share the win."""
        own, pairs = chances[:, self._colours.index(colour)], self._pairs
        return own + chances[:, pairs.partner(colour)] if pairs and pairs.shared else own

    def standing(self, positions: Sequence[Pawns], played: int, turns: int) -> Floats:
        """The chances once `played` has ended the last of so many `turns` from the state."""
        ends = np.array(positions)
        return self._limited(self._racing(ends, played), ends, turns)

    def rolled(self, positions: Sequence[Pawns], played: int, turns: int) -> Floats:
        """The same, as the mean over the next roll of the chances after the best reply."""
        return _over_the_die(self._replied(positions, played, turns)[0])

    def rolled_twice(self, positions: Sequence[Pawns], played: int, turns: int) -> Floats:
        """The same again, with each of those replies followed through the roll after it."""
        chances, ends = self._replied(positions, played, turns)
        going_on = np.flatnonzero(chances.max(axis=1) < 1)
        if len(going_on) and self._turns - turns > 1:
            further = [tuple(end) for end in ends[going_on].tolist()]
            chances[going_on] = self.rolled(further, following(self._colours, played), turns + 1)
        return _over_the_die(chances)

    def _replied(self, positions: Sequence[Pawns], played: int, turns: int) -> tuple[Floats, Rows]:
        """For each position and face of the die: the chances after the best reply, and its end."""
        known = self._replies.setdefault((played, turns), {})
        if new := [each for each in dict.fromkeys(positions) if each not in known]:
            chances, ends = self._searched(new, played, turns)
            for n, position in enumerate(new):
                known[position] = chances[6 * n : 6 * n + 6], ends[6 * n : 6 * n + 6]
        found = [known[position] for position in positions]
        return np.concatenate([c for c, _ in found]), np.concatenate([ends for _, ends in found])

    def _searched(self, positions: Sequence[Pawns], played: int, turns: int) -> tuple[Floats, Rows]:
        mover = following(self._colours, played)
        replies = Replies(positions, mover, self._rules, self._likings(mover))
        rolls, which, ends = replies.simple()
        chances, ends = self._racing(ends, mover)[which], ends[which]
        if grooves := list(replies.grooves(self.worth(chances, mover))):
            more = np.array([end for _, end in grooves])
            rolls = np.concatenate([rolls, [roll for roll, _ in grooves]])
            chances = np.concatenate([chances, self._racing(more, mover)])
            ends = np.concatenate([ends, more])
        if last_round := self._turns - turns <= len(self._colours):
            chances = self._limited(chances, ends, turns + 1)
        worth = self.worth(chances, mover)
        if self._pairs and not self._pairs.shared:
            allied = list(PAWNS_OF[self._pairs.partner(mover)])
            harms = (ends[:, allied] != np.array(positions)[:, allied][rolls // 6]).any(axis=1)
            worth = worth - LOYALTY * harms
        order = np.lexsort((-worth, rolls))
        best = order[np.searchsorted(rolls[order], np.arange(6 * len(positions)))]
        chosen = (
            chances[best] if last_round else self._limited(chances[best], ends[best], turns + 1)
        )
        return chosen, ends[best]

    def _likings(self, colour: int) -> Likings:
        """How a colour would rank its moves in the state itself, which changes little in a turn."""
        if colour not in self._liked:
            replies = Replies([self._pawns], colour, self._rules, {})
            _, which, ends = replies.simple()
            worths = self.worth(self._racing(ends, colour), colour)
            self._liked[colour] = replies.likings(worths[which])
        return self._liked[colour]

    def _racing(self, ends: Rows, played: int) -> Floats:
        """The chances with no round limit."""
        seat = self._colours.index(played)
        order = self._colours[seat:] + self._colours[:seat]
        rows = self._tables.turned[-played][ends[:, [p for c in order for p in PAWNS_OF[c]]]]
        chances = self._network.chances(inputs.active(rows, self._rules, played, self._pairs))
        home = np.count_nonzero(self._tables.holds[0, rows[:, :4]], axis=1)
        chances[home >= self._rules.goal] = np.arange(len(order)) == 0
        return np.roll(chances, seat, axis=1)

    def _limited(self, chances: Floats, ends: Rows, turns: int) -> Floats:
        left = self._turns - turns
        if left >= FAR_OFF * len(self._colours):
            return chances
        return np.array(
            [
                each
                if 1 in each
                else near_the_limit(each, tuple(end), self._colours, self._rules, left)
                for each, end in zip(chances.tolist(), ends.tolist(), strict=True)
            ],
            np.float32,
        )


def lookahead_from(state: GrooveState, allies: int | None) -> Lookahead:
    """One for all the questions about a position, so that nothing is searched twice."""
    return _kept(state._replace(phase="roll", ply=0, die=0), allies)


_kept = lru_cache(maxsize=8)(Lookahead)


def _over_the_die(chances: Floats) -> Floats:
    means: Floats = chances.reshape(len(chances) // 6, 6, -1).mean(axis=1)
    return means
