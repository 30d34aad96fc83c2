"""Loufok's house rules, each declared once, and its presets."""

from typing import Annotated, NamedTuple

from engine.core.options import Among
from engine.game import Preset
from engine.games.loufok.rules.board import STALL


class LoufokRules(NamedTuple):
    """Every state carries them. docs/engine.md tells what each means."""

    forfeit: Annotated[bool, Among((False, True))] = False
    siege: Annotated[bool, Among((True, False))] = True
    stall: Annotated[int, Among(range(6, STALL + 1))] = STALL
    opening: Annotated[str, Among(("free", "one_die"))] = "free"


PRESETS = {
    "standard": Preset({"stall": 10, "opening": "one_die"}, {2: (18, 18)}),
    "rulebook": Preset({"forfeit": True, "siege": False, "stall": 10}, {2: (19, 19)}),
}
