"""Groove: a dice race for two or four, with captures, bombs and alliances."""

from engine.core.parts import Parts
from engine.games.groove.ai.strategy import GrooveStrategy
from engine.games.groove.game import Groove
from engine.games.groove.teaching.coach import GrooveCoach
from engine.games.groove.teaching.course import COURSE


def _expert() -> GrooveStrategy:
    from engine.games.groove.ai.expert import GrooveExpert

    return GrooveExpert()


PARTS = Parts(Groove({}), GrooveStrategy(), _expert, GrooveCoach(), COURSE)
