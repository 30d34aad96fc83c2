"""Bots for every game. They see one seat's view, keep nothing, and follow from its seed."""

from engine.bots.diplomacy import negotiate
from engine.bots.play import decide, hint, racer
from engine.bots.replies import asks, reply

__all__ = ["asks", "decide", "hint", "negotiate", "racer", "reply"]
