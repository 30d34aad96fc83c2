"""The alliances of a record, played again beside its log."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from engine import alliances
from engine.alliances import AllianceError, Diplomacy, Offer
from engine.core.untrusted import fields, whole
from engine.game import Game, Json, Step, ends_unplayed, is_take_back
from engine.replay import ReplayError, game_of, replay, seating


def replay_with_alliances(record: Mapping[str, Any]) -> Iterator[tuple[Step[Any], Diplomacy]]:
    """Each entry's step, with the alliances as they stand until the next. Raises `ReplayError`.

    Of the record's `diplomacy`, only what was said is read. Betrayals and expiries follow from the
    rules, so the last value's `history` can be compared with the record's.
    """
    game, seats, said = game_of(record), seating(record), _said(record)
    before, diplomacy, past = None, Diplomacy(), list[Diplomacy]()
    for entry, step in zip(record["log"], replay(record), strict=True):
        if before is None:
            diplomacy = alliances.opening(game, step.state)
        elif is_take_back(entry["action"]):
            diplomacy = alliances.take_back(diplomacy, past[entry["action"]["to"]], step.state.ply)
        elif diplomacy.pacts or diplomacy.promises:
            resigns = ends_unplayed(entry["action"])
            action = (
                {**entry["action"], "seat": entry.get("seat")}
                if resigns
                else game.canonical(before, entry["action"])
            )
            diplomacy = alliances.follow(diplomacy, game, before, action, step.state).diplomacy
        before = step.state
        for word in said.get(before.ply, ()):
            diplomacy = _say(diplomacy, game, seats, before, word)
        past.append(diplomacy)
        yield step, diplomacy


def _said(record: Mapping[str, Any]) -> dict[int, list[Json]]:
    steps, said = record.get("diplomacy", []), dict[int, list[Json]]()
    if not isinstance(steps, list | tuple):
        raise ReplayError("`diplomacy` is not a list of steps")
    for step in map(fields, steps):
        if (at := whole(step.get("at"), 0, len(record["log"]) - 1)) is None:
            raise ReplayError("a step of `diplomacy` has no place in the log")
        if step.get("op") in ("accept", "break", "promise"):
            said.setdefault(at, []).append(dict(step))
    return said


def _say(
    diplomacy: Diplomacy, game: Game[Any], seats: tuple[str, ...], state: Any, word: Json
) -> Diplomacy:
    op, seat, other = word["op"], word.get("seat"), word.get("other")
    if seat not in seats or other not in seats:
        raise ReplayError("a step of `diplomacy` is not between two seats")
    try:
        if op == "promise":
            given = {field: word.get(field) for field in ("rounds", "hit", "spare")}
            fresh = replace(diplomacy, history=())
            promise = alliances.read_promise(fresh, game, state, seat, other, **given)
            return alliances.give(diplomacy, state, promise).diplomacy
        if op == "accept":  # Offers are private, so a record doesn't hold them.
            terms = alliances.read_terms(
                seats, seat, other, word.get("rounds"), word.get("strikes")
            )
            diplomacy = replace(diplomacy, offers=(Offer(other, seat, terms),))
        alliances.check(replace(diplomacy, history=()), game, state, seat, op, other)
    except AllianceError as error:
        raise ReplayError(
            f"in `diplomacy`, {seat} can't {op} with {other} ({error.code})"
        ) from error
    return alliances.negotiate(diplomacy, game, state, seat, op, other).diplomacy
