"""What one action of Groove does, in a player's terms."""

from engine.game import Action, Json
from engine.games.groove.rules.danger import danger, is_safe
from engine.games.groove.rules.distances import steps_to_go
from engine.games.groove.rules.legal import landed, legal
from engine.games.groove.rules.play import hit
from engine.games.groove.rules.reach import Reach
from engine.games.groove.rules.spots import (
    BIT,
    COLOURS,
    PAWN,
    PAWNS,
    RESCUE,
    SPOT,
)
from engine.games.groove.rules.state import GrooveState, obstacles
from engine.games.groove.rules.walks import FACES
from engine.games.groove.rules.wins import at_once, winning

_TEMPTATION = {"capture": 5.0, "blast": 4.0, "finish": 4.0, "groove": -2.0}
_SHORT_RACE = 0.3
"""Where not every pawn is needed, how much a beginner prefers those that are further on."""


def ground(state: GrooveState, action: Action) -> float:
    """The steps gained toward a free finish spot. A bomb counts the bomber's own loss."""
    if "pawn" not in action or action["type"] == "place":
        return 0
    colour, end = state.colour, RESCUE if action["type"] == "bomb" else SPOT[action["to"]]
    occupied, barred = obstacles(state.board, state.pawns, colour)
    steps = steps_to_go(state.board, colour, occupied & barred & state.side.finish_line)
    return steps[state.pawns[PAWN[action["pawn"]]]] - steps[end]


def impulse(state: GrooveState, action: Action) -> float:
    """A beginner runs, captures and sets off bombs with glee, and sees no danger."""
    kind, gained = action["type"], ground(state, action)
    hits = sum(-1 if pawn // 4 == state.colour else 1 for pawn in hit(state, action))
    gained += hits * _TEMPTATION["blast" if kind == "bomb" else "capture"]
    if state.rules.goal < 4 and "pawn" in action:
        gained -= _SHORT_RACE * state.side.steps_left[state.pawns[PAWN[action["pawn"]]]]
    return gained + _TEMPTATION["finish"] * _finishes(state, action) + _TEMPTATION.get(kind, 0)


def reason(state: GrooveState, action: Action) -> Json:
    """The most striking fact about an action. Each is checked against the position."""
    kind = action["type"]
    if winning(state, [action]):
        return {"code": "wins" if at_once(state, action) else "starts_win"}
    if kind in ("groove", "place"):
        return {"code": "groove" if kind == "groove" else "places"}
    if victims := [pawn for pawn in hit(state, action) if pawn // 4 != state.colour]:
        if kind == "bomb":
            return {"code": "blasts", "count": len(victims)}
        return {"code": "captures", "seat": COLOURS[victims[0] // 4]}
    if kind in ("move", "leg") and (fact := _about_a_walk(state, action)):
        return fact
    advancing = any(
        each["type"] == "groove" or max(_gains(state, each)) > 0 for each in legal(state)
    )
    return {"code": "judged" if advancing else "waits"}


def _about_a_walk(state: GrooveState, action: Action) -> Json | None:
    pawn, colour = PAWN[action["pawn"]], state.colour
    then = state._replace(pawns=landed(state.pawns, pawn, SPOT[action["to"]]))
    if _finishes(state, action):
        return {"code": "finishes"}
    before = danger(state, colour).get(PAWNS[pawn])
    last = action.get("steps", state.left) == state.left  # Another leg could open a way to it.
    if before and last and is_safe(then, pawn):
        return {"code": "safe_from", "seat": before["by"][0]}
    if state.pawns[pawn] == RESCUE:
        return {"code": "returns"}
    if min(_gains(state, action)) > 0:
        return {"code": "advances"}
    if (faces := _finishing_faces(then, pawn)) > _finishing_faces(state, pawn):
        return {"code": "aims", "count": faces}
    for other in state.colours:
        if other != colour and _prey(then, other) - _prey(state, other):
            return {"code": "threatens", "seat": COLOURS[other]}
    return None


def _gains(state: GrooveState, action: Action) -> tuple[float, float]:
    """The steps that an action gains toward the finish line, and toward a free spot of it."""
    if action["type"] not in ("move", "leg", "retreat"):
        return 0, 0
    steps = state.side.steps_left
    return steps[state.pawns[PAWN[action["pawn"]]]] - steps[SPOT[action["to"]]], ground(
        state, action
    )


def _finishing_faces(state: GrooveState, pawn: int) -> int:
    """On how many faces of the die a pawn could reach the finish line. One that is there has 6."""
    colour, origin = state.colour, state.pawns[pawn]
    if BIT[origin] & state.side.finish_line:
        return len(FACES)
    return Reach(state, state.pawns, colour).arriving(pawn).bit_count()


def _prey(state: GrooveState, colour: int) -> set[str]:
    """The pawns of `colour` that the player could capture, as the board stands."""
    return {pawn for pawn, threat in danger(state, colour).items() if state.turn in threat["by"]}


def _finishes(state: GrooveState, action: Action) -> bool:
    if action["type"] not in ("move", "leg"):
        return False
    line = state.side.finish_line
    return bool(
        BIT[SPOT[action["to"]]] & line and not BIT[state.pawns[PAWN[action["pawn"]]]] & line
    )
