"""One choice to make as an exercise: a puzzle, or a mistake tried again. Nothing is kept."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from engine import alliances
from engine.alliances import Diplomacy
from engine.bots.judging import Judge, advance, as_known, has_choice, logged_choice
from engine.core.coach import Line, comparison
from engine.game import Action, Game, IllegalActionError, Json, is_undo, present, without_undo
from engine.records.alliance_history import replay_with_alliances
from engine.registry import COACHES, load_game
from engine.replay import game_of

CLOSE_ENOUGH = 0.015
"""An answer that gives away less than this chance of winning is as good as the best."""


class NoChoiceError(ValueError):
    """Nobody had a choice to make there."""


class _Attempt:
    """The actions so far. Raises `IllegalActionError`."""

    def __init__(self, game: Game[Any], start: Any, untrusted: Iterable[Json]) -> None:
        self._game, self._seat, self.state = game, start.actor, start
        self.line: list[Action] = []
        self.whole, self._events = False, list[Json]()
        for given in untrusted:
            if self.whole:
                raise IllegalActionError("The move is over.")
            action = game.canonical(self.state, given)
            if is_undo(action):
                self.state, self.line, self._events = start, [], []
                continue
            self.line.append(action)
            (self.state, self._events), self.whole = advance(game, self.state, action)

    def view(self) -> Json:
        game, state = self._game, self.state
        shown = {"seat": self._seat, "state": game.view(state, self._seat), "events": self._events}
        if self.whole:
            return shown | {"actions": self.line, "legal": []}
        choice = {"legal": game.legal(state), "guide": game.guide(state, self._seat)}
        # An exercise may begin in the middle of a move, with nothing of its own to undo.
        return shown | {"actions": self.line} | (choice if self.line else without_undo(choice))


def retry(record: Mapping[str, Any], frame: int, actions: list[Json], reveal: bool) -> Json:
    """The choice that led to `frame`, played again. Raises `NoChoiceError`."""
    game, log = game_of(record), record["log"]
    if not 0 < frame < len(log):
        raise NoChoiceError
    (state, _), diplomacy = next(islice(replay_with_alliances(record), frame - 1, None))
    if not has_choice(game, state):
        raise NoChoiceError
    judge, played = logged_choice(game, state, diplomacy, log, frame)
    attempt = _Attempt(game, judge.state, actions)
    shown = attempt.view() | _word(game, attempt.state, state.actor, diplomacy)
    if not attempt.whole and not reveal:
        return shown
    if attempt.whole:
        cost, best = judge.cost(attempt.line)
        shown |= {"right": cost < CLOSE_ENOUGH, "cost": cost}
    else:
        best, _ = judge.best_line()
    better = attempt.line if shown.get("right") else best
    if shown.get("right") or reveal:
        shown["solution"] = (
            judge.compare(played, better) if played else _alone(game, judge.state, better)
        )
    return shown


def solve(game_name: str, puzzle: Json, actions: list[Json], reveal: bool) -> Json:
    """A puzzle: `position`, its `answer`, and the tempting line `other` that it is told against.

    It is played by its `rules`, if it has any. With no `answer`, any line that is close enough to
    the best is right.
    """
    game, coach = load_game(game_name, puzzle.get("rules")), COACHES[game_name]
    state = as_known(game, game.start_from(puzzle["position"], lambda _: 0).state)
    attempt, judge = _Attempt(game, state, actions), Judge(game, state, Diplomacy())
    shown, right, answer = attempt.view(), False, puzzle.get("answer")
    if attempt.whole and answer:
        right = shown["right"] = coach.outcome(state, attempt.line) == coach.outcome(state, answer)
    elif attempt.whole:
        right = shown["right"] = judge.cost(attempt.line)[0] < CLOSE_ENOUGH
    if right:
        shown["solution"] = comparison(coach, state, puzzle["other"], attempt.line)
    elif reveal:
        other = attempt.line if attempt.whole else puzzle["other"]
        shown["solution"] = comparison(coach, state, other, answer or judge.best_line()[0])
    return shown


def _alone(game: Game[Any], state: Any, line: Line) -> Json:
    """A solution with nothing to compare it with, since the line played was cut short."""
    marks = COACHES[game.name].marks(state, line)
    return {
        "facts": [],
        "lines": {"better": line},
        "marks": [m | {"kind": "better"} for m in marks],
    }


def _word(game: Game[Any], state: Any, seat: str, diplomacy: Diplomacy) -> Json:
    """The player's ally, and the actions that keep a promise which is due."""
    promise = alliances.due(diplomacy, game, state) if state.actor == seat else None
    return present(ally=diplomacy.ally_of(seat), keeps=promise and promise.actions)
