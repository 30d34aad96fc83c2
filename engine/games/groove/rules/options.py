"""Groove's house rules."""

from typing import NamedTuple

from engine.core.options import HouseRule, Preset

OPTIONS = {
    "goal": HouseRule(4, (4, 3, 2)),
    "rounds": HouseRule(200, range(10, 201)),
    "at_limit": HouseRule("draw", ("draw", "lead")),
    "rescue": HouseRule("free", ("free", "first")),
    "victory": HouseRule("alone", ("alone", "allies", "teams"), players=4),
}

_STANDARD = {"rounds": 100, "at_limit": "lead"}
PRESETS = {
    "standard": Preset(_STANDARD, {2: 46, 4: 89}),
    "quick": Preset({"goal": 2, **_STANDARD}, {2: 18, 4: 30}),
    "allies": Preset({**_STANDARD, "victory": "allies"}, {4: 126}),
    "teams": Preset({**_STANDARD, "victory": "teams"}, {4: 117}),
}


class GrooveRules(NamedTuple):
    """A value for each of `OPTIONS`."""

    goal: int = 4
    rounds: int = 200
    at_limit: str = "draw"
    rescue: str = "free"
    victory: str = "alone"


CLASSIC = GrooveRules()
