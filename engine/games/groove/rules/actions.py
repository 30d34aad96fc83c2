"""Every action that Groove can have, made once and shared."""

from engine.game import Action
from engine.games.groove.rules.spots import NAMES, PAWNS, RESCUE

ROLL: Action = {"type": "roll"}
PASS: Action = {"type": "pass"}
UNDO: Action = {"type": "undo"}


def _table(kind: str, **more: int) -> list[list[Action]]:
    spots = NAMES[: RESCUE + 1]
    return [[{"type": kind, "pawn": pawn, "to": to, **more} for to in spots] for pawn in PAWNS]


MOVE = _table("move")
"""`MOVE[pawn][spot]`, and likewise for the others."""
BOMB = _table("bomb")
GROOVE = _table("groove")
RETREAT = _table("retreat")
PLACE = _table("place")
LEG = {steps: _table("leg", steps=steps) for steps in range(1, 6)}

PLAIN = {"roll": ROLL, "pass": PASS, "undo": UNDO}
WITH_A_PAWN = {"move": MOVE, "bomb": BOMB, "groove": GROOVE, "retreat": RETREAT, "place": PLACE}
