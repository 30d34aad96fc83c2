"""What matters in a position of Groove, as numbers for `engine.core.linear_model`."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.linear_model import STAGES, Encoding, Weights
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.distances import FROZEN, ToGo, fuses, shots, to_go
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.spots import (
    BIT,
    RESCUE,
    mask,
)
from engine.games.groove.rules.state import Pawns, misplaced

FEATURES = (
    "steps",
    "turns_of_many",
    "turns_of_two",
    "turns_of_last",
    "racing",
    "last",
    "frozen",
    "rescued",
    "home",
    "central",
    "far",
    "clashing",
    "can_groove",
    "guards",
    "to_move",
    "capture_risk",
    "blast_risk",
    "capture_risk_to_move",
    "blast_risk_to_move",
)

PLAIN: Weights = {
    "steps": (-0.1, -0.1, -0.1),
    "racing": (-0.3, -0.3, -0.3),
    "frozen": (-0.05, -0.05, -0.05),
    "capture_risk": (-0.08, -0.08, -0.08),
    "capture_risk_to_move": (-0.02, -0.02, -0.02),
}

SPARE = 0.2
"""What the progress of a pawn that the goal doesn't need counts for."""
BLAST = 3
"""What a blast costs a pawn besides its progress, in steps."""


class Team(NamedTuple):
    """What one colour's pawns amount to, whatever the others do."""

    features: tuple[float, ...]
    to_go: ToGo
    steps: int
    guards: int
    """Its pawns at home, two at most, which can pounce on those who come to finish."""
    racing: int
    prey: list[tuple[int, int]]
    """The steps that each pawn afield would lose if captured, and its spot; greatest first."""
    zones: dict[int, int]
    """The steps that each bomb would cost it."""
    shots: int
    fuses: list[tuple[int, int, int]]
    """Each bomb that it can set off, with the faces that do and the steps that it would lose."""


@lru_cache(maxsize=4096)
def team(board: Board, colour: int, spots: Pawns, goal: int) -> Team:
    """Sum up the four pawns of `colour`. Only the `goal` nearest to the finish are in the race."""
    side = board.sides[colour]
    table = to_go(board, colour, mask(spots) & side.finish_line)
    racers = spots if goal == 4 else tuple(sorted(spots, key=table.turns.__getitem__)[:goal])
    own = mask(racers)
    racing = goal - (own & side.finish_line).bit_count()
    steps, turns, reach, prey = 0, 0.0, 0, []
    zones: dict[int, int] = {}
    for spot in spots:
        reach |= shots(board, colour, spot)
    for spot in racers:
        steps += table.steps[spot]
        turns += table.turns[spot]
        if BIT[spot] & ~side.safe:
            prey.append((table.progress[spot] + 1, spot))
        for bomb, zone in board.zones.items():
            if BIT[spot] & zone:
                zones[bomb] = zones.get(bomb, 0) + table.progress[spot] + BLAST
    blasts = [
        (bomb, faces, zones.get(bomb, 0) + (table.progress[spot] + BLAST) * outside)
        for spot in spots
        for bomb, faces in fuses(board, colour, spot)
        for outside in [not BIT[spot] & board.zones[bomb]]
    ]
    far, home, frozen = own & side.far, (own & side.home).bit_count(), racers.count(FROZEN)
    rescued = racers.count(RESCUE) + frozen
    spare = sum(table.steps[spot] for spot in spots) - steps - (4 - goal) * board.course
    features = (
        steps + SPARE * spare if goal < 4 else steps,
        turns * (racing > 2),
        turns * (racing == 2),
        turns * (racing == 1),
        racing,
        racing == 1,
        frozen,
        rescued,
        home,
        (own & board.centre).bit_count(),
        (far & ~side.finish_line).bit_count(),
        misplaced(side, own),
        len(prey) >= 3,
    )
    prey.sort(reverse=True)
    return Team(features, table, steps, min(2, home + rescued), racing, prey, zones, reach, blasts)


def teams(pawns: Pawns, colours: tuple[int, ...], rules: GrooveRules) -> list[Team]:
    """Each colour's, in playing order."""
    return [team(rules.board, c, pawns[4 * c : 4 * c + 4], rules.goal) for c in colours]


def encode(pawns: Pawns, colours: tuple[int, ...], mover: int, rules: GrooveRules) -> Encoding:
    """The features of each colour, with `mover` about to roll."""
    everyone, rows = teams(pawns, colours, rules), []
    for seat, own in enumerate(everyone):
        reach, blasts = 0, []
        for other in everyone:
            if other is not own:
                reach |= other.shots
                if own.zones:
                    for bomb, faces, cost in other.fuses:
                        if (gain := own.zones.get(bomb, 0) - cost) > 0:
                            blasts.append((gain, faces))
        captured = _worst([(loss, reach >> 6 * spot & 63) for loss, spot in own.prey])
        blasted = _worst(sorted(blasts, reverse=True)) if blasts else 0.0
        guards = own.guards * min(2, everyone[seat - len(everyone) // 2].racing)
        if colours[seat] == mover:
            rows.append((*own.features, guards, 1, 0, 0, captured, blasted))
        else:
            rows.append((*own.features, guards, 0, captured, blasted, 0, 0))
    whole = 4 * rules.board.course
    behind = min([whole] + [each.steps for each in everyone]) / whole
    return Encoding(int(STAGES * (1 - behind) ** 2), rows)


def _worst(threats: list[tuple[int, int]]) -> float:
    """The mean over the die of the greatest loss. Threats are (loss, faces), greatest first."""
    covered = total = 0
    for loss, faces in threats:
        total += loss * (faces & ~covered).bit_count()
        covered |= faces
    return total / 6
