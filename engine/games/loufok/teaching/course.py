"""Loufok's lessons, and the outline and figures of its rules page."""

from engine.core.course import Chapter, Course, Figure, Lesson, Task, like, rules
from engine.game import Action, Json
from engine.games.loufok.rules.board import NAMES, PIECES, START

_MOVERS = {"straight": 4, "diagonal": 3, "defence": 1}


def _position(hand: dict[str, int], *dice: int, **pieces: str) -> Json:
    """South's turn, with every other Loufok in its camp."""
    camps = {piece: NAMES[square] for piece, square in zip(PIECES, START, strict=True)}
    phase = {"phase": "move", "dice": list(dice)} if dice else {"phase": "prepare"}
    return {**phase, "turn": "south", "hand": hand, "pieces": camps | pieces}


def _leg(piece: str, to: str) -> Action:
    return {"type": "leg", "piece": piece, "to": to}


def _lined_up(south: str, north: str) -> dict[str, str]:
    return dict(zip(PIECES, f"{south} {north}".split(), strict=True))


_SEVEN = _position(_MOVERS, 3, 4)
_ARMED = {"straight": 3, "diagonal": 3, "attack": 1, "defence": 1}
_LAST_LOUFOK = _position(
    _MOVERS, 3, **_lined_up("a10 b10 c10 d7 e10 f10 g10", "g1 f1 e3 d1 c1 b4 a1")
)
_SIEGE = _position(_MOVERS, 3, **_lined_up("a10 b10 c10 d6 e10 f10 g10", "g1 f1 e3 d10 c1 b4 a1"))

_LESSONS = (
    Lesson(
        "legs",
        _SEVEN,
        (
            Task("straight", like(piece="south2", to="b4")),
            Task("diagonal", like(piece="south2", to="f8")),
        ),
    ),
    Lesson(
        "share",
        _position(_MOVERS, 1, 4),
        (
            Task("first", like(piece="south3", steps=2)),
            Task("rest", lambda leg: leg.get("steps") == 3 and leg["piece"] != "south3"),
        ),
    ),
    Lesson(
        "dice",
        _position({"diagonal": 1, "defence": 7}),
        (Task("roll", like(type="roll", dice=1), dice=(5,)), Task("play", like(type="leg"))),
    ),
    Lesson(
        "attack",
        _position(_ARMED, north3="e4", south2="b5", south6="f3"),
        (Task("block", like(type="attack", piece="north3")),),
    ),
    Lesson(
        "defence",
        _position(_MOVERS, south4="d6", north2="f7") | {"blocked": ["south4"]},
        (Task("free", like(type="defend")),),
    ),
    Lesson(
        "pass",
        _position({"straight": 1, "attack": 2, "defence": 5}, 5, 6),
        (Task("discard", lambda way: set(way["discard"]) == {"defence"}),),
    ),
    Lesson("camp", _LAST_LOUFOK, (Task("win", like(wins=True)),)),
)

_CHAPTERS = (
    Chapter(
        "goal",
        rules("race", "camp", "worlds", "+size", "+own_world"),
        (Figure("board", _position(_MOVERS)),),
    ),
    Chapter("cards", rules("deal", "kinds", "+counts", "reserve", "+reshuffle")),
    Chapter("turn", rules("start", "draw", "prepare", "roll", "play")),
    Chapter(
        "move",
        rules("total", "leg", "directions", "+sideways", "+no_jump", "several", "+undo", "spent"),
        (
            Figure(
                "reach",
                _position(_MOVERS, 3, south4="d4", north3="f6"),
                marked=like(piece="south4"),
            ),
        ),
    ),
    Chapter(
        "examples",
        rules("examples"),
        (
            Figure(
                "alone",
                _SEVEN,
                (_leg("south2", "b4"), _leg("south2", "f8")),
                lingering={"laid": {"south2": ["straight", "diagonal"]}},
            ),
            Figure(
                "together",
                _SEVEN,
                (
                    _leg("south1", "a3"),
                    _leg("south2", "b3"),
                    _leg("south3", "c3"),
                    _leg("south5", "f2"),
                ),
                lingering={
                    "laid": {
                        "south1": ["straight"],
                        "south2": ["straight"],
                        "south3": ["straight"],
                        "south5": ["diagonal"],
                    }
                },
            ),
        ),
    ),
    Chapter(
        "attack",
        rules("attack", "+one_attack", "defence", "+any_defence"),
        (
            Figure(
                "attack",
                _position(_ARMED, north3="e4", south2="b5"),
                ({"type": "attack", "piece": "north3"},),
            ),
        ),
    ),
    Chapter("pass", rules("pass", "stays", "discard", "+secret", "+no_forfeit")),
    Chapter(
        "end",
        rules("win", "+siege", "+stall"),
        (Figure("siege", _SIEGE, (_leg("south4", "d9"),)),),
    ),
)

COURSE = Course(_LESSONS, _CHAPTERS)
