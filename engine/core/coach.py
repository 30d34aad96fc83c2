"""What a game implements to explain why one way to play is better than another."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from engine.game import Action, Json, S_contra

Line = Sequence[Action]
"""One seat's actions from a choice up to its next roll, or to the end of its part of the turn."""

KINDS = (
    "win",
    "danger",
    "capture",
    "bomb",
    "groove",
    "sacrifice",
    "finish",
    "race",
    "dice",
    "attack",
    "defence",
    "cards",
    "position",
)
"""The kinds of mistake. Histories store these names."""

LAST_RESORT = 0.01
"""The weight of a fact that only tells two lines apart. It is told when no other favours one."""
_TOLD = 2
_PRICES = ("race", "cards")


class Fact(NamedTuple):
    """A number that differs between two lines."""

    weight: float
    """Roughly, the steps that it is worth to the better line. Below 0, it is that line's price."""
    kind: str
    told: Json
    """`{code, played, better}`, and whatever its sentence names."""
    threats: Sequence[Json] = ()
    """Marks on the board."""


class Coach(Protocol[S_contra]):
    """The facts of one game. Lines are legal and whole."""

    def facts(self, state: S_contra, played: Line, better: Line, ally: str | None) -> list[Fact]:
        """All that differs between two lines."""

    def overlooked(self, played: Line, better: Line, kind: str) -> str:
        """The kind of a mistake whose weightiest fact is of this `kind`."""
        return kind

    def marks(self, state: S_contra, line: Line) -> list[Json]:
        """The arrows and rings that show a line."""

    def outcome(self, state: S_contra, line: Line) -> Hashable:
        """What is equal for two lines that a player would call the same answer."""


def comparison(
    coach: Coach[S_contra], state: S_contra, played: Line, better: Line, ally: str | None = None
) -> Json:
    """Why `better` is better: its weightiest facts, then its price, and the marks of both lines."""
    facts = coach.facts(state, played, better, ally)
    chosen = sorted((f for f in facts if f.weight > 0), key=lambda f: -f.weight)[:_TOLD]
    chosen[1:] = [f for f in chosen[1:] if min(1, chosen[0].weight / 3) <= f.weight > LAST_RESORT]
    kind = coach.overlooked(played, better, chosen[0].kind if chosen else "position")
    paid = (fact for fact in facts if fact.weight < 0 and fact.kind in _PRICES)
    price = list(paid)[:1] if chosen and kind != "win" else []
    marks = {
        "played": coach.marks(state, played),
        "better": coach.marks(state, better),
        "threat": [mark for fact in chosen for mark in fact.threats],
    }
    return {
        "kind": kind,
        "facts": [fact.told for fact in chosen + price],
        "lines": {"played": list(played), "better": list(better)},
        "marks": [mark | {"kind": role} for role, each in marks.items() for mark in each],
    }


def differences(
    played: Json, better: Json, worth: Iterable[tuple[str, float, str]]
) -> Iterable[Fact]:
    """A fact for each (code, weight of one more, kind) whose number is known and differs."""
    for code, weight, kind in worth:
        ours, theirs = played.get(code), better.get(code)
        if ours is not None and theirs is not None and ours != theirs:
            told = {"code": code, "played": ours, "better": theirs}
            yield Fact(weight * (theirs - ours), kind, told)


def only_in_the_better(code: str, piece: str, **told: str) -> Fact:
    """A last resort: something that is so of one piece after the better line alone."""
    return Fact(
        LAST_RESORT, "position", {"code": code, "played": 0, "better": 1, "piece": piece, **told}
    )
