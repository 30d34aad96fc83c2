"""The exact search for a turn that wins the game."""

from engine.game import Action
from engine.groove.legal import legal
from engine.groove.rules import play
from engine.groove.state import GrooveState, standing


def no_draw(k: int) -> int:
    """The `Draw` of an action other than a roll."""
    raise AssertionError("Only a roll draws.")


def winning(state: GrooveState, actions: list[Action]) -> Action | None:
    """One of these legal actions that wins, or begins a turn that can only win, if any does."""
    if state.phase not in ("move", "groove") or not _within_reach(state):
        return None
    return next((action for action in actions if _wins(state, action)), None)


def _within_reach(state: GrooveState) -> bool:
    racing, steps = standing(state.pawns, state.colour)
    return racing == 1 and steps <= (state.left or state.die)


def _wins(state: GrooveState, action: Action) -> bool:
    if action["type"] == "undo":
        return False
    after = play(state, action, no_draw).state
    if after.phase == "groove":
        return _within_reach(after) and any(_wins(after, leg) for leg in legal(after))
    if after.phase == "place":
        return all(_wins_anyway(after, spot, state.turn) for spot in legal(after))
    return after.winner == state.turn


def _wins_anyway(state: GrooveState, placing: Action, seat: str) -> bool:
    after = play(state, placing, no_draw).state
    if after.phase == "place":
        return all(_wins_anyway(after, spot, seat) for spot in legal(after))
    return after.winner == seat
