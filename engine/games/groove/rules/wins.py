"""The exact search for a turn that wins the game."""

from collections.abc import Iterable, Iterator

from engine.game import Action
from engine.games.groove.rules.legal import legal
from engine.games.groove.rules.play import play
from engine.games.groove.rules.spots import PAWNS_OF
from engine.games.groove.rules.state import GrooveState


def no_draw(k: int) -> int:
    """The `Draw` of an action other than a roll."""
    raise AssertionError("Only a roll draws.")


def winning(state: GrooveState, actions: Iterable[Action]) -> Action | None:
    """One of these legal actions that wins, or begins a turn that can only win, if any does."""
    if state.phase not in ("move", "groove") or not within_reach(state):
        return None
    return next((action for action in actions if _wins(state, action)), None)


def at_once(state: GrooveState, action: Action) -> bool:
    """Whether a legal move, bomb, leg or the like ends the game with its player's win."""
    return within_reach(state) and play(state, action, no_draw).state.winner == state.turn


def within_reach(state: GrooveState) -> bool:
    """False only if this turn can't win: at most two pawns arrive, by the pips that are left."""
    if state.turns_left == 1 and state.rules.at_limit == "lead":
        return True
    steps = sorted(state.side.steps_left[state.pawns[pawn]] for pawn in PAWNS_OF[state.colour])
    needed = [count for count in steps[: state.rules.goal] if count]
    return len(needed) <= 2 and sum(needed) <= (state.left or state.die)


def _wins(state: GrooveState, action: Action) -> bool:
    if action["type"] == "undo":
        return False
    after = play(state, action, no_draw).state
    if after.phase == "groove":
        return within_reach(after) and any(_wins(after, leg) for leg in legal(after))
    return all(end.winner == state.turn for end in placings(after))


def placings(state: GrooveState) -> Iterator[GrooveState]:
    """The state once no captured pawn waits, for each way in which their owners can place them."""
    if state.phase != "place":
        yield state
        return
    for action in legal(state):
        yield from placings(play(state, action, no_draw).state)
