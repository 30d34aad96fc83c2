"""Pointing at the board in a message."""

from typing import Any

from engine.core.untrusted import fields
from engine.game import Game, Json

MOST_MARKS = 4


class BadMarksError(ValueError):
    """These are no marks on this board. The message says why."""


def read_marks(game: Game[Any], untrusted: object) -> list[Json]:
    """1 to 4 spots `{to}` and arrows `{from, to}`, less unknown fields. Raises `BadMarksError`."""
    if not isinstance(untrusted, list | tuple) or not 1 <= len(untrusted) <= MOST_MARKS:
        raise BadMarksError(f"`marks` holds 1 to {MOST_MARKS} spots or arrows.")
    marks = [
        {end: given[end] for end in ("from", "to") if end in given}
        for given in map(fields, untrusted)
    ]
    spots = game.board()["spots"]
    for mark in marks:
        if "to" not in mark or not all(isinstance(s, str) and s in spots for s in mark.values()):
            raise BadMarksError("A mark is `{to}` or `{from, to}`, with spots of the board.")
        if mark.get("from") == mark["to"]:
            raise BadMarksError("An arrow joins two different spots.")
    return marks
