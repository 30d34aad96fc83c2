"""Groove's house rules, each declared once, and its presets."""

from typing import Annotated, NamedTuple

from engine.core.options import Among
from engine.game import Preset


class GrooveRules(NamedTuple):
    """Every state carries them. docs/engine.md tells what each means."""

    goal: Annotated[int, Among((4, 3, 2))] = 4
    rounds: Annotated[int, Among(range(10, 201))] = 200
    at_limit: Annotated[str, Among(("draw", "lead"))] = "draw"
    rescue: Annotated[str, Among(("free", "first"))] = "free"
    victory: Annotated[str, Among(("alone", "allies", "teams"), players=4)] = "alone"


_STANDARD = {"rounds": 100, "at_limit": "lead"}
PRESETS = {
    "standard": Preset(_STANDARD, {2: 46, 4: 89}),
    "quick": Preset({"goal": 2, **_STANDARD}, {2: 18, 4: 30}),
    "allies": Preset({**_STANDARD, "victory": "allies"}, {4: 126}),
    "teams": Preset({**_STANDARD, "victory": "teams"}, {4: 117}),
}
