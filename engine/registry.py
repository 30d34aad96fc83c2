"""The one place that names the games."""

from typing import Any

from engine.course import Course
from engine.game import Game
from engine.groove.course import COURSE as GROOVE_COURSE
from engine.groove.game import Groove
from engine.groove.strategy import GrooveStrategy
from engine.loufok.course import COURSE as LOUFOK_COURSE
from engine.loufok.game import Loufok
from engine.loufok.strategy import LoufokStrategy
from engine.strategy import Strategy

GAMES: dict[str, Game[Any]] = {"groove": Groove(), "loufok": Loufok()}
STRATEGIES: dict[str, Strategy[Any]] = {"groove": GrooveStrategy(), "loufok": LoufokStrategy()}
COURSES: dict[str, Course] = {"groove": GROOVE_COURSE, "loufok": LOUFOK_COURSE}
