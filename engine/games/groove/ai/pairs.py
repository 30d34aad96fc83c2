"""Who spares whom, among four."""

from typing import NamedTuple

from engine.games.groove.rules.options import TEAMS, GrooveRules


class Pairs(NamedTuple):
    """Four players as two pairs of neighbours, who spare each other."""

    first: int
    """A colour whose partner plays just after it."""
    shared: bool
    """Partners win together."""

    def partner(self, colour: int) -> int:
        """The other colour of a pair."""
        return (colour + (-1 if (colour - self.first) % 2 else 1)) % 4


def pairs_of(rules: GrooveRules, allies: int | None = None) -> Pairs | None:
    """The teams, or else the pairs in which the colour `allies` is allied with the next."""
    if rules.victory in TEAMS:
        return Pairs(TEAMS[rules.victory], shared=True)
    return None if allies is None else Pairs(allies, shared=rules.victory == "allies")
