"""Playing a course's lessons and figures through the real rules."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine import alliances
from engine.core.course import Figure, Lesson, Task
from engine.game import Action, Draw, Game, IllegalActionError, Json, is_undo, present


def _set_chance(dice: Sequence[int] = ()) -> Draw:
    """Gives these faces first, and then the same cards every time."""
    faces, cards = list(dice), Random(0)
    return lambda k: faces.pop(0) - 1 if faces else cards.randrange(k)


class Practice:
    """A lesson under way. A legal action that misses the task's goal changes nothing."""

    def __init__(self, game: Game[Any], lesson: Lesson) -> None:
        self._game, self._lesson = game, lesson
        self._seats = game.seats_of(lesson.position)
        self._state = game.start_from(lesson.position, _set_chance()).state
        self._seat: str = self._state.turn
        self._diplomacy = alliances.opening(game, self._state)
        self._kept: list[Action] = []
        """One action for each task done."""
        self._rolled = 0
        """How many of them `undo` leaves."""
        self._events: list[Json] = []
        self._missed = False
        for seat, command in lesson.said:
            self._say(seat, command)
        self._events = []

    @property
    def task(self) -> Task | None:
        """What is asked now: nothing once the lesson is done."""
        return next(iter(self._lesson.tasks[len(self._kept) :]), None)

    def solutions(self) -> list[Action]:
        """The legal actions that do the task."""
        task = self.task
        if task is None:
            return []
        if task.allying:
            neighbours = self._game.neighbours(self._seats, self._seat)
            return [offer for offer in self._offers() if offer["seat"] in neighbours]
        if task.answers:
            return [answer for answer in task.answers if task.goal(answer)]
        previews = self._game.guide(self._state, self._seat)["previews"]
        choices = zip(self._game.legal(self._state), previews, strict=True)
        return [action for action, preview in choices if task.goal(preview | action)]

    def play(self, untrusted: Json) -> None:
        """Raises `IllegalActionError`."""
        task = self.task
        if task is None:
            raise IllegalActionError("The lesson is over.")
        offers = self._offers()
        if offers and untrusted not in offers:
            raise IllegalActionError("One of the offers must be chosen.")
        action = untrusted if offers else self._game.canonical(self._state, untrusted)
        self._events = []
        self._missed = not is_undo(action) and action not in self.solutions()
        if is_undo(action):
            self._apply(action)
            del self._kept[self._rolled :]
        elif not self._missed:
            self._do(task, action)

    def view(self) -> Json:
        """All that the learner's page shows."""
        task = self.task
        found: Json = {
            "seat": self._seat,
            "state": self._game.view(self._state, self._seat),
            "events": self._events,
            "actions": self._kept,
            "legal": [],
        }
        if task is None:
            return found | {"done": True}
        found |= {"task": task.name, "hint": self.solutions()[0]}
        if offers := self._offers():
            found["offers"] = offers
        else:
            found["legal"] = self._game.legal(self._state)
            found["guide"] = self._game.guide(self._state, self._seat)
        promise = alliances.due(self._diplomacy, self._game, self._state)
        received = [
            {"from": offer.source, **offer.terms.wire()} for offer in self._diplomacy.offers
        ]
        return found | present(
            ally=self._diplomacy.ally_of(self._seat),
            received=received and received[0],
            keeps=promise and promise.actions,
            missed=self._missed,
        )

    def _offers(self) -> list[Action]:
        """What is chosen from, in place of the legal actions, in a task about alliances."""
        if self.task is None or not self.task.allying:
            return list(self.task.answers) if self.task else []
        return [{"type": "alliance", "seat": seat} for seat in self._seats if seat != self._seat]

    def _do(self, task: Task, action: Action) -> None:
        self._kept.append(action)
        if action["type"] == "alliance":
            self._say(self._seat, action)
            if self._diplomacy.offer(self._seat, action["seat"]):
                self._say(action["seat"], {"op": "accept", "seat": self._seat})
            return
        before = self._state
        self._apply(action, task.dice)
        change = alliances.follow(self._diplomacy, self._game, before, action, self._state)
        self._diplomacy, self._events = change.diplomacy, [*change.events, *self._events]
        if task.dice:
            self._rolled = len(self._kept)

    def _say(self, seat: str, command: Action) -> None:
        op, other = command.get("op", "offer"), command["seat"]
        terms = alliances.read_terms(
            self._seats, seat, other, command.get("rounds"), command.get("strikes")
        )
        change = alliances.negotiate(
            self._diplomacy, self._game, self._state, seat, op, other, terms
        )
        self._diplomacy = change.diplomacy
        self._events += change.events

    def _apply(self, action: Action, dice: Sequence[int] = ()) -> None:
        self._state, events = self._game.apply(self._state, action, _set_chance(dice))
        self._events += events


def picture(game: Game[Any], figure: Figure) -> Json:
    """The scene that a board draws for a figure."""
    state = game.start_from(figure.position, _set_chance()).state
    seat, past = state.turn, []
    for action in figure.actions:
        state, events = game.apply(state, action, _set_chance())
        past += events
    scene = {"seat": seat, "state": game.view(state, None) | (figure.lingering or {}), "past": past}
    if figure.marked:
        choices = zip(game.legal(state), game.guide(state, seat)["previews"], strict=True)
        marked = [choice for choice in choices if figure.marked(choice[1] | choice[0])]
        scene["legal"] = [action for action, _ in marked]
        scene["guide"] = {"previews": [preview for _, preview in marked]}
    return scene
