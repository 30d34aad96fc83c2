"""Choosing an action."""

from collections.abc import Callable
from operator import mul
from random import Random
from typing import Any, cast

from engine import alliances
from engine.bots.judging import advance
from engine.bots.levels import BOTS, Level
from engine.bots.outlook import Outlook
from engine.bots.situation import Decision, Hint, Remark, Situation
from engine.core.strategy import Effort, Option
from engine.game import Action, Allying, Game, is_undo
from engine.registry import STRATEGIES

_WHIM = 1.5
"""How far a beginner's judgement strays, in steps."""
_TALKATIVE = 0.25
_FEW = 6
"""So many actions can each be weighed in turn."""


def decide(situation: Situation, level: str, hurried: bool = False) -> Decision:
    """The action of a bot of this level, which must be the actor. `hurried`, it searches less."""
    state = situation.imagine()
    choices = _choices(situation)
    if len(choices) == 1:
        action = choices[0]
    elif effort := BOTS[level].effort:
        effort = Effort.QUICK if hurried and effort is not Effort.PLAIN else effort
        action = _on_reflection(situation, state, effort, BOTS[level])
    else:
        action = _on_impulse(situation, state)
    return _decision(situation, state, action, level)


def racer(situation: Situation) -> Decision:
    """The baseline: always the action that gains the most ground, with ties drawn by lot."""
    strategy, rng = STRATEGIES[situation.game], Random(situation.seed)
    state = situation.imagine()
    action = max(_choices(situation), key=lambda a: (strategy.ground(state, a), rng.random()))
    return Decision(action, _breach(situation, state, action) is not None)


def hint(situation: Situation) -> Hint:
    """What an `expert` bot would do in the actor's place, and why."""
    strategy = STRATEGIES[situation.game]
    action = decide(situation, "expert").action
    if len(situation.legal) == 1:
        return Hint(action, {"code": "only"})
    return Hint(action, strategy.reason(situation.imagine(), action))


def _choices(situation: Situation) -> list[Action]:
    return [action for action in situation.legal if not is_undo(action)]


def _breach(situation: Situation, state: Any, action: Action) -> str | None:
    return alliances.breach(situation.known, situation.rules, state, action)


def _spares(game: Game[Any], state: Any, action: Action, seats: set[str]) -> bool:
    """Whether an action, and some way to finish its move, leave these seats alone."""
    if not seats or seats & game.victims(state, action):
        return not seats
    (after, _), last = advance(game, state, action)
    return last or any(_spares(game, after, a, seats) for a in game.legal(after) if not is_undo(a))


def _spared(situation: Situation) -> list[str]:
    return [word.seat for word in situation.known.words(situation.seat) if word.kind == "spare"]


def _bound(situation: Situation, state: Any) -> list[Action] | None:
    """The choices that keep the bot's word; None if all do, or none."""
    if not situation.known.words(situation.seat):
        return None
    choices, game, spared = _choices(situation), situation.rules, set(_spared(situation))
    promise = alliances.due(situation.known, game, state)
    honest = promise.actions if promise else [a for a in choices if _spares(game, state, a, spared)]
    return honest if 0 < len(honest) < len(choices) else None


def _on_impulse(situation: Situation, state: Any) -> Action:
    strategy, rng = STRATEGIES[situation.game], Random(situation.seed)
    choices = _bound(situation, state) or _choices(situation)
    return max(choices, key=lambda action: strategy.impulse(state, action) + rng.gauss(0, _WHIM))


def _on_reflection(situation: Situation, state: Any, effort: Effort, level: Level) -> Action:
    apart = level.strategy(situation.game)
    strategy = apart.allied(situation.seat, situation.ally)
    worth, bound = _worth(situation), _bound(situation, state)
    spared, nature = next(iter(_spared(situation)), None), situation.nature
    if bound is not None and len(bound) <= _FEW:
        options = [o for action in bound for o in strategy.options(state, effort, action, spared)]
    else:
        options = strategy.options(state, effort, spare=spared)
    honest = max((o for o in options if not bound or o.action in bound), key=worth, default=None)
    if bound is None and honest is not None:
        return honest.action
    if bound is not None and honest is None:
        honest = strategy.options(
            state, effort, max(bound, key=lambda a: strategy.ground(state, a))
        )[0]
    if honest is not None and situation.loyal:
        return honest.action
    best = max(strategy.options(state, effort), key=worth)
    own = situation.seats.index(situation.seat)
    if honest is None or honest.chances[own] < best.chances[own] == 1:
        return best.action
    # Harming a teammate breaks nothing. Most bots give up a promise only for a win.
    teams = cast("Allying[Any]", situation.rules).teams
    promised = any(not word.allied for word in situation.known.words(situation.seat))
    price = (
        0.0
        if teams and not promised
        else nature.price and level.temptation and nature.price * level.temptation
    )
    if price is None or (promised and not nature.venal) or worth(best) - worth(honest) <= price:
        return honest.action
    if teams or strategy is apart:
        return best.action
    # A strategy that counts on the alliance must also gain without it, since a betrayal ends it.
    alone = max(map(_worth(situation, allied=False), apart.options(state, effort, best.action)))
    return best.action if alone - worth(honest) > price else honest.action


def _worth(situation: Situation, allied: bool = True) -> Callable[[Option], float]:
    """A seat's own chance, with its ally's where they would share the win, less its traitors'."""
    weights = [-situation.nature.grudge * (seat in situation.resented) for seat in situation.seats]
    ally = situation.ally
    shared = allied and ally and cast("Allying[Any]", situation.rules).sharing_age is not None
    for seat in (situation.seat, str(ally)) if shared else (situation.seat,):
        weights[situation.seats.index(seat)] = 1
    return lambda option: sum(map(mul, weights, option.chances))


def _decision(situation: Situation, state: Any, action: Action, level: str) -> Decision:
    game = situation.rules
    if broken := alliances.broken_by(situation.known, game, state, [action])[0]:
        teammate = broken[-1].allied and cast("Allying[Any]", game).teams
        remark = Remark(
            "bot_betray" if _bound(situation, state) else "bot_forced", broken[-1].target
        )
        return Decision(action, True, None if teammate else remark)
    victims = game.victims(state, action)
    if not victims or not game.neighbours(situation.seats, situation.seat):
        return Decision(action)
    if Random(situation.seed).random() < _TALKATIVE:
        if traitors := sorted(victims.intersection(situation.resented)):
            return Decision(action, remark=Remark("bot_revenge", traitors[0]))
        if (ahead := Outlook(situation, level).leader) in victims:
            return Decision(action, remark=Remark("bot_leader", ahead))
    return Decision(action)
