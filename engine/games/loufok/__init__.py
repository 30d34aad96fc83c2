"""Loufok: a race of cards and dice for two."""

from engine.core.parts import Parts
from engine.games.loufok.ai.strategy import LoufokStrategy
from engine.games.loufok.game import Loufok
from engine.games.loufok.teaching.coach import LoufokCoach
from engine.games.loufok.teaching.course import COURSE


def _expert() -> LoufokStrategy:
    from engine.games.loufok.ai.expert import LoufokExpert

    return LoufokExpert()


PARTS = Parts(Loufok({}), LoufokStrategy(), _expert, LoufokCoach(), COURSE)
