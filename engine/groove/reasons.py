"""What one action of Groove does, in a player's terms."""

from engine.game import Action, Json
from engine.groove.board import BIT, COLOURS, FINISH_LINE, PAWN, PAWNS, RESCUE, SPOT
from engine.groove.distances import to_go
from engine.groove.guide import danger
from engine.groove.legal import landed
from engine.groove.rules import hit
from engine.groove.state import GrooveState, has_finished, obstacles, put

_TEMPTATION = {"capture": 5.0, "blast": 4.0, "finish": 4.0, "groove": -2.0}


def ground(state: GrooveState, action: Action) -> float:
    """The steps gained toward a free finish spot. A bomb counts the bomber's own loss."""
    if "pawn" not in action or action["type"] == "place":
        return 0
    colour, end = state.colour, RESCUE if action["type"] == "bomb" else SPOT[action["to"]]
    occupied, barred = obstacles(state.pawns, colour)
    steps = to_go(colour, occupied & barred & FINISH_LINE[colour]).steps
    return steps[state.pawns[PAWN[action["pawn"]]]] - steps[end]


def impulse(state: GrooveState, action: Action) -> float:
    """A beginner runs, captures and sets off bombs with glee, and sees no danger."""
    kind, gained = action["type"], ground(state, action)
    hits = sum(-1 if pawn // 4 == state.colour else 1 for pawn in hit(state, action))
    gained += hits * _TEMPTATION["blast" if kind == "bomb" else "capture"]
    return gained + _TEMPTATION["finish"] * _finishes(state, action) + _TEMPTATION.get(kind, 0)


def reason(state: GrooveState, action: Action) -> Json:
    """The most striking thing that an action achieves."""
    kind = action["type"]
    if kind in ("groove", "place"):
        return {"code": "groove" if kind == "groove" else "places"}
    victims = [pawn for pawn in hit(state, action) if pawn // 4 != state.colour]
    if kind not in ("move", "leg"):
        return {"code": "blasts", "count": len(victims)} if victims else {"code": "waits"}
    pawn, end = PAWN[action["pawn"]], SPOT[action["to"]]
    if has_finished(put(state.pawns, pawn, end), state.colour):
        return {"code": "wins"}
    if victims:
        return {"code": "captures", "seat": COLOURS[victims[0] // 4]}
    if _finishes(state, action):
        return {"code": "finishes"}
    before = danger(state, state.colour).get(PAWNS[pawn])
    then = state._replace(pawns=landed(state.pawns, pawn, end))
    if before and PAWNS[pawn] not in danger(then, state.colour):
        return {"code": "safe_from", "seat": before["by"][0]}
    if state.pawns[pawn] == RESCUE:
        return {"code": "returns"}
    return {"code": "advances" if ground(state, action) > 0 else "waits"}


def _finishes(state: GrooveState, action: Action) -> bool:
    if action["type"] not in ("move", "leg"):
        return False
    line = FINISH_LINE[state.colour]
    return bool(
        BIT[SPOT[action["to"]]] & line and not BIT[state.pawns[PAWN[action["pawn"]]]] & line
    )
