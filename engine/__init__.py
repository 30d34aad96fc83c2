"""Rules and bots for Tablée's games, with no I/O, clock or global randomness.

`__all__` is the supported API, which docs/api.md describes.
"""

from engine import alliances, bots, replay, verify
from engine.bots.arena import BUILT_IN, FoulError, Player, Table, interval, match
from engine.bots.situation import (
    LEVELS,
    Decision,
    Hint,
    Overture,
    Remark,
    Reply,
    Request,
    Situation,
    situation_of,
)
from engine.core.options import BadRulesError
from engine.game import DRAW, Action, BadPositionError, Draw, Game, IllegalActionError, State, Step
from engine.records.fair import FairDraws, commitment
from engine.records.reading import NotARecordError, read_record
from engine.records.results import places
from engine.registry import GAMES, describe, load_game
from engine.replay import begin, frames
from engine.teaching.analysis import analyse_steps, summarise

__all__ = [
    "BUILT_IN",
    "DRAW",
    "GAMES",
    "LEVELS",
    "Action",
    "BadPositionError",
    "BadRulesError",
    "Decision",
    "Draw",
    "FairDraws",
    "FoulError",
    "Game",
    "Hint",
    "IllegalActionError",
    "NotARecordError",
    "Overture",
    "Player",
    "Remark",
    "Reply",
    "Request",
    "Situation",
    "State",
    "Step",
    "Table",
    "alliances",
    "analyse_steps",
    "begin",
    "bots",
    "commitment",
    "describe",
    "frames",
    "interval",
    "load_game",
    "match",
    "places",
    "read_record",
    "replay",
    "situation_of",
    "summarise",
    "verify",
]
