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
"""For two. The larger zones that bring bombs into a game of four would make a duel drag."""
_FOR_FOUR = {"board": "near-wide"}
_STANDARD = {"rounds": 100, "at_limit": "lead", "opening": "home", "board": STANDARD_BOARD}
PRESETS = {
    "standard": Preset(_STANDARD, {2: (46, 56), 4: (70, 73)}, {4: _FOR_FOUR}),
    "quick": Preset({"goal": 2, **_STANDARD}, {2: (18, 20), 4: (30, 30)}, {4: _FOR_FOUR}),
    "allies": Preset(_STANDARD | _FOR_FOUR | {"victory": "allies"}, {4: (100, 100)}),
    **{each: Preset(_STANDARD | _FOR_FOUR | {"victory": each}, {4: (101, 101)}) for each in TEAMS},
    "rulebook": Preset({"rescue": "first", "board": "ring"}, {2: (100, 100), 4: (100, 100)}),
}
