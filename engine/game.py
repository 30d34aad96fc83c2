"""The one interface that a game implements."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

Options = dict[str, Any]
"""A value for some of a game's options. The others are at their first value."""


class HouseRule(NamedTuple):
    """One option of a game."""

    first: bool | int | str
    """Its value in the game as first released."""
    values: Sequence[bool | int | str]
    """All that it may be, as a tuple or a range."""
    players: int | None = None
    """The number of players that any other value needs."""
    file: Callable[[object], Any] | None = None
    """If it may also be a whole file: reads one, and gives what has its plain form as `option`."""

    def describe(self) -> dict[str, Any]:
        """Its wire form."""
        found: dict[str, Any] = {"default": self.first}
        if isinstance(self.values, range):
            found |= {"min": self.values[0], "max": self.values[-1]}
        else:
            found["values"] = list(self.values)
        return found | present(players=self.players, file=self.file is not None)


class Preset(NamedTuple):
    """A choice of options that is offered by name."""

    options: Options
    """For the fewest players that it takes."""
    turns: Mapping[int, tuple[int, int]]
    """By number of players, the median of the turns in a game between `medium` bots, and between
    `expert` bots: see `python -m bench.presets`."""
    otherwise: Mapping[int, Options] = MappingProxyType({})
    """By number of players, the options that differ."""

    def for_players(self, players: int | None) -> Options:
        """Its options at a table of that size."""
        return self.options | self.otherwise.get(players or 0, {})


Json = dict[str, Any]
Action = dict[str, Any]
"""An action in its wire form. Treat it as read-only: games share these between calls."""

Draw = Callable[[int], int]
"""Chance comes from outside: `draw(k)` gives an outcome in `range(k)`."""

DRAW = "draw"
"""The `winner` of a game that nobody won."""


def present(**fields: object) -> Json:
    """The fields that have a value. The wire leaves out the others."""
    return {name: value for name, value in fields.items() if value}


def ends_unplayed(action: Mapping[str, Any]) -> bool:
    """Whether a log's `action` is a resignation, or an organiser's call to stop."""
    return action.get("type") in ("resign", "call")


def is_undo(action: Mapping[str, Any]) -> bool:
    """Whether `action` takes back all that was played since the latest draw."""
    return action.get("type") == "undo"


def without_undo(choice: Json) -> Json:
    """`legal` with no undo, and any `guide` with a preview for each action that is left."""
    kept = [index for index, action in enumerate(choice["legal"]) if not is_undo(action)]
    choice = {**choice, "legal": [choice["legal"][index] for index in kept]}
    if guide := choice.get("guide"):
        choice["guide"] = {**guide, "previews": [guide["previews"][index] for index in kept]}
    return choice


def is_take_back(action: Mapping[str, Any]) -> bool:
    """Whether a log's `action` puts the game back as it was after the entry `to`."""
    return action.get("type") == "take_back"


class IllegalActionError(ValueError):
    """The action is not one of those that the state allows."""


class BadPositionError(ValueError):
    """No game can be played from this position. The message says why."""


class State(Protocol):
    """What the states of all games show. A state is an immutable value."""

    @property
    def ply(self) -> int:
        """Grows by one with each action."""

    @property
    def turn(self) -> str:
        """The seat whose turn it is."""

    @property
    def actor(self) -> str | None:
        """The seat that must act now, or None once the game is over."""

    @property
    def winner(self) -> str | None:
        """A seat or `DRAW` once the game is over."""


S = TypeVar("S", bound=State)
S_contra = TypeVar("S_contra", bound=State, contravariant=True)


class Step(NamedTuple, Generic[S]):
    """A new state, and the events that led to it. Events are public: they hold no secret."""

    state: S
    events: list[Json]


class Game(Protocol[S]):
    """The rules of one game."""

    name: str
    seatings: tuple[tuple[str, ...], ...]
    """Each set of seats that can play, in playing order. The first of a size is its default."""
    has_secrets: bool
    """False if `view` gives every viewer the same."""
    house_rules: Mapping[str, HouseRule]
    """The options that the game has."""
    presets: Mapping[str, Preset]
    """The first is the one to offer a newcomer."""
    seconds_a_turn: int
    """A guess at people's pace, to tell a preset's length in minutes."""
    options: Options
    """Those of these rules that are not at their first value. States carry them along."""

    def __init__(self, options: Options) -> None:
        """The game by these house rules, which are trusted. See `engine.registry.load_game`."""
        self.options = options

    def with_options(self, options: Options) -> Self:
        """The same game by other rules."""
        return type(self)(options)

    def board(self) -> Json:
        """All the geometry that a client needs to draw the game. Treat it as read-only."""

    def neighbours(self, seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
        """The seats that `seat` may ally with: none where there are no alliances."""
        return ()

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[S]:
        """The opening state."""

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        """The seating that plays `position`, which is untrusted. Raises `BadPositionError`."""

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[S]:
        """The state that `position` describes. Raises `BadPositionError`."""

    def position(self, state: S) -> Json | None:
        """What `start_from` needs to play on from `state`, or None in the middle of a move."""

    def legal(self, state: S) -> list[Action]:
        """All that the actor may do."""

    def apply(self, state: S, action: Mapping[str, Any], draw: Draw) -> Step[S]:
        """Play `action`, which is untrusted. Raises `IllegalActionError` before any draw."""
        return self.play(state, self.canonical(state, action), draw)

    def play(self, state: S, action: Action, draw: Draw) -> Step[S]:
        """`apply`, without its check, for an action that `legal` or `canonical` gave."""

    def canonical(self, state: S, action: Mapping[str, Any]) -> Action:
        """The member of `legal` that `action` means, less any unknown fields.

        Raises `IllegalActionError`.
        """

    def victims(self, state: S, action: Action) -> frozenset[str]:
        """The other seats whose pieces the legal `action` would capture or blow up."""
        return frozenset()

    def standing(self, state: S) -> dict[str, tuple[int, ...]]:
        """How far each seat is from its goal, in playing order. The least stands best."""

    def levelled(self, state: S) -> bool:
        """Whether the game is drawn in a way that leaves all seats level, however they stand."""
        return state.winner == DRAW

    def imagine(self, view: Json, seat: str | None, draw: Draw) -> S:
        """A whole state that fits the view of `seat`, in any phase. `draw` makes up the secrets."""

    def concede(self, state: S, winner: str, reason: str = "resign") -> S:
        """End the game in favour of `winner`. This counts as an action."""

    def view(self, state: S, seat: str | None) -> Json:
        """The wire form of all that `seat` may know; None is a spectator. It holds no null."""

    def guide(self, state: S, seat: str) -> Json:
        """What a board that knows no rules needs to teach `seat`: previews, odds, reasons."""

    def dump(self, state: S) -> Json:
        """The whole state as JSON, secrets included. Every later release must load it."""

    def load(self, data: Json) -> S:
        """The inverse of `dump`."""


class Allying(Game[S], Protocol[S]):
    """What a game adds if its seats have `neighbours`. Its states also have a `round`, from 1."""

    teams: tuple[tuple[str, str], ...]
    """The pairs that are allied from the start and for good, and win together."""
    sharing_age: int | None
    """The age in rounds from which an alliance shares a win, if any does."""

    def strikes(self, state: S, target: str) -> list[Action]:
        """The legal actions that keep a promise to hit `target`: none unless it is due."""

    def owner(self, state: S, spot: str) -> str | None:
        """The seat whose piece stands on a spot."""
