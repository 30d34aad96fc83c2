"""Choosing an action."""

from collections.abc import Callable
from random import Random
from typing import Any

from engine.advice import Decision, Hint, Remark, Situation
from engine.bots.diplomacy import ally_of, leader
from engine.game import Action, is_undo
from engine.registry import GAMES, STRATEGIES
from engine.strategy import Effort, Option

EFFORTS = {"medium": Effort.PLAIN, "hard": Effort.FULL, "deep": Effort.DEEP}
"""`deep` is too slow for a table: it is the arena's yardstick."""

_WHIM = 1.5
"""How far a beginner's judgement strays, in steps."""
_GRUDGE = 0.25
"""How much a traitor's lost chance is worth, against one's own gain."""
_WORTH_A_BETRAYAL = {Effort.PLAIN: 0.12, Effort.FULL: 0.05, Effort.DEEP: 0.05}
"""The gain in chance that is worth an ally. The plain weights overstate every gain."""
_TALKATIVE = 0.4


def decide(situation: Situation, level: str) -> Decision:
    """The action of a bot of this level, which must be the actor."""
    state = STRATEGIES[situation.game].imagine(situation.state)
    choices = _choices(situation)
    if len(choices) == 1:
        action = choices[0]
    elif level == "easy":
        action = _on_impulse(situation, state)
    else:
        action = _on_reflection(situation, state, EFFORTS[level])
    return _decision(situation, state, action)


def racer(situation: Situation) -> Decision:
    """The baseline: always the action that gains the most ground, with ties drawn by lot."""
    strategy, rng = STRATEGIES[situation.game], Random(situation.seed)
    state = strategy.imagine(situation.state)
    action = max(_choices(situation), key=lambda a: (strategy.ground(state, a), rng.random()))
    return Decision(action, ally_of(situation) in GAMES[situation.game].victims(state, action))


def hint(situation: Situation) -> Hint:
    """What a `hard` bot would do in the actor's place, and why."""
    strategy = STRATEGIES[situation.game]
    action = decide(situation, "hard").action
    if len(situation.legal) == 1:
        return Hint(action, {"code": "only"})
    return Hint(action, strategy.reason(strategy.imagine(situation.state), action))


def _choices(situation: Situation) -> list[Action]:
    return [action for action in situation.legal if not is_undo(action)]


def _harmless(situation: Situation, state: Any) -> list[Action]:
    """The choices that do nothing to this seat's ally."""
    game, ally = GAMES[situation.game], ally_of(situation)
    return [a for a in _choices(situation) if ally is None or ally not in game.victims(state, a)]


def _on_impulse(situation: Situation, state: Any) -> Action:
    strategy, rng = STRATEGIES[situation.game], Random(situation.seed)
    choices = _harmless(situation, state) or _choices(situation)
    return max(choices, key=lambda action: strategy.impulse(state, action) + rng.gauss(0, _WHIM))


def _on_reflection(situation: Situation, state: Any, effort: Effort) -> Action:
    strategy, ally, worth = STRATEGIES[situation.game], ally_of(situation), _worth(situation)
    sparing = max(strategy.options(state, effort, spare=ally), key=worth, default=None)
    if sparing is not None and (ally is None or situation.loyal):
        return sparing.action
    if situation.loyal and (harmless := _harmless(situation, state)):
        return harmless[0]
    best = max(strategy.options(state, effort), key=worth)
    if sparing is None or worth(best) - worth(sparing) > _WORTH_A_BETRAYAL[effort]:
        return best.action
    return sparing.action


def _worth(situation: Situation) -> Callable[[Option], float]:
    """A seat's own chance, which the leader's setbacks raise the most, less its traitors'."""
    seats = situation.seats
    own, traitors = seats.index(situation.seat), {seats.index(t) for t in situation.traitors}
    return lambda option: option.chances[own] - _GRUDGE * sum(option.chances[t] for t in traitors)


def _decision(situation: Situation, state: Any, action: Action) -> Decision:
    game, ally = GAMES[situation.game], ally_of(situation)
    victims = game.victims(state, action)
    if ally in victims:
        return Decision(action, True, Remark("bot_betray", ally))
    if not victims or not game.neighbours(situation.seats, situation.seat):
        return Decision(action)
    if Random(situation.seed).random() < _TALKATIVE:
        if traitors := sorted(victims.intersection(situation.traitors)):
            return Decision(action, remark=Remark("bot_revenge", traitors[0]))
        if (ahead := leader(situation)) in victims:
            return Decision(action, remark=Remark("bot_leader", ahead))
    return Decision(action)
