"""How a bot sees the table, and what it thinks that terms are worth."""

from typing import Any, cast

from engine.alliances import Terms
from engine.bots.levels import BOTS
from engine.bots.situation import Situation
from engine.game import Allying

LEADING = 0.36
"""The chance of winning from which one of four players is the one to stop."""
_MOST_CREDIT = 2
"""The words kept that count, since small promises cost nothing to keep."""

# Each of these is in the bot's own chance of winning.
_HELPING_A_RIVAL = 0.3
"""For each point by which the ally is ahead."""
_THEIR_STRIKE = 0.1
"""For each point of the target's chance."""
_OWN_STRIKE, _WRONG_TARGET = 0.015, 0.4
"""Being bound to a target; and for each point by which another rival is ahead of it."""


class Outlook:
    """The chances at a table of four, from one seat, as a bot of this level sees them."""

    def __init__(self, situation: Situation, level: str) -> None:
        self.strategy = strategy = BOTS[level].strategy(situation.game)
        chances = strategy.chances(situation.imagine())
        self.chances = dict(zip(situation.seats, chances, strict=True))
        self.game = cast("Allying[Any]", situation.rules)
        self._situation = situation

    @property
    def leader(self) -> str | None:
        """The seat that is clearly ahead."""
        best = max(self.chances, key=self.chances.__getitem__)
        return best if self.chances[best] >= LEADING else None

    def rival(self, partner: str) -> str:
        """The stronger of the two seats that an alliance with `partner` would leave out."""
        others = (seat for seat in self.chances if seat not in (self._situation.seat, partner))
        return max(others, key=self.chances.__getitem__)

    def trust(self, seat: str) -> float:
        """From 0 to 1, how likely a seat is to keep its word."""
        kept, broken = self._situation.words.get(seat, (0, 0))
        credit = min(kept, _MOST_CREDIT) + 2
        return 0.0 if seat in self._situation.resented else credit / (credit + 3 * broken)

    def runs_away(self, ally: str) -> bool:
        """Whether an ally is about to win a game that the bot would not share."""
        bar = max(self._situation.nature.runaway, self.chances[self._situation.seat])
        return self.game.sharing_age is None and self.chances[ally] > bar

    def worth(self, partner: str, terms: Terms) -> float:
        """What an alliance on these terms adds to the bot's chance of winning."""
        chances, seat, trust = self.chances, self._situation.seat, self.trust(partner)
        worth, age = self._situation.nature.peace * (2 * trust - 1), self.game.sharing_age
        if age is not None and (terms.rounds is None or terms.rounds > age):
            worth += trust * chances[partner] * (1 if terms.rounds is None else 0.3)
        else:
            worth -= _HELPING_A_RIVAL * max(0.0, chances[partner] - max(chances[seat], 0.25))
        for striker, target in terms.strikes:
            if striker == seat:
                worth -= _OWN_STRIKE + _WRONG_TARGET * (
                    chances[self.rival(partner)] - chances[target]
                )
            else:
                worth += trust * _THEIR_STRIKE * chances[target]
        return worth
