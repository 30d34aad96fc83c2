"""Draws a card: who has won and who has not, beside the board as the game left it."""

import re
from collections.abc import Iterator
from functools import cache
from math import dist

from msgspec import Struct

from app.platform.pages.page import templates
from app.platform.resources import folder
from app.replays.card import fonts
from app.replays.card.words import Line, Words
from engine.game import Json

CELL = 100
_COLUMN, _NAME = 470, 380
"""The pixels that a headline may take, and a name."""


class _Fitted(Struct):
    text: str
    size: float


def _fit(text: str, size: float, smallest: float, room: float) -> _Fitted:
    """Smaller if it must be, and then cut short."""
    while fonts.width(text) * smallest > room:
        text = f"{text[:-2]}…"
    return _Fitted(text, min(size, room / max(fonts.width(text), 1)))


def _name(line: Line) -> _Fitted:
    return _fit(fonts.drawable(line.name) or line.colour, 48 if line.won else 34, 26, _NAME)


def _outline(shape: str) -> Json:
    """A seat's CSS shape, as an SVG element of 100 units about its middle."""
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", shape)]
    if shape.startswith("polygon"):
        return {"tag": "polygon", "with": {"points": " ".join(f"{n - 50}" for n in numbers)}}
    if shape.startswith("circle"):
        return {"tag": "circle", "with": {"r": numbers[0]}}
    at, side = numbers[0] - 50, 100 - 2 * numbers[0]
    return {
        "tag": "rect",
        "with": {"x": at, "y": at, "width": side, "height": side, "rx": numbers[1]},
    }


@cache
def _looks(game: str) -> dict[str, Json]:
    """Each seat's colours and shape, which its game's stylesheet gives."""
    styles = (folder("static") / "built/games" / game / "board.css").read_text("utf-8")
    found = {}
    for seat, rules in re.findall(r"\[data-seat=(\w+)\]\{([^}]*)\}", styles):
        look = dict(re.findall(r"--([\w-]+): *([^;]+)", rules))
        found[seat] = look | _outline(look["shape"])
    return found


@cache
def _wordmark() -> str:
    icons = (folder("static") / "img/icons.svg").read_text("utf-8")
    return icons[icons.index('<symbol id="wordmark"') :].partition("</symbol>")[0] + "</symbol>"


def _lines(part: object) -> Iterator[list[str]]:
    """The lines between spots, wherever a board's wire form lists them."""
    if isinstance(part, dict):
        yield from part.get("lines", ())
        for each in part.values():
            yield from _lines(each)


def _joined(names: list[str], spots: Json) -> list[tuple[str, str]]:
    """Each of these spots with itself, and with those of them that are beside it."""
    return [(a, b) for a in names for b in names if a <= b and dist(spots[a], spots[b]) <= 1]


def svg(game: str, words: Words, board: Json, state: Json) -> str:
    files, ranks = board["files"], board["ranks"]
    spots = {
        name: ((file - (files - 1) / 2) * CELL, ((ranks - 1) / 2 - rank) * CELL, (file + rank) % 2)
        for name, (file, rank) in board["spots"].items()
    }
    places = state.get("pawns") or state["pieces"]
    goals = {
        seat: _joined(side.get("finish") or side["goal"], board["spots"])
        for seat, side in (board.get("colours") or board["sides"]).items()
        if any(line.seat == seat for line in words.lines)
    }
    return (
        templates()
        .get_template("card.svg")
        .render(
            family=fonts.FAMILY,
            wordmark=_wordmark(),
            looks=_looks(game),
            game=words.game,
            headline=_fit(words.headline, 62, 24, _COLUMN),
            rows=[(line, _name(line)) for line in words.lines],
            size=((files + 0.8) * CELL, (ranks + 0.8) * CELL),
            spots=spots,
            lines=sorted({(min(line[:2]), max(line[:2])) for line in _lines(board)}),
            bombs=board.get("bombs", ()),
            goals=goals,
            pieces=[
                (piece.rstrip("0123456789"), at) for piece, at in places.items() if at in spots
            ],
        )
    )


def picture(game: str, words: Words, board: Json, state: Json) -> bytes:
    return fonts.png(svg(game, words, board, state))
