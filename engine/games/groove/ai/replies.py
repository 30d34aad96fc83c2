"""The turns that one colour could play from several positions, as rows of pawns."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np

from engine.games.groove.ai.inputs import Rows
from engine.games.groove.ai.tables import PLACES, unpacked
from engine.games.groove.ai.turns import Hops, after
from engine.games.groove.rules import walks
from engine.games.groove.rules.distances import FROZEN
from engine.games.groove.rules.legal import landed, way_back
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.spots import BIT, PAWNS_OF, RESCUE, mask, members
from engine.games.groove.rules.state import Pawns, afield, has_finished, obstacles, put
from engine.networks import Floats

_GROOVES = 2
"""How many are foreseen for each face of the die."""
_FAVOURITES = 2
"""Of one pawn's quiet moves on one face, how many are foreseen where `Likings` know them."""

Likings = dict[tuple[int, int], list[list[int]]]
"""By pawn and origin, and then by steps: the bit of each end, the best first."""


class Replies:
    """The *rolls* are numbered six to a position.

    A *run* is where one pawn can go from one position in some number of steps, as a mask. With no
    steps, the pawn is sent back.
    """

    def __init__(
        self, positions: Sequence[Pawns], colour: int, rules: GrooveRules, likings: Likings
    ) -> None:
        self._positions, self._colour, self._rules = positions, colour, rules
        self._board, self._side, self._likings = rules.board, rules.board.sides[colour], likings
        self._forced: set[int] = set()
        self._others: list[tuple[int, Pawns]] = []
        runs = [run for number in range(len(positions)) for run in self._runs(number)]
        self._run, self._spots = np.divmod(np.flatnonzero(unpacked(runs).view(bool)), PLACES)

    def simple(self) -> tuple[Rows, Rows, Rows]:
        """For each turn but a GROOVE, its roll and which of the results it has; and those results.

        A lone sacrifice has the roll -1.
        """
        board, colour, (movers, steps) = self._board, self._colour, np.divmod(self._run, 7)
        rolls = np.where(steps, movers // 4 * 6 + steps - 1, -1)
        hops, which = np.unique(movers * PLACES + self._spots, return_inverse=True)
        numbers, pawns, spots = np.unravel_index(hops, (len(self._positions), 4, PLACES))
        pawns = pawns + 4 * colour
        ends = np.array([after(board, each, colour, ()) for each in self._positions])[numbers]
        captures = np.flatnonzero((ends == spots[:, None]).any(axis=1) & (spots != RESCUE))
        ends[np.arange(len(spots)), pawns] = spots
        for n in captures.tolist():
            hop = int(pawns[n]), int(spots[n])
            ends[n] = after(board, self._positions[numbers[n]], colour, (hop,))
        if self._others:
            results: dict[Pawns, int] = {}
            more = [len(ends) + results.setdefault(end, len(results)) for _, end in self._others]
            rolls = np.concatenate([rolls, [roll for roll, _ in self._others]])
            which, ends = np.concatenate([which, more]), np.concatenate([ends, list(results)])
        return rolls, which, ends

    def likings(self, worths: Floats) -> Likings:
        """Those in the first position, from the worth of each turn of `simple`."""
        found: Likings = {}
        order = np.argsort(-worths[: np.searchsorted(self._run, 28)], kind="stable")
        for run, spot in zip(self._run[order].tolist(), self._spots[order].tolist(), strict=True):
            pawn = 4 * self._colour + run // 7
            if (key := (pawn, self._positions[0][pawn])) not in found:
                found[key] = [[] for _ in range(7)]
            found[key][run % 7].append(BIT[spot])
        return found

    def _runs(self, number: int) -> list[int]:
        """A position's seven runs for each pawn. Its bombs, retreats and passes are set aside."""
        board, side, colour = self._board, self._side, self._colour
        position, own = self._positions[number], PAWNS_OF[colour]
        (occupied, barred), out = (
            obstacles(board, position, colour),
            afield(board, position, colour),
        )
        fronts = [
            (0,) * 7
            if position[pawn] == FROZEN
            else walks.fronts(side, position[pawn], 6, occupied)
            for pawn in own
        ]
        runs = [[front ^ front & barred for front in each] for each in fronts]
        prey = occupied & ~mask(position[pawn] for pawn in own)
        bombs = mask(bomb for bomb, zone in board.zones.items() if zone & prey)
        blasts = [
            (
                walks.distance(side, position[pawn], bomb, occupied, 6),
                after(board, position, colour, ((pawn, bomb),)),
            )
            for pawn, each in zip(own, fronts, strict=True)
            for bomb in members(reduce(or_, each) & bombs)
        ]
        racing = [runs[p % 4] for p in own if not BIT[position[p]] & side.finish_line]
        first = self._rules.rescue == "first"
        waiting = [pawn % 4 for pawn in own if first and position[pawn] == RESCUE]
        for die in walks.FACES:
            roll = 6 * number + die - 1
            if waiting and runs[waiting[0]][die]:
                self._forced.add(roll)
                for n in {0, 1, 2, 3} - {*waiting}:
                    runs[n][die] = 0
                continue
            self._others += [(roll, end) for steps, end in blasts if steps <= die]
            if not any(each[die] for each in racing):
                back = way_back(board, position, colour)[0]
                retreats: list[Hops] = [((pawn, back),) for pawn in out] or [()]
                self._others += [(roll, after(board, position, colour, each)) for each in retreats]
        if not self._tense(position):
            for pawn in own:
                if liked := self._likings.get((pawn, position[pawn])):
                    _keep_favourites(runs[pawn % 4], liked, occupied | side.finish_line)
        for pawn in out if len(out) >= 3 else ():
            runs[pawn % 4][0] = sum(1 << spot for spot in way_back(board, position, colour))
        return [run for each in runs for run in each]

    def _tense(self, position: Pawns) -> bool:
        """Whether a rival needs only one more pawn, so that any move may be the one to stop it."""
        rivals = (colour for colour in range(4) if colour != self._colour)
        return any(has_finished(self._board, position, c, self._rules.goal - 1) for c in rivals)

    def grooves(self, worths: Floats) -> Iterator[tuple[int, Pawns]]:
        """The GROOVEs whose three parts add up to the most, from the worth of each of `simple`."""
        board, colour = self._board, self._colour
        for number in np.unique(self._run[self._run % 7 == 0] // 28).tolist():
            position = self._positions[number]
            start, stop = np.searchsorted(self._run, [28 * number, 28 * number + 28])
            order = start + np.argsort(worths[start:stop], kind="stable")
            best = {
                (4 * colour + run // 7 % 4, run % 7): (worth, spot)
                for run, worth, spot in zip(
                    *(each[order].tolist() for each in (self._run, worths, self._spots)),
                    strict=True,
                )
            }
            out = afield(board, position, colour)
            for die in walks.FACES:
                if (roll := 6 * number + die - 1) not in self._forced:
                    for hops in self._likeliest(position, out, die, best):
                        yield roll, after(board, position, colour, hops)

    def _likeliest(
        self,
        position: Pawns,
        out: list[int],
        die: int,
        best: dict[tuple[int, int], tuple[float, int]],
    ) -> Iterator[Hops]:
        splits = [
            ((back, 0), (a, steps), (b, die - steps))
            for a, b in combinations(out, 2)
            for steps in range(1, die)
            if (a, steps) in best and (b, die - steps) in best
            for back in out
            if back not in (a, b)
        ]
        splits.sort(key=lambda parts: best[parts[0]][0] + best[parts[1]][0] + best[parts[2]][0])
        for parts in splits[-_GROOVES:]:
            hops = tuple((part[0], best[part][1]) for part in parts)
            if self._is_groove(position, hops, (parts[1][1], parts[2][1])):
                yield hops

    def _is_groove(self, pawns: Pawns, hops: Hops, lengths: tuple[int, int]) -> bool:
        """Whether both legs are still open after the parts before them."""
        pawns = put(pawns, *hops[0])
        for (pawn, end), steps in zip(hops[1:], lengths, strict=True):
            around = obstacles(self._board, pawns, self._colour)
            if not BIT[end] & walks.landings(self._side, pawns[pawn], steps, *around):
                return False
            pawns = landed(pawns, pawn, end)
        return True


def _keep_favourites(runs: list[int], liked: list[list[int]], telling: int) -> None:
    """Take out of a pawn's runs the ends that it likes less, unless they are `telling`."""
    for steps in walks.FACES:
        run, kept = runs[steps], 0
        for end in liked[steps]:
            if run & end:
                kept += 1
                if kept > _FAVOURITES and not end & telling:
                    run ^= end
        runs[steps] = run
