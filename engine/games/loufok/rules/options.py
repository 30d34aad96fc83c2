"""Loufok's house rules."""

from typing import NamedTuple

from engine.core.options import HouseRule, Preset
from engine.games.loufok.rules.board import STALL

OPTIONS = {
    "forfeit": HouseRule(False, (False, True)),
    "siege": HouseRule(True, (True, False)),
    "stall": HouseRule(STALL, range(6, STALL + 1)),
    "opening": HouseRule("free", ("free", "one_die")),
}

_STANDARD = {"stall": 10}
PRESETS = {
    "standard": Preset(_STANDARD, {2: 18}),
    "rulebook": Preset({"forfeit": True, "siege": False, **_STANDARD}, {2: 19}),
    "fair_start": Preset({**_STANDARD, "opening": "one_die"}, {2: 18}),
}


class LoufokRules(NamedTuple):
    """A value for each of `OPTIONS`."""

    forfeit: bool = False
    siege: bool = True
    stall: int = STALL
    opening: str = "free"


CLASSIC = LoufokRules()
