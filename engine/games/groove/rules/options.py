"""Groove's house rules, each declared once, and its presets."""

from typing import Annotated, Any, NamedTuple

from engine.core.options import Among
from engine.game import Options, Preset
from engine.games.groove.rules.board import BUILT_IN, Board, board_of

TEAMS = {"teams": 0, "other_teams": 1}
"""For each `victory` of fixed teams, a colour whose partner plays just after it."""


class GrooveRules(NamedTuple):
    """Every state carries them. docs/engine.md tells what each means."""

    goal: Annotated[int, Among((4, 3, 2))] = 4
    rounds: Annotated[int, Among(range(10, 201))] = 200
    at_limit: Annotated[str, Among(("draw", "lead"))] = "draw"
    rescue: Annotated[str, Among(("free", "first"))] = "free"
    opening: Annotated[str, Among(("free", "home"))] = "free"
    board: Annotated[Board, Among(BUILT_IN, file=board_of)] = board_of("long")
    victory: Annotated[str, Among(("alone", "allies", *TEAMS), players=4)] = "alone"


def rules_of(options: Options) -> GrooveRules:
    """The rules with these options, which are trusted."""
    fields: dict[str, Any] = {**options, "board": board_of(options.get("board", "long"))}
    return GrooveRules(**fields)


STANDARD_BOARD = "duel"
"""For two sides. The larger zones that bring bombs into a game of four would make them drag."""
_FOR_FOUR = {"board": "near-wide"}
_STANDARD = {"rounds": 100, "at_limit": "lead", "opening": "home", "board": STANDARD_BOARD}
PRESETS = {
    "standard": Preset(_STANDARD, {2: (38, 60), 4: (64, 63)}, {4: _FOR_FOUR}),
    "quick": Preset({"goal": 2, **_STANDARD}, {2: (16, 16), 4: (28, 27)}, {4: _FOR_FOUR}),
    "allies": Preset(_STANDARD | {"victory": "allies"}, {4: (102, 166)}),
    **{each: Preset(_STANDARD | {"victory": each}, {4: (103, 140)}) for each in TEAMS},
    "rulebook": Preset({"rescue": "first", "board": "ring"}, {2: (53, 96), 4: (145, 241)}),
}
