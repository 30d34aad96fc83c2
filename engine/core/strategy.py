"""What a game implements to have bots, hints and analysis."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple, Protocol, Self

from engine.core.linear_model import Encoding, Weights
from engine.game import Action, Json, S_contra


class Effort(Enum):
    """How hard to think. Each is a fixed amount of search, never a length of time."""

    PLAIN = "plain"
    """One turn ahead, with a few weights set by common sense."""
    QUICK = "quick"
    """One turn ahead, with the tuned weights."""
    FULL = "full"
    """The tuned weights, and as much search as a live game can wait for."""
    DEEP = "deep"
    """Far more search, to measure what is left to gain."""


class Option(NamedTuple):
    """An action, and each seat's chance in playing order if the turn is then played well."""

    action: Action
    chances: list[float]


class Strategy(Protocol[S_contra]):
    """How to play one game well. No method is asked about a game that is over.

    A bot's state has made-up secrets, so `options` and `reason` must not read them.
    """

    features: tuple[str, ...]
    weights: Mapping[int, Weights]
    """For each number of players."""

    def __init__(self, weights: Mapping[int, Weights]) -> None:
        self.weights = weights

    def with_weights(self, weights: Mapping[int, Weights]) -> Self:
        """The same strategy with other tuned weights."""
        return type(self)(weights)

    def allied(self, seat: str, ally: str | None) -> Self:
        """The same strategy, counting on this alliance if it can weigh one."""
        return self

    def is_rough(self, state: S_contra) -> bool:
        """Whether it judges a board that it was not made for."""
        return False

    def options(
        self, state: S_contra, effort: Effort, only: Action | None = None, spare: str | None = None
    ) -> list[Option]:
        """The actor's most promising actions, never `undo`; or just the legal action `only`.

        Turns that would harm the seat `spare` are left out, and only that can leave none.
        """

    def encode(self, state: S_contra) -> Encoding | None:
        """The features of the whole state; None from the roll to the end of the turn."""

    def chances(self, state: S_contra) -> list[float]:
        """Each seat's chance of winning, all secrets known."""

    def expected(self, state: S_contra, action: Action) -> list[float]:
        """The same after a legal `action` that draws, on average over its draws."""

    def ground(self, state: S_contra, action: Action) -> float:
        """How much nearer to its goal the legal `action` brings the actor."""

    def impulse(self, state: S_contra, action: Action) -> float:
        """How tempting a beginner finds the legal `action`, in steps of ground."""

    def reason(self, state: S_contra, action: Action) -> Json:
        """Why the legal `action` is good, as a code with its fields."""
