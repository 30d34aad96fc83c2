"""Groove's puzzles: a roll after which the network finds one turn far ahead of all the others.

It must lead by 0.06 of the chance to win (a GROOVE by 0.04), looking one roll ahead. It and up to
three runners-up are then rolled out 36 times for 12 turns, with the same dice, and its lead there,
less two standard errors, must be half of that. Its grade is 1, plus one each if `easy` misses it,
if `medium` does, and if it is a GROOVE.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import count
from math import hypot
from random import Random

from engine.core.coach import comparison
from engine.core.strategy import Effort
from engine.game import Action, Json, is_undo
from engine.games.groove.ai.lookahead import Lookahead
from engine.games.groove.ai.turns import after, searchable
from engine.games.groove.rules.legal import legal
from engine.games.groove.rules.options import STANDARD_BOARD
from engine.games.groove.rules.play import play
from engine.games.groove.rules.spots import PAWN, PAWNS, SPOT
from engine.games.groove.rules.state import GrooveState, afield
from engine.games.groove.rules.walks import FACES
from engine.games.groove.rules.wins import no_draw
from engine.registry import COACHES, load_game, strongest
from training.groove.rollouts import rollouts, settled
from training.puzzles.selfplay import line_of, positions

GAME = load_game("groove", {"board": STANDARD_BOARD})
COACH = COACHES["groove"]
SHARES = {"bomb": 0.3, "groove": 0.2, "capture": 0.17, "danger": 0.2, "finish": 0.13}
"""The themes, each with the largest share of the puzzles that it may have."""

_LEAD, _GROOVE_LEAD = 0.06, 0.04
"""In the chance of winning, looking one roll ahead. Rollouts must make sure of half of it."""
_OPENING = 14
_FOLLOWED, _RIVALS, _CLOSE = 6, 3, 0.03
GAMES_ROLLED, HORIZON = 36, 12
"""Each turn is followed in so many games, for so many turns."""


def _lines(state: GrooveState, line: list[Action]) -> Iterator[list[Action]]:
    """Every whole turn. Its last action is not played, which saves most of the time."""
    for action in (each for each in legal(state) if not is_undo(each)):
        if action["type"] == "groove" or action.get("steps", state.left) < state.left:
            yield from _lines(play(state, action, no_draw).state, [*line, action])
        else:
            yield [*line, action]


def _ranked(state: GrooveState) -> list[tuple[float, list[Action]]]:
    """The best few turns that are different answers, looking one roll ahead."""
    lookahead, colour, pawns = Lookahead(state), state.colour, searchable(state)
    ends = {}
    for line in _lines(state, []):
        hops = tuple((PAWN[each["pawn"]], SPOT[each["to"]]) for each in line if "pawn" in each)
        ends[after(state.board, pawns, colour, hops)] = line
    worths = lookahead.worth(lookahead.standing(list(ends), colour, 1), colour).tolist()
    best: dict[Hashable, list[Action]] = {}
    for _, line in sorted(zip(worths, ends.values(), strict=True), key=lambda each: -each[0]):
        best.setdefault(COACH.outcome(state, line), line)
        if len(best) == _FOLLOWED:
            break
    chosen = [searchable(settled(_after(state, line))) for line in best.values()]
    deeper = lookahead.worth(lookahead.rolled(chosen, colour, 1), colour).tolist()
    return sorted(zip(deeper, best.values(), strict=True), key=lambda each: -each[0])


def _lead(action: Action) -> float:
    return _GROOVE_LEAD if action["type"] == "groove" else _LEAD


def _promising(state: GrooveState, wanted: Collection[str]) -> bool:
    """A quick look, at the likeliest turns only."""
    seat = state.colours.index(state.colour)
    first, *others = strongest("groove").options(state, Effort.QUICK)
    kind = first.action["type"]
    themes = {kind} if kind in SHARES else SHARES.keys() - {"bomb", "groove"}
    if first.chances[seat] == 1 or themes.isdisjoint(wanted):
        return False
    rivals = [each.chances[seat] for each in others if each.action != first.action]
    return len(rivals) > 3 and first.chances[seat] - max(rivals) >= 0.8 * _lead(first.action)


def _puzzle(state: GrooveState) -> Json | None:
    (worth, answer), *others = _ranked(state)
    if worth - others[0][0] < _lead(answer[0]):
        return None
    tries = [line_of(GAME, state, level, 0) for level in ("easy", "medium")]
    wrong = [COACH.outcome(state, line) != COACH.outcome(state, answer) for line in tries]
    other = tries[wrong.index(True)] if any(wrong) else others[0][1]
    told, kind = comparison(COACH, state, other, answer), answer[0]["type"]
    if not told["facts"] or told["facts"][0]["code"] == "pawn_on":
        return None
    return {
        "grade": min(3, 1 + sum(wrong) + (kind == "groove")),
        "theme": kind if kind in ("bomb", "groove") else told["kind"],
        "rules": GAME.options,
        "position": GAME.position(state),
        "answer": answer,
        "other": other,
        "rivals": [line for each, line in others[:_RIVALS] if others[0][0] - each <= _CLOSE],
    }


def _after(state: GrooveState, line: list[Action]) -> GrooveState:
    for action in line:
        state = play(state, action, no_draw).state
    return state


def confirmed(puzzle: Json) -> Json | None:
    """With the answer's `lead` over its closest rival in rollouts, if that lead is sure."""
    state = GAME.start_from(puzzle["position"], no_draw).state
    ends = [_after(state, line) for line in (puzzle["answer"], *puzzle.pop("rivals"))]
    best, *rivals = rollouts(ends, state.colour, GAMES_ROLLED, turns=HORIZON)
    sure = min(best.chance - r.chance - 2 * hypot(best.error, r.error) for r in rivals)
    if sure < _lead(puzzle["answer"][0]) / 2:
        return None
    return puzzle | {"lead": round(best.chance - max(rival.chance for rival in rivals), 3)}


def _spread(state: GrooveState, lots: Random) -> list[Action]:
    """Early on, a pawn is picked by lot, as people do. Bots alone seldom have three afield."""
    pawn = lots.choice(PAWNS[4 * state.colour : 4 * state.colour + 4])
    moves = [a for a in legal(state) if a["type"] == "move" and a["pawn"] == pawn]
    return moves if state.turns < _OPENING else []


def mine(seed: int, wanted: Collection[str]) -> Iterator[Json]:
    """At most one puzzle in four turns. Each turn is tried with every face of the die."""
    for number in count():
        lots, rest = Random(f"{seed}:{number}"), 0
        for state in positions(GAME, ("easy", "medium")[number % 2], f"{seed}:{number}", _spread):
            sought = len(wanted) > 1 or len(afield(state.board, state.pawns, state.colour)) >= 3
            if state.phase == "move" and state.turns >= rest and sought:
                rolls = (state._replace(die=die) for die in lots.sample(FACES, len(FACES)))
                if found := [
                    p for p in map(_puzzle, (s for s in rolls if _promising(s, wanted))) if p
                ]:
                    rest = state.turns + 4
                    yield max(found, key=lambda puzzle: (len(puzzle["answer"]), puzzle["grade"]))
