"""A board as a plain picture with every spot's name, to hold beside the real one."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, tostring

from engine.games.groove.rules.board import Board
from engine.games.groove.rules.board_file import Line
from engine.games.groove.rules.spots import BIT, NAMES, XY, members

_CELL = 60
_INKS = ("#2e7d32", "#c62828", "#b8860b", "#1565c0")
_PLAIN, _PAPER, _ZONE = "#5d4a36", "#fbf6ea", "#e8590c"


def diagram(board: Board) -> str:
    """SVG. A start spot is filled, a finish spot ringed and an exit dashed, each in its colour."""
    width = _CELL * (board.size + 1)
    svg = _element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {width}")
    svg.attrib |= {"font-family": "sans-serif", "text-anchor": "middle", "font-size": "13"}
    svg.append(_element("title", board.file.name))
    svg.append(_element("rect", width=width, height=width, fill=_PAPER))
    svg.extend(_zones(board))
    svg.extend(_lines(board, board.centre_lines, _PLAIN, 0))
    for colour, side in enumerate(board.sides):
        svg.extend(_lines(board, side.lines, _INKS[colour], colour - 1.5))
    svg.extend(part for spot in members(board.spots) for part in _spot(board, spot))
    return tostring(svg, encoding="unicode") + "\n"


def _element(tag: str, text: str | None = None, **attributes: object) -> Element:
    element = Element(tag, {k.replace("_", "-"): str(value) for k, value in attributes.items()})
    element.text = text
    return element


def _at(board: Board, spot: int) -> tuple[int, int]:
    x, y = XY[spot]
    return _CELL * (x + 1), _CELL * (board.size - y)


def _zones(board: Board) -> Iterator[Element]:
    """All zones are tinted, and those that the file lists are tinted more."""
    listed = [bomb for bomb, _ in board.file.bombs]
    for bomb, zone in board.zones.items():
        for x, y in (_at(board, spot) for spot in members(zone)):
            box = {"x": x - 28, "y": y - 28, "width": 56, "height": 56, "rx": 8}
            yield _element("rect", None, **box, fill=_ZONE, opacity=0.4 if bomb in listed else 0.08)


def _lines(board: Board, lines: Iterable[Line], ink: str, aside: float) -> Iterator[Element]:
    """Each colour's lie a little `aside`, so that a line of two colours shows both."""
    for a, b in sorted(lines):
        (x1, y1), (x2, y2) = _at(board, a), _at(board, b)
        shift = f"translate({3 * aside * (y1 - y2) / _CELL} {3 * aside * (x2 - x1) / _CELL})"
        ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        yield _element("line", None, **ends, stroke=ink, stroke_width=2.5, transform=shift)


def _spot(board: Board, spot: int) -> Iterator[Element]:
    (x, y), fill, rim, width = _at(board, spot), _PAPER, _PLAIN, 1
    for ink, side in zip(_INKS, board.sides, strict=True):
        if spot == side.exit:
            yield _element("circle", cx=x, cy=y, r=22, fill="none", stroke=ink, stroke_dasharray=4)
        if BIT[spot] & side.start_line:
            fill = ink
        elif BIT[spot] & side.finish_line:
            rim, width = ink, 5
    fill = "black" if spot in board.zones else fill
    yield _element("circle", cx=x, cy=y, r=16, fill=fill, stroke=rim, stroke_width=width)
    yield _element("text", NAMES[spot], x=x, y=y + 4, fill=_PLAIN if fill == _PAPER else "white")
