"""Reading a board file, which tells green's quarter. docs/boards.md has the format."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.core.options import BadBoardError, quoted
from engine.game import Json
from engine.games.groove.rules.spots import GRID, NAMES, SPOT, SPOTS, XY

Line = tuple[int, int]
_SMALLEST, _LONGEST_NAME, _LONGEST_LIST = 8, 40, 10_000
FAULTS = {
    "not_json": "The file is not JSON: {why}, line {line}, column {column}.",
    "encoding": "The file is not in UTF-8. Save it again in that encoding.",
    "no_board": "The file is not a board.",
    "no_object": "A board is an object with {fields}.",
    "unknown_field": "{word} is not a field of a board. They are {fields}.",
    "missing_field": "The board has no `{field}`.",
    "size": "`size` must be a whole number from {least} to {most}.",
    "name": "`name` must be plain text of 1 to {most} characters.",
    "no_text": "`{field}` must be text, with spaces between its spots or lines.",
    "long_field": "`{field}` is longer than {most} characters.",
    "no_spot": "`{field}` has {word}, which is no spot from a1 to {last}.",
    "one_spot": "`{field}` must have one spot, and has {found}.",
    "four_spots": "`{field}` must have 4 spots, and has {found}.",
    "bombs": "`bombs` must have one or two bombs, each with its zone.",
    "no_line": "`{field}` has {word}, which is no line such as d1-d2.",
    "apart": "`{field}` has {word}, whose spots are not neighbours.",
    "twice": "{spot} is twice on {colour}'s `{field}`.",
    "shared": "{spot} is on {other}'s `{other_field}` and on {colour}'s `{field}`.",
    "untouched": "No line touches {spot}, in `start`.",
    "unreached": "No lines lead from {start} to {spot}, in `{field}`.",
    "outside_zone": "The bomb {bomb} is not in its own zone, in `bombs`.",
    "on_exit": "The bomb {bomb} is on an `exit`.",
    "covers": "The zone of the bomb {bomb} covers {spot}, on {colour}'s `{field}`.",
}
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""Controls, which would reach the text round a name, and what no file can hold."""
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


def fault(code: str, **values: object) -> BadBoardError:
    """One of `FAULTS`."""
    return BadBoardError(FAULTS[code].format(**values), {"code": code, **values})


def parse(data: bytes) -> object:
    """The JSON in a file's bytes. Raises `BadBoardError`."""
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        why = error.msg.lower()
        raise fault("not_json", why=why, line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError:
        raise fault("encoding") from None
    except (RecursionError, ValueError):
        raise fault("no_board") from None


def read(untrusted: object) -> BoardFile:
    """Raises `BadBoardError`, whose message names the field or the spot."""
    known = ", ".join(BoardFile._fields)
    if not isinstance(untrusted, Mapping):
        raise fault("no_object", fields=known)
    for field in untrusted:
        if field not in BoardFile._fields:
            raise fault("unknown_field", word=quoted(field), fields=known)
    for field in BoardFile._fields:
        if field not in untrusted:
            raise fault("missing_field", field=field)
    size = untrusted["size"]
    if type(size) is not int or not _SMALLEST <= size <= GRID:
        raise fault("size", least=_SMALLEST, most=GRID)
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
    if not 0 < len(name) <= _LONGEST_NAME or _UNFIT.search(name):
        raise fault("name", most=_LONGEST_NAME)
    return name


def _words(field: str, given: object) -> list[str]:
    """People write capitals, commas, and spaces round a dash."""
    if not isinstance(given, str):
        raise fault("no_text", field=field)
    if len(given) > _LONGEST_LIST:
        raise fault("long_field", field=field, most=_LONGEST_LIST)
    return _DASH.sub("-", " ".join(given.lower().replace(",", " ").split())).split()


def _spot(field: str, word: str, size: int) -> int:
    spot = SPOT.get(word, SPOTS)
    if spot >= SPOTS or max(XY[spot]) >= size:
        last = NAMES[(size - 1) * (GRID + 1)]
        raise fault("no_spot", field=field, word=quoted(word), last=last)
    return spot


def _spots(field: str, given: object, size: int, count: int | None = None) -> tuple[int, ...]:
    spots = tuple(_spot(field, word, size) for word in _words(field, given))
    if count not in (None, len(spots)):
        raise fault("one_spot" if count == 1 else "four_spots", field=field, found=len(spots))
    return spots


def _bombs(given: Any, size: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= 2:
        raise fault("bombs")
    return tuple(
        (_spots("bombs", bomb, size, 1)[0], tuple(dict.fromkeys(_spots("bombs", zone, size))))
        for bomb, zone in given.items()
    )


def _lines(field: str, given: object, size: int) -> tuple[Line, ...]:
    lines = []
    for word in _words(field, given):
        if word.count("-") != 1:
            raise fault("no_line", field=field, word=quoted(word))
        a, b = (_spot(field, end, size) for end in word.split("-"))
        if max(abs(p - q) for p, q in zip(XY[a], XY[b], strict=True)) != 1:
            raise fault("apart", field=field, word=word)
        lines.append((a, b))
    return tuple(dict.fromkeys(lines))
