"""From a log of actions and draws back to the states of a game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import alliances
from engine.core.untrusted import fields, whole
from engine.game import (
    DRAW,
    BadPositionError,
    Draw,
    Game,
    IllegalActionError,
    Json,
    S,
    Step,
    is_take_back,
)
from engine.registry import load_game


class ReplayError(ValueError):
    """A log entry doesn't fit the game so far. The message says how."""


class LoggedDraws:
    """A `Draw` that gives the `[k, outcome]` pairs of a log again."""

    __slots__ = ("_draws", "_used")

    def __init__(self, draws: Sequence[Sequence[int]]) -> None:
        self._draws = draws
        self._used = 0

    def __call__(self, k: int) -> int:
        if self._used == len(self._draws):
            raise ReplayError("a draw is missing")
        among, result = self._draws[self._used]
        if among != k or not 0 <= result < k:
            raise ReplayError(f"a draw among {k} outcomes is logged as [{among}, {result}]")
        self._used += 1
        return result

    @property
    def unused(self) -> int:
        """How many draws have not been asked for."""
        return len(self._draws) - self._used


def begin(
    game: Game[S],
    seats: tuple[str, ...],
    first: str | None,
    position: Mapping[str, Any] | None,
    draw: Draw,
) -> Step[S]:
    """Start a game: from `position`, else with `first`, else by lots.

    Raises `ValueError` if these seats can't play, or `first` is not one of them.
    """
    if not any(sorted(seats) == sorted(each) for each in game.seatings):
        allowed = "; ".join(", ".join(each) for each in game.seatings)
        raise ValueError(f"{list(seats)} can't play {game.name}. The seatings are: {allowed}.")
    if first is not None and first not in seats:
        raise ValueError(f"{first!r} can't start, since it is not one of the seats.")
    if position is not None and set(game.seats_of(position)) != set(seats):
        raise BadPositionError("The position is for other seats.")
    lots = position is None and first is None
    if position is not None:
        state, events = game.start_from(position, draw)
    else:
        state, events = game.start(seats, seats[draw(len(seats))] if first is None else first, draw)
    return Step(state, [{"type": "start", "first": state.turn, "lots": lots}, *events])


def heir(game: Game[S], state: S, seat: str) -> str:
    """Who wins if `seat` resigns and the game ends: the other seat that stands best.

    Of those that stand level, it is the next to play after `seat`. It is never a teammate.
    """
    standing = game.standing(state)
    seats = list(standing)
    place = seats.index(seat)
    teammate = alliances.opening(game, state).ally_of(seat)
    others = [other for other in seats[place + 1 :] + seats[:place] if other != teammate]
    return min(others, key=standing.__getitem__)


def call(game: Game[S], state: S) -> Step[S]:
    """Stop a game where it stands. The seat that stands best wins, and if several do, none."""
    standing = game.standing(state)
    best = [seat for seat in standing if standing[seat] == min(standing.values())]
    winner = best[0] if len(best) == 1 else DRAW
    return Step(game.concede(state, winner, "call"), [{"type": "call"}])


def take_back(game: Game[S], earlier: Json, ply: int, seat: str) -> Step[S]:
    """The state of an `earlier` dump, as the action that follows `ply`. So no ply comes twice."""
    state = game.load({**earlier, "ply": ply + 1})
    return Step(state, [{"type": "take_back", "seat": seat, "to": earlier["ply"]}])


def game_of(record: Mapping[str, Any]) -> Game[Any]:
    """A record's game, by its house rules. Raises `BadRulesError`."""
    return load_game(record["game"], record.get("rules"))


def seating(record: Mapping[str, Any]) -> tuple[str, ...]:
    """A record's seats in playing order, whatever the order of its keys."""
    for seats in game_of(record).seatings:
        if set(seats) == set(record["seats"]):
            return seats
    raise ReplayError("these seats can't play this game together")


def replay(record: Mapping[str, Any]) -> Iterator[Step[Any]]:
    """The state and events after each entry of a well-formed record. Raises `ReplayError`."""
    game, seats = game_of(record), seating(record)
    states: list[Any] = []
    for entry in record["log"]:
        draws = LoggedDraws(entry.get("draws", ()))
        if not states:
            step = _open(game, seats, entry["action"], record.get("position"), draws)
        elif states[-1].winner is not None:
            raise ReplayError("the game was already over")
        elif is_take_back(entry["action"]):
            step = _go_back(game, record, states, entry)
        else:
            step = _follow(game, seats, states[-1], entry, draws)
        if draws.unused:
            raise ReplayError("it logs a draw that the game didn't make")
        states.append(step.state)
        yield step


def frames(record: Mapping[str, Any]) -> list[Json]:
    """What a replay shows after each entry of a finished game's record, secrets included."""
    game, seats = game_of(record), seating(record)
    result = []
    for entry, (state, events) in zip(record["log"], replay(record), strict=True):
        public = game.view(state, None)
        frame: Json = {"state": public, "events": events, "action": entry["action"]}
        if "seat" in entry:
            frame["seat"] = entry["seat"]
        if entry.get("by") == "bot":
            frame["by"] = "bot"
        if game.has_secrets:
            frame["private"] = {
                seat: {k: v for k, v in game.view(state, seat).items() if k not in public}
                for seat in seats
            }
        if (position := game.position(state)) is not None:
            frame["position"] = position
        result.append(frame)
    return result


def _open(
    game: Game[S], seats: tuple[str, ...], action: Json, position: Json | None, draw: Draw
) -> Step[S]:
    first = action.get("first")
    if action.get("type") != "start":
        raise ReplayError("the log must open with the start")
    if first is not None and first not in seats:
        raise ReplayError("the starter has no seat")
    if position is not None and game.seats_of(position) != seats:
        raise ReplayError("the position is for other seats")
    return begin(game, seats, first, position, draw)


def _go_back(game: Game[S], record: Mapping[str, Any], states: list[S], entry: Json) -> Step[S]:
    seat, to = entry.get("seat"), whole(entry["action"].get("to"), 0, len(states) - 1)
    if to is None or states[to].actor != seat:
        raise ReplayError("a take-back must lead to an earlier choice of its own seat")
    if any("bot" not in fields(who) for other, who in record["seats"].items() if other != seat):
        raise ReplayError("a move can be taken back only against bots")
    return take_back(game, game.dump(states[to]), states[-1].ply, str(seat))


def _follow(game: Game[S], seats: tuple[str, ...], state: S, entry: Json, draw: Draw) -> Step[S]:
    seat, action = entry.get("seat"), entry["action"]
    if action.get("type") == "call":
        return call(game, state)
    if action.get("type") == "resign":
        if seat not in seats:
            raise ReplayError("whoever resigns has no seat")
        winner = heir(game, state, seat)
        return Step(game.concede(state, winner), [{"type": "resign", "seat": seat}])
    if seat != state.actor:
        raise ReplayError(f"`seat` is not {state.actor}, who had to act")
    try:
        return game.apply(state, action, draw)
    except IllegalActionError as error:
        raise ReplayError(f"this action of {seat} is not legal") from error
