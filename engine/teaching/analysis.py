"""A finished game, weighed: chances, turning points, mistakes, and luck against skill."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from engine import alliances
from engine.alliances import Diplomacy
from engine.bots.judging import Judge, breaks_a_line, has_choice, logged_choice
from engine.core.strategy import Strategy
from engine.game import Action, Game, Json, is_take_back, is_undo, present
from engine.records.alliance_history import replay_with_alliances
from engine.registry import strongest
from engine.replay import game_of, seating

MODEL = "network-5"
"""Names what makes an analysis. It changes whenever a game would be analysed differently."""

_TURNING_POINTS, _SWING = 5, 0.05
_MISTAKES = 3
_EXPLAINED = ("cost", "better", "reason", "kind", "facts", "lines", "marks")
NEGLIGIBLE = 0.01
"""A choice that gives away less than this chance counts as the best."""


def analyse_steps(record: Mapping[str, Any], start: int, stop: int) -> list[Json]:
    """The findings on the log's entries from `start` to just before `stop`, as JSON."""
    told = [
        (step.state, diplomacy) for step, diplomacy in islice(replay_with_alliances(record), stop)
    ]
    return [_step(record, told, index) for index in range(start, len(told))]


def summarise(record: Mapping[str, Any], steps: Sequence[Json]) -> Json:
    """The analysis of a game, from the findings on each entry of its log."""
    log, kept = record["log"], _kept(record["log"])
    steps = _counted_once(log, steps, kept)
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
            "luck": round(sum(steps[n]["luck"][seat] for n in kept if "luck" in steps[n]), 3),
            "skill": round(0 - sum(steps[n]["cost"] for n in own), 3),
            "decisions": len(own),
            "best": sum(steps[n]["cost"] < NEGLIGIBLE for n in own),
        }
        if by_bot := sum(log[n]["seat"] == seat and "cost" in steps[n] for n in standins):
            seats[seat]["by_bot"] = by_bot
        mistakes += [
            {"frame": n, "seat": seat, "action": log[n]["action"]}
            | {field: steps[n][field] for field in _EXPLAINED if field in steps[n]}
            for n in [n for n in own if "kind" in steps[n] and n not in lucky][:_MISTAKES]
        ]
    return {
        "model": MODEL,
        "chances": [step["chances"] for step in steps],
        "turning_points": points,
        "mistakes": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
        "seats": seats,
        "choices": [
            {"frame": n, "seat": log[n]["seat"]}
            | {field: steps[n][field] for field in ("cost", "kind") if field in steps[n]}
            for n in choices
        ],
        **present(betrayals=betrayals, rough=steps[0].get("rough")),
    }


def forecaster(game: Game[Any], diplomacy: Diplomacy) -> Strategy[Any]:
    """What gives the chances at a table with these alliances."""
    strategy = strongest(game.name)
    return strategy.allied(*diplomacy.pacts[0].seats) if diplomacy.pacts else strategy


def _step(record: Mapping[str, Any], told: Sequence[tuple[Any, Diplomacy]], index: int) -> Json:
    game, seats, entry = game_of(record), seating(record), record["log"][index]
    state, strategy = told[index][0], forecaster(game, told[index][1])
    if state.winner is None:
        chances = strategy.chances(state)
    else:
        chances = [
            seat == state.winner if state.winner in seats else 1 / len(seats) for seat in seats
        ]
    found: Json = {"chances": _shares(seats, chances)}
    if index == 0 and strategy.is_rough(state):
        found["rough"] = True
    if index == 0 or breaks_a_line(entry["action"]):
        return found
    before, diplomacy = told[index - 1]
    action = game.canonical(before, entry["action"])
    if entry.get("draws"):
        expected = strategy.expected(before, action)
        found["luck"] = _by_seat(seats, [a - b for a, b in zip(chances, expected, strict=True)])
    if has_choice(game, before):
        judge, line = logged_choice(game, before, diplomacy, record["log"], index)
        began = (n for n in range(index - 1, 0, -1) if told[n - 1][0].turn != before.turn)
        found |= judge.findings(action, line) | {"turn": next(began, 0)}
        if line:
            found["until"] = index + len(line)
    if entry.get("betray"):
        found |= _betrayal(game, before, diplomacy, action)
    return found


def _betrayal(game: Game[Any], state: Any, diplomacy: Diplomacy, action: Action) -> Json:
    """The chances after a betrayal, beside those after the best action that kept its word."""
    judge, seats = Judge(game, state, diplomacy), tuple(game.standing(state))
    loyal = judge.best(judge.state)
    if not diplomacy.words(state.actor) or alliances.breach(diplomacy, game, state, loyal.action):
        return {}
    apart = Judge(game, state, Diplomacy())  # Or the two would not be weighed alike.
    choices = {"played": action, "loyal": loyal.action}
    weighed = {name: apart.weigh(apart.state, each) for name, each in choices.items()}
    return {"betrayal": {name: _shares(seats, each.chances) for name, each in weighed.items()}}


def _stood_in(record: Mapping[str, Any], entry: Json) -> bool:
    """Whether a bot played this entry in a person's place."""
    return entry.get("by") == "bot" and "bot" not in (record["seats"][entry["seat"]] or {})


def _kept(log: Sequence[Json]) -> list[int]:
    """The entries after the start, less each `undo` or take-back and what it took back."""
    kept: list[int] = []
    for index, entry in enumerate(log[1:], 1):
        if is_take_back(entry["action"]):
            del kept[bisect_right(kept, entry["action"]["to"]) :]
        elif is_undo(entry["action"]):
            while kept and not log[kept[-1]].get("draws"):
                kept.pop()
        else:
            kept.append(index)
    return kept


def _counted_once(log: Sequence[Json], steps: Sequence[Json], kept: list[int]) -> list[Json]:
    """A line is charged where it leaves the best one, and a turn has one mistake at most."""
    steps, charged, costly = list(steps), 0, list[int]()
    for n in kept:
        if n < charged:
            steps[n] = {field: each for field, each in steps[n].items() if field not in _EXPLAINED}
        elif "better" in steps[n]:
            charged = steps[n].get("until", 0)
            costly += [n] * ("kind" in steps[n])
    costly.sort(key=lambda n: steps[n]["cost"])
    worst = {(log[n]["seat"], log[n].get("by"), steps[n]["turn"]): n for n in costly}
    for n in {*costly} - {*worst.values()}:
        steps[n] = {field: each for field, each in steps[n].items() if field != "kind"}
    return steps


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
        elif "kind" in step:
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
