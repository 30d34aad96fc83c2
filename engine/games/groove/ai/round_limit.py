"""What the round limit does to the chances, as it comes near."""

from math import exp, sqrt

from engine.games.groove.ai.evaluation import teams
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.state import Pawns, leaders, standing

FAR_OFF = 50
"""The rounds left from which the limit changes nothing."""
_PAWN_HOME = 9
"""What a pawn on the finish line adds to a lead, in steps."""
_ROUNDS_A_STEP = 0.55
"""The leader's usual pace, setbacks included: 40 steps take about 23 rounds."""
_NEVER_SURE = 0.97


def near_the_limit(
    racing: list[float], pawns: Pawns, colours: tuple[int, ...], rules: GrooveRules, turns: int
) -> list[float]:
    """Each colour's chance with `turns` left to play, from its chance in a race with no limit."""
    rounds, by_lead = turns / len(colours), rules.at_limit == "lead"
    if rounds >= FAR_OFF:
        return racing
    if turns <= 0 and by_lead:
        best = leaders(rules.board, pawns, colours)
        return [float(c in best) if len(best) == 1 else 1 / len(colours) for c in colours]
    odds = [1.0] * len(colours)
    if by_lead:
        spread = 1.5 + 2.5 * sqrt(rounds)
        stands = (standing(rules.board, pawns, colour) for colour in colours)
        odds = [exp(-(_PAWN_HOME * out + steps) / spread) for out, steps in stands]
    race = 2 + _ROUNDS_A_STEP * min(t.steps for t in teams(pawns, colours, rules))
    cut_short = _NEVER_SURE / (1 + (max(rounds, 0) / race) ** 4)
    return [
        (1 - cut_short) * chance + cut_short * each / sum(odds)
        for chance, each in zip(racing, odds, strict=True)
    ]
