"""What a game gives its learners, as data: lessons to play, and the outline of its rules page.

Their texts are `learn.GAME.LESSON.{title,done,TASK,TASK_again}` and
`rules.GAME.{chapter,rule,figure}.NAME`, where `*asterisks*` mark a term that is being defined.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.game import Action, Json, Options

Goal = Callable[[Json], bool]
"""Judges an action, whose fields come merged with those of its preview."""


def like(**wanted: object) -> Goal:
    """The goal of having these fields."""
    return lambda choice: all(choice.get(field) == value for field, value in wanted.items())


class Task(NamedTuple):
    """One thing that the learner is asked to do."""

    name: str
    goal: Goal = like()
    dice: tuple[int, ...] = ()
    """The faces that the learner's roll shows."""
    allying: bool = False
    """The choice is of an ally, and not of a move. Any neighbour will do."""
    answers: tuple[Action, ...] = ()
    """The choice is among these `alliance` commands. The other seat accepts what is offered."""


class Lesson(NamedTuple):
    """One idea. The learner plays the seat whose turn it is in `position`."""

    name: str
    position: Json
    tasks: tuple[Task, ...]
    said: tuple[tuple[str, Action], ...] = ()
    """The `alliance` commands sent before it opens, each with its sender."""


class Figure(NamedTuple):
    """A picture of `position` once `actions` are played, with their trails."""

    name: str
    position: Json
    actions: tuple[Action, ...] = ()
    marked: Goal | None = None
    """The legal actions whose ends are marked on the board."""
    lingering: Json | None = None
    """Fields of the state that the end of the turn clears, and that the picture keeps."""


class Rule(NamedTuple):
    name: str
    ours: bool = False
    """It fills a gap in the printed rulebook."""
    reading: bool = False
    """It is how we read a passage that could mean something else."""


class Chapter(NamedTuple):
    name: str
    rules: tuple[Rule, ...]
    figures: tuple[Figure, ...] = ()


class Course(NamedTuple):
    lessons: tuple[Lesson, ...]
    chapters: tuple[Chapter, ...]
    options: Options | None = None
    """The house rules that its positions are played by."""


def rules(*names: str) -> tuple[Rule, ...]:
    """A chapter's rules, in order. A leading `+` marks our addition, and a `?` our reading."""
    return tuple(Rule(name.lstrip("+?"), name[0] == "+", name[0] == "?") for name in names)
