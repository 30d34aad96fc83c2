"""Weighing a player's choice against the best, knowing only what that player knew."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from random import Random
from typing import Any, cast

from engine import alliances
from engine.alliances import Diplomacy
from engine.core.coach import Line, comparison
from engine.core.strategy import Effort, Option
from engine.game import Action, Allying, Game, Json, Step, ends_unplayed, is_take_back, is_undo
from engine.registry import COACHES, strongest

_COSTLY, _ROUGHLY = 0.04, 0.1
_PLAINLY_GOOD = 0.004
"""A choice that seems so near the best at a glance is not searched."""


def least_mistake(game: Game[Any], state: Any) -> float:
    """The chance of winning that a choice must give away: more than the chances may be off by."""
    return _ROUGHLY if strongest(game.name).is_rough(state) else _COSTLY


def has_choice(game: Game[Any], state: Any) -> bool:
    """Whether the actor has more than one thing to do, apart from `undo`."""
    return sum(not is_undo(action) for action in game.legal(state)) > 1


def as_known(game: Game[Any], state: Any) -> Any:
    """The state with all that its actor can't see made up, the same way each time."""
    return game.imagine(game.view(state, state.actor), state.actor, Random(0).randrange)


def advance(game: Game[Any], state: Any, action: Action) -> tuple[Step[Any], bool]:
    """Play a legal action of a line, and say whether it is the last. A roll is not made."""
    if action["type"] == "roll":
        return Step(state, []), True
    step = game.apply(state, action, Random(0).randrange)
    return step, (step.state.actor, step.state.turn) != (state.actor, state.turn)


def breaks_a_line(logged: Json) -> bool:
    """Whether a log's action goes back or stops the game, and so is no move to weigh."""
    return is_undo(logged) or is_take_back(logged) or ends_unplayed(logged)


def whole_line(game: Game[Any], state: Any, actions: Iterable[Json]) -> list[Action] | None:
    """The line with which these logged actions begin, unless it was taken back or cut short."""
    line = []
    for logged in actions:
        if breaks_a_line(logged):
            break
        line.append(game.canonical(state, logged))
        (state, _), last = advance(game, state, line[-1])
        if last:
            return line
    return None


class Judge:
    """One choice. Unless its player `betrays`, only what keeps their word is held up as better."""

    def __init__(
        self, game: Game[Any], state: Any, diplomacy: Diplomacy, betrays: bool = False
    ) -> None:
        self.state, self._game, self._diplomacy = as_known(game, state), game, diplomacy
        self._seat, self._ally = state.actor, diplomacy.ally_of(state.actor)
        self._words = [] if betrays else diplomacy.words(state.actor)
        self._spared = next((word.seat for word in self._words if word.kind == "spare"), None)
        self._strategy = strongest(game.name).allied(self._seat, None if betrays else self._ally)
        shared = self._ally and cast("Allying[Any]", game).sharing_age is not None
        side = (self._seat, self._ally) if shared else (self._seat,)
        self._side = [n for n, seat in enumerate(game.standing(state)) if seat in side]

    def worth(self, option: Option) -> float:
        """The chance of the player, with that of an ally who would share the win."""
        return sum(option.chances[seat] for seat in self._side)

    def best(self, state: Any) -> Option:
        """The best action in a state of this line."""
        promise = alliances.due(self._diplomacy, self._game, state) if self._words else None
        loyal = [
            option
            for only in (promise.actions if promise else [None])
            for option in self._options(state, only, self._spared)
            if not (
                self._words and alliances.breach(self._diplomacy, self._game, state, option.action)
            )
        ]
        return max(loyal or self._options(state, None, None), key=self.worth)

    def weigh(self, state: Any, action: Action) -> Option:
        """A legal action, if the line then goes on as well as it can."""
        return max(self._options(state, action, None), key=self.worth)

    def best_line(self, first: Option | None = None) -> tuple[list[Action], float]:
        """The best line, or the best that begins with `first`, and what it is worth."""
        state, option, line = self.state, first or self.best(self.state), []
        while True:
            line.append(option.action)
            (state, _), last = advance(self._game, state, option.action)
            if last:
                return line, self.worth(option)
            option = self.best(state)

    def line_worth(self, line: Line) -> float:
        """What a whole line is worth."""
        state = self.state
        for action in line[:-1]:
            (state, _), _ = advance(self._game, state, action)
        return self.worth(self.weigh(state, line[-1]))

    def compare(self, played: Line, better: Line) -> Json:
        """See `engine.core.coach.comparison`."""
        return comparison(COACHES[self._game.name], self.state, played, better, self._ally)

    def cost(self, line: Line, first: Option | None = None) -> tuple[float, list[Action]]:
        """The chance that a whole line gives away, and the best line, which begins with `first`."""
        best, worth = self.best_line(first)
        return 0 if best == line else round(max(0, worth - self.line_worth(line)), 3), best

    def findings(self, action: Action, line: Line | None) -> Json:
        """What `action` cost, with the rest of its `line` if that is whole, and why."""
        if self._plainly_good(action) or (best := self.best(self.state)).action == action:
            return {"cost": 0}
        costly = least_mistake(self._game, self.state)
        reason = self._strategy.reason(self.state, best.action)
        found = {"better": best.action, "reason": reason}
        if line is None:
            cost = round(max(0, self.worth(best) - self.worth(self.weigh(self.state, action))), 3)
            return found | {"cost": cost} | ({"kind": "position"} if cost >= costly else {})
        cost, better = self.cost(line, best)
        return found | {"cost": cost} | (self.compare(line, better) if cost >= costly else {})

    def _plainly_good(self, action: Action) -> bool:
        glance = self._strategy.options(self.state, Effort.QUICK)
        own = [self.worth(option) for option in glance if option.action == action]
        return bool(own) and max(own) >= max(map(self.worth, glance)) - _PLAINLY_GOOD

    def _options(self, state: Any, only: Action | None, spare: str | None) -> list[Option]:
        return self._strategy.options(state, Effort.FULL, only, spare)


def logged_choice(
    game: Game[Any], state: Any, diplomacy: Diplomacy, log: Sequence[Json], index: int
) -> tuple[Judge, list[Action] | None]:
    """The judge of a log's entry, and the line from there if the same hand played all of it."""
    own = takewhile(lambda entry: entry.get("by") == log[index].get("by"), islice(log, index, None))
    line = whole_line(game, state, (entry["action"] for entry in own))
    betrays = any(entry.get("betray") for entry in log[index : index + (len(line) if line else 1)])
    return Judge(game, state, diplomacy, betrays), line
