"""Groove's lessons, and the outline and figures of its rules page."""

from engine.core.course import Chapter, Course, Figure, Lesson, Task, like, rules
from engine.game import Action, Json
from engine.games.groove.rules.board import board_of
from engine.games.groove.rules.options import STANDARD_BOARD
from engine.games.groove.rules.spots import (
    COLOUR,
    COLOURS,
    NAMES,
    PAWNS,
    PAWNS_OF,
    names,
)

_BOARD = board_of(STANDARD_BOARD)
_FAR_AREA = names(_BOARD.sides[0].far)


def _position(die: int = 0, seats: tuple[str, ...] = ("green", "yellow"), **pawns: str) -> Json:
    """Green's turn, with every other pawn on its start line."""
    starts = {
        PAWNS[pawn]: NAMES[spot]
        for seat in seats
        for pawn, spot in zip(PAWNS_OF[COLOUR[seat]], _BOARD.sides[COLOUR[seat]].start, strict=True)
    }
    phase = {"phase": "move", "die": die} if die else {"phase": "roll"}
    return {**phase, "turn": "green", "pawns": starts | pawns}


def _act(kind: str, pawn: str, to: str, **more: int) -> Action:
    return {"type": kind, "pawn": pawn, "to": to, **more}


def _say(op: str, seat: str, **terms: object) -> Action:
    return {"type": "alliance", "op": op, "seat": seat, **terms}


_DIAGONALS = _position(3, green1="f8")
_CAPTURE = _position(3, green1="f5", yellow1="g7")
_BOMB = _position(4, green1="e3", yellow1="f6", yellow2="d6")
_GROOVE = _position(5, green1="f4", green2="g7", green3="h3", yellow1="f6")
_LAST_PAWN = _position(
    4, green1="e10", green2="f10", green3="g10", green4="g6",
    yellow1="e3", yellow2="g3", yellow3="d5", yellow4="i6",
)  # fmt: skip

_LESSONS = (
    Lesson(
        "move",
        _position(),
        (Task("roll", like(type="roll"), dice=(3,)), Task("walk", like(type="move"))),
    ),
    Lesson("diagonals", _DIAGONALS, (Task("enter", lambda way: way.get("to") in _FAR_AREA),)),
    Lesson("capture", _CAPTURE, (Task("take", like(capture="yellow1")),)),
    Lesson("bomb", _BOMB, (Task("blast", like(type="bomb", to="e5")),)),
    Lesson("rescue", _position(3, green1="rescue"), (Task("leave", like(pawn="green1")),)),
    Lesson(
        "groove",
        _GROOVE,
        (
            Task("sacrifice", like(type="groove", pawn="green3")),
            Task("first", like(pawn="green1", capture="yellow1", steps=2)),
            Task("second", like(pawn="green2", finish=True)),
        ),
    ),
    Lesson(
        "alliances",
        _position(2, COLOURS, green1="f6", red1="d6", blue1="h6", yellow1="g9"),
        (Task("offer", allying=True), Task("choose", lambda way: "capture" in way)),
    ),
    Lesson(
        "counter",
        _position(2, COLOURS, green1="f6", blue1="h6", yellow1="f8", yellow2="e3", yellow3="f3"),
        (
            Task(
                "answer",
                like(op="offer"),
                answers=(
                    _say("accept", "red"),
                    _say("decline", "red"),
                    _say("offer", "red", rounds=3, strikes={"green": "yellow", "red": "yellow"}),
                ),
            ),
            Task("keep", like(capture="yellow1")),
        ),
        said=(("red", _say("offer", "green", rounds=10, strikes={"green": "blue"})),),
    ),
    Lesson(
        "betrayal",
        _position(2, COLOURS, green1="g7", red1="i7", red2="j5", red3="j6", red4="j7"),
        (Task("betray", like(capture="red1")),),
        said=(("red", _say("offer", "green", rounds=5)), ("green", _say("accept", "red"))),
    ),
    Lesson("finish", _LAST_PAWN, (Task("win", like(wins=True)),)),
)

_CHAPTERS = (
    Chapter(
        "goal",
        rules("race", "players", "order", "+opening", "+draw"),
        (Figure("board", _position(seats=COLOURS)),),
    ),
    Chapter(
        "board",
        rules("+layout", "?rim", "lines", "areas", "sides", "safe", "+not_afield"),
        (Figure("diagonals", _position(4, green1="g7"), (_act("move", "green1", "e11"),)),),
    ),
    Chapter(
        "move",
        rules("turn", "exact", "no_jump", "ending", "+loop", "+over_bomb"),
        (Figure("reach", _position(3, green1="f3", green2="g3"), marked=like(pawn="green1")),),
    ),
    Chapter(
        "capture",
        rules("capture", "place", "place_order", "+full_line"),
        (
            Figure("prey", _CAPTURE, marked=like(capture="yellow1")),
            Figure("capture", _CAPTURE, (_act("move", "green1", "g7"),)),
        ),
    ),
    Chapter(
        "bomb",
        rules("bomb", "blast", "frozen", "rescue", "?leave", "exit", "+again"),
        (
            Figure("fuse", _BOMB, marked=like(type="bomb", pawn="green1", to="e5")),
            Figure("blast", _BOMB, (_act("bomb", "green1", "e5"),)),
        ),
    ),
    Chapter(
        "groove",
        rules("groove", "sacrifice", "share", "+no_bomb", "+undo"),
        (
            Figure("afield", _GROOVE),
            Figure(
                "groove",
                _GROOVE,
                (
                    _act("groove", "green3", "g1"),
                    _act("leg", "green1", "f6", steps=2),
                    _act("leg", "green2", "f10", steps=3),
                ),
            ),
        ),
    ),
    Chapter("stuck", rules("stuck", "+pass", "+may_rest", "instead")),
    Chapter(
        "finish",
        rules("win", "shades"),
        (Figure("finish", _LAST_PAWN, (_act("move", "green4", "h10"),)),),
    ),
    Chapter(
        "alliances", rules("ally", "unbound", "?one_winner", "in_chat", "+terms", "+word", "next")
    ),
)

COURSE = Course(_LESSONS, _CHAPTERS, {"board": STANDARD_BOARD})
