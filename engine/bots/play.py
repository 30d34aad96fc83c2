"""Choosing an action."""

from collections.abc import Callable
from dataclasses import replace
from operator import mul
from random import Random
from typing import Any, cast

from engine import alliances
from engine.alliances import Favour
from engine.bots.judging import advance
from engine.bots.levels import BOTS, Level
from engine.bots.outlook import Outlook
from engine.bots.situation import Decision, Hint, Remark, Situation
from engine.core.strategy import Effort, Option
from engine.game import Action, Allying, Game, is_undo
from engine.registry import STRATEGIES

_WHIM = 1.5
"""How far a beginner's judgement strays, in steps."""
_GRUDGE = 0.25
"""How much a traitor's lost chance is worth, against one's own gain."""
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
    let_down = {
        favour.asker
        for favour in situation.known.favours
        if favour.asker and action not in _granting(situation, state, favour)
    }
    apologies = tuple(Remark("bot_sorry", asker) for asker in sorted(let_down))
    return replace(_decision(situation, state, action, level), apologies=apologies)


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


def along(game: Game[Any], state: Any, way: tuple[str, str]) -> list[Action]:
    """The legal actions that take a piece from one spot to another."""
    previews = zip(game.legal(state), game.guide(state, state.actor)["previews"], strict=True)
    return [
        a for a, seen in previews if "path" in seen and (seen["path"][0], seen["path"][-1]) == way
    ]


def _breach(situation: Situation, state: Any, action: Action) -> str | None:
    return alliances.breach(situation.known, situation.rules, state, action)


def _granting(situation: Situation, state: Any, favour: Favour) -> list[Action]:
    """The choices that do as the bot said: all of them, if it gets no chance to."""
    choices, game = _choices(situation), cast("Allying[Any]", situation.rules)
    if favour.kind == "spare":
        return [action for action in choices if favour.about not in game.victims(state, action)]
    if favour.way:
        return (along(game, state, favour.way) if game.position(state) else []) or choices
    strikes = game.strikes(state, str(favour.about))
    return [action for action in strikes if favour.about in game.victims(state, action)] or choices


def _spares(game: Game[Any], state: Any, action: Action, seat: str | None) -> bool:
    """Whether an action, and some way to finish the move that it begins, leave a seat alone."""
    if seat is None or seat in game.victims(state, action):
        return seat is None
    (after, _), last = advance(game, state, action)
    return last or any(_spares(game, after, a, seat) for a in game.legal(after) if not is_undo(a))


def _bound(situation: Situation, state: Any) -> list[Action] | None:
    """The choices that keep the bot's word to its ally, and then any favour; None if all do."""
    choices, game = _choices(situation), cast("Allying[Any]", situation.rules)
    if not situation.known.pacts and not situation.known.favours:
        return None
    ally, promise = situation.ally, alliances.due(situation.known, game, state)
    honest = promise.actions if promise else [a for a in choices if _spares(game, state, a, ally)]
    for favour in situation.known.favours:
        wanted = _granting(situation, state, favour)
        if favour.kind == "spare":
            wanted = [a for a in wanted if _spares(game, state, a, favour.about)] or wanted
        honest = [action for action in honest if action in wanted] or honest
    return honest if 0 < len(honest) < len(choices) else None


def _on_impulse(situation: Situation, state: Any) -> Action:
    strategy, rng = STRATEGIES[situation.game], Random(situation.seed)
    choices = _bound(situation, state) or _choices(situation)
    return max(choices, key=lambda action: strategy.impulse(state, action) + rng.gauss(0, _WHIM))


def _on_reflection(situation: Situation, state: Any, effort: Effort, level: Level) -> Action:
    apart = level.strategy(situation.game)
    strategy = apart.allied(situation.seat, situation.ally)
    worth, bound = _worth(situation), _bound(situation, state)
    favours = situation.known.favours
    spared = situation.ally or next((f.about for f in favours if f.kind == "spare"), None)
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
    if honest is None or best.chances[situation.seats.index(situation.seat)] == 1:
        return best.action
    # Harming a teammate breaks nothing. A favour is given up only for a win.
    teams = cast("Allying[Any]", situation.rules).teams
    price = 0.0 if teams else level.temptation
    if favours or price is None or worth(best) - worth(honest) <= price:
        return honest.action
    if teams or strategy is apart:
        return best.action
    # A strategy that counts on the alliance must also gain without it, since a betrayal ends it.
    alone = max(map(_worth(situation, allied=False), apart.options(state, effort, best.action)))
    return best.action if alone - worth(honest) > price else honest.action


def _worth(situation: Situation, allied: bool = True) -> Callable[[Option], float]:
    """A seat's own chance, with its ally's where they would share the win, less its traitors'."""
    weights = [-_GRUDGE * (seat in situation.traitors) for seat in situation.seats]
    ally = situation.ally
    shared = allied and ally and cast("Allying[Any]", situation.rules).sharing_age is not None
    for seat in (situation.seat, str(ally)) if shared else (situation.seat,):
        weights[situation.seats.index(seat)] = 1
    return lambda option: sum(map(mul, weights, option.chances))


def _decision(situation: Situation, state: Any, action: Action, level: str) -> Decision:
    game = situation.rules
    if _breach(situation, state, action):
        teams = cast("Allying[Any]", game).teams
        return Decision(action, True, None if teams else Remark("bot_betray", situation.ally))
    victims = game.victims(state, action)
    if not victims or not game.neighbours(situation.seats, situation.seat):
        return Decision(action)
    if Random(situation.seed).random() < _TALKATIVE:
        if traitors := sorted(victims.intersection(situation.traitors)):
            return Decision(action, remark=Remark("bot_revenge", traitors[0]))
        if (ahead := Outlook(situation, level).leader) in victims:
            return Decision(action, remark=Remark("bot_leader", ahead))
    return Decision(action)
