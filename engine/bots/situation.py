"""What a bot is told, and what it answers. These values cross process boundaries."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine.alliances import Diplomacy, Terms
from engine.bots.levels import BOTS
from engine.bots.tempers import TEMPERS, Temper
from engine.chat.deals.meaning import Meaning, Pledge
from engine.game import Action, Game, Json
from engine.registry import load_game

LEVELS = tuple(name for name, level in BOTS.items() if level.at_tables)
"""The bots that a host can seat."""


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
    known: Diplomacy = field(default_factory=Diplomacy)
    """The alliances, with this seat's own offers and terms."""
    loyal: bool = False
    """Harm an ally only if nothing else is legal, as befits a stand-in."""
    words: dict[str, tuple[int, int]] = field(default_factory=dict)
    """How often each seat's person has kept their word, and how often broken it."""
    events: tuple[Json, ...] = ()
    """In the arena, what has happened since this seat last acted."""
    temper: str | None = None
    past_traitors: tuple[str, ...] = ()
    """The seats whose person has betrayed this bot in an earlier game of its room."""

    @property
    def rules(self) -> Game[Any]:
        """The game, by the table's house rules."""
        return load_game(self.game, self.state.get("rules"))

    @property
    def guide(self) -> Json:
        """What a socket that asks for the guide is sent: previews, dangers and odds."""
        return self.rules.guide(self.imagine(), self.seat)

    @property
    def ally(self) -> str | None:
        return self.known.ally_of(self.seat)

    @property
    def alliances(self) -> tuple[tuple[str, str], ...]:
        return tuple(pact.seats for pact in self.known.pacts)

    @property
    def offers(self) -> tuple[tuple[str, str], ...]:
        """This seat's own, made or received, as (from, to)."""
        return tuple((offer.source, offer.target) for offer in self.known.offers)

    @property
    def traitors(self) -> tuple[str, ...]:
        """The seats that have betrayed this one."""
        return tuple(traitor for traitor, victim in self.known.betrayals if victim == self.seat)

    @property
    def nature(self) -> Temper:
        return TEMPERS[self.temper]

    @property
    def resented(self) -> tuple[str, ...]:
        """The seats against which it holds a grudge."""
        past = self.past_traitors if self.nature.remembers else ()
        return (*self.traitors, *past) if self.nature.grudge else ()

    def imagine(self, sample: int = 0) -> Any:
        """A state to search from, in any phase. Each `sample` deals the unseen cards anew."""
        return self.rules.imagine(self.state, self.seat, Random(f"{self.seed}:{sample}").randrange)


def situation_of(
    game: Game[Any],
    state: Any,
    seat: str,
    diplomacy: Diplomacy | None = None,
    **more: Any,
) -> Situation:
    """What `seat` may know of a state and its alliances. `more` sets the other fields."""
    return Situation(
        game.name,
        tuple(game.standing(state)),
        seat,
        game.view(state, seat),
        game.legal(state) if seat == state.actor else [],
        known=(diplomacy or Diplomacy()).seen_by(seat),
        **more,
    )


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
    terms: Terms | None = None
    """Those offered, or those of the offer that is accepted."""


@dataclass(frozen=True, slots=True)
class Request:
    """What a person has said to a bot: typed words, a phrase, or marks on the board."""

    seat: str
    """Who whispers."""
    phrase: str | None = None
    about: str | None = None
    marks: tuple[Json, ...] = ()
    typed: bool = False
    meaning: Meaning | None = None
    pledge: Pledge | None = None
    """What the typed words were read as."""


@dataclass(frozen=True, slots=True)
class Reply:
    """A bot's answer to a whisper, and what it then does."""

    remark: Remark
    overture: Overture | None = None
    promise: Pledge | None = None
    """Its word. With `ask`, it gives it only once that has been promised to it."""
    ask: Meaning | None = None
    taken: Pledge | None = None
    """What the person offered in return, which becomes their promise."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The best action, and its reason as data: `{"code": "safe_from", "seat": "yellow"}`."""

    action: Action
    reason: Json
