"""The one place that names the games."""

from typing import Any

from engine.game import Game
from engine.groove.game import Groove

GAMES: dict[str, Game[Any]] = {"groove": Groove()}
