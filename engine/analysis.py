"""A finished game, weighed: chances, turning points, mistakes, and luck against skill."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from engine import alliances
from engine.alliances import Diplomacy
from engine.game import Action, Json, ends_unplayed, is_undo
from engine.registry import STRATEGIES
from engine.replay import game_of, replay, seating
from engine.story import story
from engine.strategy import Effort, Option

MODEL = "linear-2"
"""Names what makes an analysis. It changes whenever a game would be analysed differently."""

_TURNING_POINTS, _SWING = 5, 0.05
_MISTAKES, _COSTLY = 3, 0.03
_NEGLIGIBLE = 0.01


def analyse_steps(record: Mapping[str, Any], start: int, stop: int) -> list[Json]:
    """The findings on the log's entries from `start` to just before `stop`, as JSON."""
    states = [step.state for step in islice(replay(record), stop)]
    found = [_step(record, states, index) for index in range(start, len(states))]
    for index, step in enumerate(found, start):
        if record["log"][index].get("betray"):
            _, diplomacy = next(islice(story(record), index - 1, None))
            step |= _betrayal(record, states[index - 1], diplomacy, index)
    return found


def analyse_step(record: Mapping[str, Any], index: int) -> Json:
    """The findings on one entry of the log."""
    return analyse_steps(record, index, index + 1)[0]


def summarise(record: Mapping[str, Any], steps: Sequence[Json]) -> Json:
    """The analysis of a game, from the findings on each entry of its log."""
    log, kept = record["log"], _kept(record["log"])
    standins = {n for n in kept if _stood_in(record, log[n])}
    choices = [n for n in kept if "cost" in steps[n] and n not in standins]
    points = _turning_points(log, steps, kept, standins)
    lucky = {point["frame"] for point in points if point["cause"] == "luck"}
    betrayals = [
        {"frame": n, **step["betrayal"]} for n, step in enumerate(steps) if "betrayal" in step
    ]
    seats, mistakes = {}, []
    for seat in seating(record):
        own = sorted(
            (n for n in choices if log[n]["seat"] == seat), key=lambda n: -steps[n]["cost"]
        )
        seats[seat] = {
            "luck": round(sum(step["luck"][seat] for step in steps if "luck" in step), 3),
            "skill": round(0 - sum(steps[n]["cost"] for n in own), 3),
            "decisions": len(own),
            "best": sum(steps[n]["cost"] < _NEGLIGIBLE for n in own),
        }
        if by_bot := sum(log[n]["seat"] == seat and "cost" in steps[n] for n in standins):
            seats[seat]["by_bot"] = by_bot
        mistakes += [
            {"frame": n, "seat": seat, "action": log[n]["action"]}
            | {field: steps[n][field] for field in ("cost", "better", "reason")}
            for n in [n for n in own if n not in lucky][:_MISTAKES]
            if steps[n]["cost"] >= _COSTLY
        ]
    return {
        "model": MODEL,
        "chances": [step["chances"] for step in steps],
        "turning_points": points,
        "mistakes": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
        "seats": seats,
        **({"betrayals": betrayals} if betrayals else {}),
    }


def _step(record: Mapping[str, Any], states: Sequence[Any], index: int) -> Json:
    game, strategy, seats = game_of(record), STRATEGIES[record["game"]], seating(record)
    state, entry = states[index], record["log"][index]
    if state.winner is None:
        chances = strategy.chances(state)
    else:
        chances = [
            seat == state.winner if state.winner in seats else 1 / len(seats) for seat in seats
        ]
    found: Json = {"chances": _shares(seats, chances)}
    if index == 0 or ends_unplayed(entry["action"]) or is_undo(entry["action"]):
        return found
    before = states[index - 1]
    action = game.canonical(before, entry["action"])
    if entry.get("draws"):
        expected = strategy.expected(before, action)
        found["luck"] = _by_seat(seats, [a - b for a, b in zip(chances, expected, strict=True)])
    if sum(not is_undo(each) for each in game.legal(before)) > 1:
        view = game.view(before, entry["seat"])
        side = (entry["seat"], alliances.opening(game, before).ally_of(entry["seat"]))
        found |= _judge(record["game"], view, [n for n, s in enumerate(seats) if s in side], action)
    return found


def _judge(game: str, view: Json, side: list[int], action: Action) -> Json:
    """Compare an action with the best for its seat or team, knowing only what its player knew."""
    strategy = STRATEGIES[game]
    state = strategy.imagine(view)

    def worth(option: Option) -> float:
        return sum(option.chances[seat] for seat in side)

    best = max(strategy.options(state, Effort.FULL), key=worth)
    if best.action == action:
        return {"cost": 0}
    played = max(map(worth, strategy.options(state, Effort.FULL, action)))
    return {
        "cost": round(max(0, worth(best) - played), 3),
        "better": best.action,
        "reason": strategy.reason(state, best.action),
    }


def _betrayal(record: Mapping[str, Any], state: Any, diplomacy: Diplomacy, index: int) -> Json:
    """The chances after a betrayal, beside those after the best action that kept its word."""
    game, strategy, seats = game_of(record), STRATEGIES[record["game"]], seating(record)
    ally, own = diplomacy.ally_of(state.actor), seats.index(state.actor)
    promise = alliances.due(diplomacy, game, state)
    action = game.canonical(state, record["log"][index]["action"])
    loyal = [
        option
        for only in (promise.actions if promise else [None])
        for option in strategy.options(state, Effort.FULL, only, ally)
    ]
    if ally is None or not loyal:
        return {}
    weighed = {"played": strategy.options(state, Effort.FULL, action), "loyal": loyal}
    return {
        "betrayal": {
            name: _shares(seats, max(options, key=lambda option: option.chances[own]).chances)
            for name, options in weighed.items()
        }
    }


def _stood_in(record: Mapping[str, Any], entry: Json) -> bool:
    """Whether a bot played this entry in a person's place."""
    return entry.get("by") == "bot" and "bot" not in (record["seats"][entry["seat"]] or {})


def _kept(log: Sequence[Json]) -> list[int]:
    """The entries after the start, less each `undo` and what it took back."""
    kept: list[int] = []
    for index, entry in enumerate(log[1:], 1):
        if not is_undo(entry["action"]):
            kept.append(index)
            continue
        while kept and not log[kept[-1]].get("draws"):
            kept.pop()
    return kept


def _turning_points(
    log: Sequence[Json], steps: Sequence[Json], kept: list[int], standins: set[int]
) -> list[Json]:
    """The largest swings. That of a costly choice is its cost, so that a step has one figure."""
    points = []
    for index in (index for index in kept if "seat" in log[index]):  # A call to stop has none.
        seat, step = log[index]["seat"], steps[index]
        swing = round(step["chances"][seat] - steps[index - 1]["chances"][seat], 3)
        if "luck" in step and abs(step["luck"][seat]) > step.get("cost", 0):
            cause = "luck"
        elif step.get("cost", 0) >= _COSTLY:
            cause, swing = "choice", -step["cost"]
        elif "cost" in step and swing > 0:
            cause = "choice"
        else:
            continue
        if abs(swing) >= _SWING:
            by = {"by": "bot"} if index in standins else {}
            points.append({"frame": index, "seat": seat, "swing": swing, "cause": cause, **by})
    largest = sorted(points, key=lambda point: -abs(point["swing"]))[:_TURNING_POINTS]
    return sorted(largest, key=lambda point: point["frame"])


def _by_seat(seats: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return {seat: round(float(value), 3) for seat, value in zip(seats, values, strict=True)}


def _shares(seats: Sequence[str], chances: Sequence[float]) -> dict[str, float]:
    """Rounded so that they still add up to 1."""
    shares = _by_seat(seats, chances)
    largest = max(shares, key=shares.__getitem__)
    shares[largest] = round(shares[largest] + 1 - sum(shares.values()), 3)
    return shares
