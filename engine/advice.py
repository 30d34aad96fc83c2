"""What a bot is told, and what it answers. These values cross process boundaries."""

from dataclasses import dataclass

from engine.game import Action, Json

LEVELS = ("easy", "medium", "hard")


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a bot knows: its own seat's view, and the table's alliances."""

    game: str
    seats: tuple[str, ...]
    seat: str
    state: Json
    legal: list[Action]
    """Empty unless this seat must act."""
    seed: int = 0
    """For the bot's own choices. It has nothing to do with the dice."""
    alliances: tuple[tuple[str, str], ...] = ()
    offers: tuple[tuple[str, str], ...] = ()
    """This seat's own, made or received, as (from, to)."""
    traitors: tuple[str, ...] = ()
    """The seats that have betrayed this one."""
    loyal: bool = False
    """Harm an ally only if nothing else is legal, as befits a stand-in."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A chat line as data, so that each reader gets it in their own language."""

    phrase: str
    about: str | None = None
    """The seat that the line names."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A bot's action."""

    action: Action
    betray: bool = False
    remark: Remark | None = None


@dataclass(frozen=True, slots=True)
class Overture:
    """A bot's alliance command."""

    op: str
    seat: str
    remark: Remark | None = None


@dataclass(frozen=True, slots=True)
class Hint:
    """The best action, and its reason as data: `{"code": "safe_from", "seat": "yellow"}`."""

    action: Action
    reason: Json
