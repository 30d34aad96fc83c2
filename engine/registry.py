"""The one place that names the games."""

from typing import Any

from engine.game import Game
from engine.groove.game import Groove
from engine.groove.strategy import GrooveStrategy
from engine.loufok.game import Loufok
from engine.loufok.strategy import LoufokStrategy
from engine.strategy import Strategy

GAMES: dict[str, Game[Any]] = {"groove": Groove(), "loufok": Loufok()}
STRATEGIES: dict[str, Strategy[Any]] = {"groove": GrooveStrategy(), "loufok": LoufokStrategy()}
