"""Each game's puzzles, and which is the day's."""

import json
from datetime import date
from functools import cache
from importlib.resources import files

from app.refusal import RefusalError, require
from engine.game import Json
from engine.registry import GAMES


@cache
def _read(game: str) -> dict[str, Json]:
    lines = (files("app.puzzles") / f"{game}.jsonl").read_text("utf-8").splitlines()
    return {puzzle["id"]: puzzle for puzzle in map(json.loads, lines)}


def puzzles_of(game: str) -> dict[str, Json]:
    """By id, in the order of their ids, which is as good as shuffled."""
    require(game in GAMES, "not_found", "There is no such game.")
    return _read(game)


def puzzle_named(game: str, name: str) -> Json:
    if name not in puzzles_of(game):
        raise RefusalError("not_found", "This game has no such puzzle.")
    return puzzles_of(game)[name]


def of_the_day(game: str, day: date) -> str:
    """The same on every server. None comes again before all the others have had their day."""
    names = list(puzzles_of(game))
    return names[day.toordinal() % len(names)]
