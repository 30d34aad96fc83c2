"""What a line can mean. Rooms store these values: add fields with defaults only."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.game import Json, present

USUAL_ROUNDS = 3
"""Of a promise, where no number is named."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """What the writer offers to `other`, answers them, or asks of them."""

    intent: str
    """`ally`, `accept`, `decline`, `break`, `hit` or `spare`."""
    other: str
    seat: str | None = None
    rounds: int | None = None

    def wire(self) -> Json:
        more = present(seat=self.seat, rounds=self.rounds)
        return {"intent": self.intent, "with": self.other, **more}


@dataclass(frozen=True, slots=True)
class Pledge:
    """What the writer tells `other` that they will do: `hit` or `spare` a seat."""

    kind: str
    other: str
    seat: str
    rounds: int | None = None

    def wire(self) -> Json:
        return {"to": self.other, self.kind: self.seat, **present(rounds=self.rounds)}


class Reading(NamedTuple):
    meaning: Meaning | None = None
    pledge: Pledge | None = None


class Setting(NamedTuple):
    """All that a line's meaning depends on, besides its words."""

    writer: str
    to: str | None
    """None for the table."""
    names: Mapping[str, str]
    """By seat."""
    ally: str | None = None
    open: Mapping[str, str] = {}
    """Each seat that waits for the writer's answer, with the intent of what it asked."""
