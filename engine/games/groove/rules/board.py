"""A board: its file's quarter turned four times, with all that follows from it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files

from engine.core.options import BadBoardError
from engine.game import Json
from engine.games.groove.rules import board_file
from engine.games.groove.rules.board_file import BoardFile, Line, fault
from engine.games.groove.rules.spots import (
    BIT,
    COLOURS,
    HEADINGS,
    NAMES,
    RESCUE,
    SPOTS,
    TAKEN,
    XY,
    mask,
    members,
    turned,
)

BUILT_IN = ("duel", "near-wide", "long", "ring")
"""The files in `boards/`. Stored games name them, so none may ever change or go."""
_DARK = mask(spot for spot, (x, y) in enumerate(XY) if (x + y) % 2 == 0)


class Side:
    """The board as one colour knows it. Single spots are numbers, and areas are masks."""

    def __init__(self, file: BoardFile, colour: int, centre: Iterable[Line]) -> None:
        def own(spots: Iterable[int]) -> tuple[int, ...]:
            return tuple(turned(spot, colour, file.size) for spot in spots)

        self.start, self.finish, (self.exit,) = own(file.start), own(file.finish), own([file.exit])
        self.start_line, self.finish_line = mask(self.start), mask(self.finish)
        self.safe = self.start_line | self.finish_line
        self.lines = _ordered(map(own, file.lines)) - {*centre}
        """Those that it alone follows."""
        links: list[list[int]] = [[] for _ in range(SPOTS)] + [[self.exit]]
        for a, b in sorted({*self.lines, *centre}):
            links[a].append(b)
            links[b].append(a)
        self.links = tuple(map(tuple, links))
        """By spot, where one step leads."""
        self.headings = tuple(
            mask(spot for spot in range(SPOTS) if spot + heading in links[spot])
            for heading in HEADINGS
        )
        """For each of `HEADINGS`, the spots that a line leaves that way."""
        self.diagonal = mask(spot for each in self.headings[4:] for spot in members(each))
        """The spots that a diagonal line touches."""
        out, left = self.steps_from(self.start), self.steps_from(self.finish)
        self.open = mask(left)
        """Where its pawns can come."""
        left |= dict.fromkeys((RESCUE, TAKEN), left.get(self.exit, 0) + 1)
        self.steps_left = tuple(left.get(spot, 0) for spot in range(TAKEN + 1))
        """By spot, the fewest steps to the finish line on an empty board."""
        alone = self.open & ~mask(spot for line in centre for spot in line)
        self.home = mask(spot for spot in members(alone) if out.get(spot, 0) <= left[spot])
        self.far = alone ^ self.home
        straight = any(each & self.far for each in self.headings[:4])
        shades = (self.far & _DARK, self.far & ~_DARK)
        even = all((shade & self.finish_line).bit_count() == 2 for shade in shades)
        self.shades = shades if even and not straight else ()
        """The far area's chequer colours, if a pawn keeps to one, with two finish spots each."""

    def steps_from(self, spots: Iterable[int], walls: int = 0) -> dict[int, int]:
        """The fewest steps from any of these spots, round `walls`."""
        steps = dict.fromkeys(spots, 0)
        order = list(steps)
        for spot in order:
            for other in self.links[spot]:
                if other not in steps and not BIT[other] & walls:
                    steps[other] = steps[spot] + 1
                    order.append(other)
        return steps


class Board:
    """A value. Make one with `board_of`."""

    def __init__(self, file: BoardFile, built_in: bool) -> None:
        self.file, self.size, self.built_in = file, file.size, built_in
        self.option: str | Json = file.name if built_in else file.wire()
        """Its value in `rules`."""
        self._hash = hash(file)
        self.centre_lines = _ordered(
            each for line in file.centre for each in zip(*map(self._turns, line), strict=True)
        )
        self.centre = mask(spot for line in self.centre_lines for spot in line)
        self.sides = tuple(Side(file, colour, self.centre_lines) for colour in range(4))
        self.spots = mask(spot for side in self.sides for spot in members(side.open))
        self.zones: dict[int, int] = {}
        """Each bomb's. One that two quarters share has the zones of both."""
        for bomb, zone in file.bombs:
            for at, *spots in zip(*map(self._turns, (bomb, *zone)), strict=True):
                self.zones[at] = self.zones.get(at, 0) | mask(spots) & self.spots
        self.bombs = mask(self.zones)
        self.course = max(self.sides[0].steps_left[spot] for spot in file.start)
        """The steps from a start line to its finish line."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.option == other.option

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.option,)

    def __repr__(self) -> str:
        return f"Board({self.file.name!r})"

    def _turns(self, spot: int) -> list[int]:
        return [turned(spot, quarters, self.size) for quarters in range(4)]


def board_of(untrusted: object) -> Board:
    """A built-in board by its name, or that of a file's JSON. Raises `BadBoardError`."""
    if isinstance(untrusted, str) and untrusted in BUILT_IN:
        return _built_in(untrusted)
    return _brought(board_file.read(untrusted))


def board_in(data: bytes) -> Board:
    """The board of a file, as it was saved. Raises `BadBoardError`."""
    return _brought(board_file.read(board_file.parse(data)))


@cache
def _built_in(name: str) -> Board:
    data = files("engine.games.groove").joinpath("boards", f"{name}.json").read_bytes()
    return Board(board_file.read(board_file.parse(data)), built_in=True)


@lru_cache(maxsize=64)
def _brought(file: BoardFile) -> Board:
    board = Board(file, built_in=False)
    if first := next(iter(_faults(board)), None):
        raise first
    return board


def _ordered(lines: Iterable[tuple[int, ...]]) -> set[Line]:
    return {(min(line), max(line)) for line in lines}


def _faults(board: Board) -> Iterable[BadBoardError]:
    file, green = board.file, board.sides[0]
    lines: dict[int, dict[str, str]] = {}
    for colour, side in zip(COLOURS, board.sides, strict=True):
        for kind, spots in (("start", side.start), ("finish", side.finish)):
            for spot in spots:
                here = {"spot": NAMES[spot], "colour": colour, "field": kind}
                if (there := lines.get(spot)) == here:
                    yield fault("twice", **here)
                elif there:
                    yield fault("shared", **here, other=there["colour"], other_field=there["field"])
                lines[spot] = here
    reached, start = green.steps_from(file.start[:1]), NAMES[file.start[0]]
    ends: Mapping[str, Iterable[int]] = {
        "start": file.start,
        "finish": file.finish,
        "exit": [file.exit],
        "bombs": [bomb for bomb, _ in file.bombs if not BIT[bomb] & board.spots],
    }
    if not green.links[file.start[0]]:
        yield fault("untouched", spot=start)
    for field, spots_ in ends.items():
        for spot in (spot for spot in spots_ if spot not in reached):
            yield fault("unreached", start=start, spot=NAMES[spot], field=field)
    for bomb, zone in file.bombs:
        if bomb not in zone:
            yield fault("outside_zone", bomb=NAMES[bomb])
        if any(side.exit == bomb for side in board.sides):
            yield fault("on_exit", bomb=NAMES[bomb])
        for spot in (spot for spot in zone if spot in lines):
            yield fault("covers", bomb=NAMES[bomb], **lines[spot])
