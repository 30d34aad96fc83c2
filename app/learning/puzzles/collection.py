"""Each game's puzzles, and which is the day's."""

import json
from datetime import date
from functools import cache
from importlib.resources import files

from app.platform.refusal import RefusalError, require
from engine.game import Json
from engine.registry import GAMES

PRACTICE, DAILY = "{}.jsonl", "{}.daily.jsonl"
RETIRED = "retired.jsonl"
"""Those of an earlier standard board, or with no clear answer. Only their links lead to them."""


@cache
def _read(name: str) -> dict[str, Json]:
    lines = (files("app.learning.puzzles") / name).read_text("utf-8").splitlines()
    return {puzzle["id"]: puzzle for puzzle in map(json.loads, lines)}


@cache
def puzzles_of(game: str) -> dict[str, Json]:
    """All that a link can name, by id."""
    require(game in GAMES, "not_found", "There is no such game.")
    retired = {name: each for name, each in _read(RETIRED).items() if each["game"] == game}
    return _read(PRACTICE.format(game)) | _read(DAILY.format(game)) | retired


def puzzle_named(game: str, name: str) -> Json:
    if name not in puzzles_of(game):
        raise RefusalError("not_found", "This game has no such puzzle.")
    return puzzles_of(game)[name]


def of_the_day(game: str, day: date) -> str:
    """The same on every server. None comes again before all the other dailies have had a day."""
    names = list(_read(DAILY.format(game)))
    return names[day.toordinal() % len(names)]


def on_offer(game: str, day: date) -> list[Json]:
    """Those to practise on, none of which is ever the day's, and then the day's."""
    known = puzzles_of(game)
    return [*_read(PRACTICE.format(game)).values(), known[of_the_day(game, day)]]
