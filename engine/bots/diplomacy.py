"""Making and ending alliances."""

from random import Random

from engine.advice import Overture, Remark, Situation
from engine.registry import GAMES, STRATEGIES

_LEADING = 0.36
"""The chance of winning from which one of four players is the one to stop."""
_RUNAWAY = 0.55
"""The chance from which an ally is left."""
_OFFERS = 0.25
"""On what share of its turns a bot with a reason to make an offer makes it."""


def negotiate(situation: Situation, level: str) -> list[Overture]:
    """An answer to each offer received; else, at times, an offer or a parting."""
    seat = situation.seat
    neighbours = GAMES[situation.game].neighbours(situation.seats, seat)
    if not neighbours or "winner" in situation.state:
        return []
    chances, ally = _chances(situation), ally_of(situation)
    ahead = _leader(chances)
    if suitors := [source for source, target in situation.offers if target == seat]:
        return _answers(situation, suitors, chances, trusting=level == "easy")
    stale = [Overture("withdraw", target) for _, target in situation.offers if target == ahead]
    if ally is not None and level != "easy" and chances[ally] > _RUNAWAY:
        return [*stale, Overture("break", ally, Remark("bot_break", ally))]
    if ally is not None or ahead in (None, seat) or situation.offers:
        return stale
    taken = {member for pair in situation.alliances for member in pair}
    partners = [each for each in neighbours if each not in (ahead, *situation.traitors, *taken)]
    if not partners or Random(situation.seed).random() >= _OFFERS:
        return []
    return [Overture("offer", min(partners, key=chances.__getitem__), Remark("bot_offer", ahead))]


def ally_of(situation: Situation) -> str | None:
    """This seat's ally."""
    for first, second in situation.alliances:
        if situation.seat in (first, second):
            return second if first == situation.seat else first
    return None


def leader(situation: Situation) -> str | None:
    """The seat that is clearly ahead."""
    return _leader(_chances(situation))


def _answers(
    situation: Situation, suitors: list[str], chances: dict[str, float], trusting: bool
) -> list[Overture]:
    """Accept the weakest suitor who is no traitor, no leader and no worse than one's ally."""
    ally, ahead = ally_of(situation), _leader(chances)
    welcome = [
        suitor
        for suitor in suitors
        if suitor not in situation.traitors
        and (trusting or suitor != ahead)
        and (ally is None or (ally == ahead and not trusting))
    ]
    chosen = min(welcome, key=chances.__getitem__, default=None)
    answers = [
        Overture(
            "decline", s, Remark("bot_grudge" if s in situation.traitors else "bot_decline", s)
        )
        for s in suitors
        if s != chosen
    ]
    if chosen is not None:
        answers.append(Overture("accept", chosen, Remark("bot_accept", chosen)))
    return answers


def _chances(situation: Situation) -> dict[str, float]:
    strategy = STRATEGIES[situation.game]
    chances = strategy.chances(strategy.imagine(situation.state))
    return dict(zip(situation.seats, chances, strict=True))


def _leader(chances: dict[str, float]) -> str | None:
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] >= _LEADING else None
