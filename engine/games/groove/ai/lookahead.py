"""The network's chances in many positions of Groove at once, as they stand or some rolls later."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from engine.games.groove.ai import inputs
from engine.games.groove.ai.round_limit import FAR_OFF, near_the_limit
from engine.games.groove.ai.turns import Hops, after
from engine.games.groove.rules import walks
from engine.games.groove.rules.board import BIT, BOMBS, FINISH_LINE, PAWNS_OF, RESCUE, ZONE, mask
from engine.games.groove.rules.distances import FROZEN
from engine.games.groove.rules.legal import landed, moves, way_back
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.state import GrooveState, Pawns, afield, following, obstacles, put
from engine.networks import Floats, shipped

LOYALTY = 0.06
"""The gain in its chance for which a player is expected to harm its ally."""
_GROOVES = 2
"""How many are foreseen for each face of the die."""


class Lookahead:
    """Positions are those of `engine.games.groove.ai.turns`, and chances are in playing order."""

    def __init__(self, state: GrooveState, allies: int | None = None) -> None:
        """`allies` is a colour that is allied with the next."""
        self._colours, self._rules, self._turns = state.colours, state.rules, state.turns_left
        self._network = shipped(f"groove{len(state.colours)}")
        self._pairs = inputs.pairs_of(state.rules, allies)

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

    def _replied(
        self, positions: Sequence[Pawns], played: int, turns: int
    ) -> tuple[Floats, inputs.Boards]:
        """For each position and face of the die: the chances after the best reply, and its end."""
        mover = following(self._colours, played)
        replies = _Replies(positions, mover, self._rules)
        rolls, ends = replies.simple()
        chances = self._racing(ends, mover)
        if grooves := list(replies.grooves(self.worth(chances, mover).tolist())):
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

    def _racing(self, ends: inputs.Boards, played: int) -> Floats:
        """The chances with no round limit."""
        seat = self._colours.index(played)
        order = self._colours[seat:] + self._colours[:seat]
        boards = inputs.TURNED[-played][ends[:, [p for c in order for p in PAWNS_OF[c]]]]
        chances = self._network.chances(inputs.active(boards, self._rules, played, self._pairs))
        home = np.count_nonzero(inputs.HOLDS[0, boards[:, :4]], axis=1)
        chances[home >= self._rules.goal] = np.arange(len(order)) == 0
        return np.roll(chances, seat, axis=1)

    def _limited(self, chances: Floats, ends: inputs.Boards, turns: int) -> Floats:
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


def _over_the_die(chances: Floats) -> Floats:
    means: Floats = chances.reshape(len(chances) // 6, 6, -1).mean(axis=1)
    return means


class _Replies:
    """One colour's turns from several positions. The *rolls* are numbered six to a position."""

    def __init__(self, positions: Sequence[Pawns], colour: int, rules: GrooveRules) -> None:
        self._positions, self._colour, self._rules = positions, colour, rules
        self._forced: set[int] = set()
        self._runs: dict[tuple[int, int, int], tuple[int, list[int]]] = {}
        """By position, pawn and steps: the number of its first move, and the ends. With no steps,
        the pawn is sent back."""

    def simple(self) -> tuple[inputs.Boards, inputs.Boards]:
        """The roll and the result of each turn but a GROOVE. A lone sacrifice has the roll -1."""
        colour, rolls, pawns, spots = self._colour, list[int](), list[int](), list[int]()
        origins: list[int] = []
        others: list[tuple[int, Pawns]] = []
        for number in range(len(self._positions)):
            for steps, pawn, ends in self._moves(number, others):
                self._runs[number, pawn, steps] = len(spots), ends
                spots += ends
                rolls += [6 * number + steps - 1 if steps else -1] * len(ends)
                pawns += [pawn] * len(ends)
            origins += [number] * (len(spots) - len(origins))
        ends_of = np.array([after(each, colour, ()) for each in self._positions])[origins]
        landing = np.array(spots, np.intp)
        captures = np.flatnonzero((ends_of == landing[:, None]).any(axis=1) & (landing != RESCUE))
        ends_of[np.arange(len(spots)), pawns] = landing
        for n in captures.tolist():
            ends_of[n] = after(self._positions[origins[n]], colour, ((pawns[n], spots[n]),))
        if others:
            ends_of = np.concatenate([ends_of, [end for _, end in others]])
        return np.array(rolls + [roll for roll, _ in others]), ends_of

    def _moves(
        self, number: int, others: list[tuple[int, Pawns]]
    ) -> Iterator[tuple[int, int, list[int]]]:
        """The steps, pawn and ends of the moves from a position. Other turns go to `others`."""
        position, colour = self._positions[number], self._colour
        around, out = obstacles(position, colour), afield(position, colour)
        free = [pawn for pawn in PAWNS_OF[colour] if position[pawn] != FROZEN]
        prey = around[0] & ~mask(position[pawn] for pawn in free)
        blasts = [
            (steps, after(position, colour, ((pawn, bomb),)))
            for bomb in BOMBS
            for pawn in (free if ZONE[bomb] & prey else ())
            if (steps := walks.distance(colour, position[pawn], bomb, around[0], 6))
        ]
        for die in walks.FACES:
            roll = 6 * number + die - 1
            walking, forced = moves(position, free, die, around, self._rules)
            if forced:
                self._forced.add(roll)
            else:
                others += [(roll, end) for steps, end in blasts if steps <= die]
            if all(
                not ends or BIT[position[p]] & FINISH_LINE[colour] for p, ends in walking.items()
            ):
                retreats: list[Hops] = [((pawn, way_back(position, colour)[0]),) for pawn in out]
                others += [(roll, after(position, colour, hops)) for hops in retreats or [()]]
            yield from ((die, pawn, ends) for pawn, ends in walking.items() if ends)
        if len(out) >= 3:
            yield from ((0, pawn, way_back(position, colour)) for pawn in out)

    def grooves(self, worths: list[float]) -> Iterator[tuple[int, Pawns]]:
        """The GROOVEs whose three parts add up to the most, from the worth of each of `simple`."""
        for number, position in enumerate(self._positions):
            out = afield(position, self._colour)
            if len(out) < 3:
                continue
            best = {
                (pawn, steps): max(zip(worths[run[0] : run[0] + len(run[1])], run[1], strict=True))
                for pawn in out
                for steps in range(6)
                if (run := self._runs.get((number, pawn, steps)))
            }
            for die in walks.FACES:
                if (roll := 6 * number + die - 1) in self._forced:
                    continue
                sums = [
                    (
                        best[back, 0][0] + best[a, steps][0] + best[b, die - steps][0],
                        back,
                        a,
                        b,
                        steps,
                    )
                    for a, b in combinations(out, 2)
                    for steps in range(1, die)
                    if (a, steps) in best and (b, die - steps) in best
                    for back in out
                    if back not in (a, b)
                ]
                for _, back, a, b, steps in sorted(sums)[-_GROOVES:]:
                    parts = ((back, 0), (a, steps), (b, die - steps))
                    hops = tuple((part[0], best[part][1]) for part in parts)
                    if _is_groove(position, hops, (steps, die - steps)):
                        yield roll, after(position, self._colour, hops)


def _is_groove(pawns: Pawns, hops: Hops, lengths: tuple[int, int]) -> bool:
    """Whether both legs are still open after the parts before them."""
    pawns = put(pawns, *hops[0])
    for (pawn, end), steps in zip(hops[1:], lengths, strict=True):
        if end not in walks.ends(pawn // 4, pawns[pawn], steps, *obstacles(pawns, pawn // 4)):
            return False
        pawns = landed(pawns, pawn, end)
    return True
