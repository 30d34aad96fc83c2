"""Loufok's puzzles: a roll that takes the camp by just one position, as the exact search proves."""

from collections.abc import Collection, Iterator
from itertools import count
from random import Random

from engine.game import Action, Json, is_undo
from engine.games.loufok.rules.board import ATTACK, DECK, MOST_PIPS
from engine.games.loufok.rules.legal import legal, line
from engine.games.loufok.rules.play import moved, rolled
from engine.games.loufok.rules.state import Cards, LoufokState, victory
from engine.games.loufok.teaching.coach import can_take_the_camp
from engine.registry import COACHES, GAMES
from training.puzzles.selfplay import line_of, positions

GAME = GAMES["loufok"]
SHARES = {"camp": 0.6, "siege": 0.6, "sidestep": 0.6}
"""The themes, each with the largest share of the puzzles that it may have."""

_MOST_LEGS = 5
_FEWEST_CHOICES, _STRAIGHTEST = 6, 0.3
_TRIES, _VARIATIONS = 4, 8


def only_win(state: LoufokState) -> list[Action] | None:
    """The shortest line that takes the camp, if all that do leave each Loufok on the same square.

    It goes through every line, but follows a leg only if the exact search finds a win after it.
    """
    lines, seen, wins = [(state, list[Action]())], set(), dict[object, list[Action]]()
    while lines and len(wins) < 2:
        here, legs = lines.pop()
        for leg in (action for action in legal(here) if not is_undo(action)):
            after = moved(here, leg)
            if (key := (after.pieces, after.hand, after.left)) in seen:
                continue
            seen.add(key)
            if not after.left and victory(after, state.side):
                wins[after.pieces] = min(
                    wins.get(after.pieces, [*legs, leg]), [*legs, leg], key=len
                )
            elif after.left and can_take_the_camp(after, after.left):
                lines.append((after, [*legs, leg]))
    return next(iter(wins.values())) if len(wins) == 1 else None


def _beginner(state: LoufokState, seed: int) -> tuple[list[Action], bool]:
    """The line of the `easy` bot, and whether it wins."""
    legs = line_of(GAME, state, "easy", seed)
    return legs, COACHES["loufok"].outcome(state, legs) == state.turn


def _puzzle(state: LoufokState) -> Json | None:
    if len(legal(state)) < _FEWEST_CHOICES or _beginner(state, 0)[1]:
        return None
    answer = only_win(state)
    if answer is None or not 2 <= len(answer) <= _MOST_LEGS:
        return None
    tries = [_beginner(state, seed) for seed in range(_TRIES)]
    failed = [legs for legs, won in tries if not won]
    if len(state.blocked) + state.hand[ATTACK] > DECK[ATTACK]:
        return None
    end, aside = state, 0
    for leg in answer:
        aside, end = aside + (line(end, leg)[2] < 2), moved(end, leg)
    effort = len(answer) + aside + (len(failed) == _TRIES)
    return {
        "grade": 1 if effort <= 3 else 2 if effort <= 4 else 3,
        "theme": "sidestep" if aside else victory(end, state.side),
        "position": GAME.position(state),
        "answer": answer,
        "other": failed[0],
    }


def confirmed(puzzle: Json) -> Json:
    """The search that found it is the proof."""
    return puzzle


def _variations(state: LoufokState, hands: set[Cards], lots: Random) -> Iterator[LoufokState]:
    """The same board with each roll and each of these hands, if they can take the camp."""
    for hand in sorted(hands):
        dealt = state._replace(hands=state.holding(hand))
        for total in range(2, MOST_PIPS + 1):
            if can_take_the_camp(dealt, total):
                first = lots.randint(max(1, total - 6), min(6, total - 1))
                yield rolled(dealt, (first, total - first), total)


def mine(seed: int, wanted: Collection[str]) -> Iterator[Json]:
    """At most one puzzle a turn, with any roll, and any hand that was held so far in its game."""
    for number in count():
        lots, hands = Random(f"{seed}:{number}"), set[Cards]()
        for state in positions(GAME, "medium", f"{seed}:{number}"):
            if state.phase == "move" and not state.laid:
                hands.add(state.hand)
                tried = list(_variations(state, hands, lots))
                lots.shuffle(tried)
                if lots.random() < _STRAIGHTEST:  # The least totals waste no pip sideways.
                    tried.sort(key=lambda each: each.left)
                if puzzle := next(filter(None, map(_puzzle, tried[:_VARIATIONS])), None):
                    yield puzzle
