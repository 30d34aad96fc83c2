"""Reading a board file, which tells green's quarter. docs/boards.md has the format."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.core.options import BadRulesError, quoted
from engine.game import Json
from engine.games.groove.rules.spots import GRID, NAMES, SPOT, SPOTS, XY

Line = tuple[int, int]
_SMALLEST, _LONGEST_NAME, _LONGEST_LIST = 8, 40, 10_000
_DASH = re.compile(r" ?[-\u2010-\u2015] ?")


class BoardFile(NamedTuple):
    """What a file says. Whether it can be played is for `Board` to find."""

    name: str
    size: int
    start: tuple[int, ...]
    finish: tuple[int, ...]
    exit: int
    bombs: tuple[tuple[int, tuple[int, ...]], ...]
    centre: tuple[Line, ...]
    lines: tuple[Line, ...]

    def wire(self) -> Json:
        """The file, written plainly."""
        return {
            "name": self.name,
            "size": self.size,
            "start": _written(self.start),
            "finish": _written(self.finish),
            "exit": NAMES[self.exit],
            "bombs": {NAMES[bomb]: _written(zone) for bomb, zone in self.bombs},
            "centre": " ".join(_written(line, "-") for line in self.centre),
            "lines": " ".join(_written(line, "-") for line in self.lines),
        }


def parse(data: bytes) -> object:
    """The JSON in a file's bytes. Raises `BadRulesError`."""
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRulesError(f"The file is not JSON: {error.msg.lower()}, {where}.") from None
    except UnicodeDecodeError:
        raise BadRulesError("The file is not in UTF-8. Save it again in that encoding.") from None
    except (RecursionError, ValueError):
        raise BadRulesError("The file is not a board.") from None


def read(untrusted: object) -> BoardFile:
    """Raises `BadRulesError`, whose message names the field or the spot."""
    if not isinstance(untrusted, Mapping):
        raise BadRulesError("A board is an object with " + ", ".join(BoardFile._fields) + ".")
    for field in untrusted:
        if field not in BoardFile._fields:
            known = ", ".join(BoardFile._fields)
            raise BadRulesError(f"{quoted(field)} is not a field of a board. They are {known}.")
    for field in BoardFile._fields:
        if field not in untrusted:
            raise BadRulesError(f"The board has no `{field}`.")
    size = untrusted["size"]
    if type(size) is not int or not _SMALLEST <= size <= GRID:
        raise BadRulesError(f"`size` must be a whole number from {_SMALLEST} to {GRID}.")
    return BoardFile(
        _name(untrusted["name"]),
        size,
        _spots("start", untrusted["start"], size, 4),
        _spots("finish", untrusted["finish"], size, 4),
        _spots("exit", untrusted["exit"], size, 1)[0],
        _bombs(untrusted["bombs"], size),
        _lines("centre", untrusted["centre"], size),
        _lines("lines", untrusted["lines"], size),
    )


def _written(spots: Iterable[int], between: str = " ") -> str:
    return between.join(NAMES[spot] for spot in spots)


def _name(given: object) -> str:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise BadRulesError(f"`name` must be plain text of 1 to {_LONGEST_NAME} characters.")
    return name


def _words(field: str, given: object) -> list[str]:
    """People write capitals, commas, and spaces round a dash."""
    if not isinstance(given, str):
        raise BadRulesError(f"`{field}` must be text, with spaces between its spots or lines.")
    if len(given) > _LONGEST_LIST:
        raise BadRulesError(f"`{field}` is longer than {_LONGEST_LIST} characters.")
    return _DASH.sub("-", " ".join(given.lower().replace(",", " ").split())).split()


def _spot(field: str, word: str, size: int) -> int:
    spot = SPOT.get(word, SPOTS)
    if spot >= SPOTS or max(XY[spot]) >= size:
        last = NAMES[(size - 1) * (GRID + 1)]
        raise BadRulesError(f"`{field}` has {quoted(word)}, which is no spot from a1 to {last}.")
    return spot


def _spots(field: str, given: object, size: int, count: int | None = None) -> tuple[int, ...]:
    spots = tuple(_spot(field, word, size) for word in _words(field, given))
    if count not in (None, len(spots)):
        wanted = "one spot" if count == 1 else f"{count} spots"
        raise BadRulesError(f"`{field}` must have {wanted}, and has {len(spots)}.")
    return spots


def _bombs(given: Any, size: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= 2:
        raise BadRulesError("`bombs` must have one or two bombs, each with its zone.")
    return tuple(
        (_spots("bombs", bomb, size, 1)[0], tuple(dict.fromkeys(_spots("bombs", zone, size))))
        for bomb, zone in given.items()
    )


def _lines(field: str, given: object, size: int) -> tuple[Line, ...]:
    lines = []
    for word in _words(field, given):
        if word.count("-") != 1:
            raise BadRulesError(f"`{field}` has {quoted(word)}, which is no line such as d1-d2.")
        a, b = (_spot(field, end, size) for end in word.split("-"))
        if max(abs(p - q) for p, q in zip(XY[a], XY[b], strict=True)) != 1:
            raise BadRulesError(f"`{field}` has {word}, whose spots are not neighbours.")
        lines.append((a, b))
    return tuple(dict.fromkeys(lines))
