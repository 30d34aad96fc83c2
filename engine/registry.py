"""The one place that names the games."""

from typing import Any

from engine.game import Game
from engine.groove.game import Groove
from engine.loufok.game import Loufok

GAMES: dict[str, Game[Any]] = {"groove": Groove(), "loufok": Loufok()}
