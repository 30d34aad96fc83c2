"""The bots' cast. A temper changes how a bot bargains, and its level how well it plays."""

from typing import NamedTuple


class Temper(NamedTuple):
    peace: float = 0.05
    """What it is worth, in its chance of winning, to be spared by a neighbour."""
    price: float | None = 1
    """Times its level's temptation: the gain for which it betrays. None is only for a win."""
    runaway: float = 0.6
    """The chance from which it leaves an ally."""
    grudge: float = 0.25
    """What a traitor's lost chance is worth, against its own gain. With 0 it holds none."""
    remembers: bool = False
    """Its grudges outlast a game."""
    venal: bool = False
    """It promises nothing for free and more than the others at a price, and may not keep to it."""


TEMPERS = {
    None: Temper(),
    "loyal": Temper(peace=0.08, price=None, runaway=1),
    "opportunist": Temper(peace=0.03, price=0.3, runaway=0.45, grudge=0, venal=True),
    "grudge": Temper(price=2, grudge=0.6, remembers=True),
}
"""None is for stand-ins, hints and the arena."""

CAST = (("Odile", "loyal"), ("Margot", "opportunist"), ("Gaspard", "grudge"), ("Bruno", "loyal"))
"""Replaying a log reads this, so it may never change."""
