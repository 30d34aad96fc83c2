"""Checking a record: its secret, every draw, every action and the result."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from engine import alliances
from engine.core.options import BadRulesError
from engine.core.untrusted import fields, look_up, whole
from engine.game import DRAW, BadPositionError, is_take_back
from engine.records import fair
from engine.records.alliance_history import replay_with_alliances
from engine.records.reading import format_of
from engine.records.results import decided
from engine.registry import GAMES
from engine.replay import ReplayError, game_of, seating

_SECRET = re.compile("[0-9a-fA-F]{64}")
_NONCE = re.compile("[0-9a-zA-Z]{1,64}")
_MOST_OUTCOMES = 1_000_000
_HEADING = ("game", "room", "number", "rules", "position", "fair", "diplomacy")


class FlawError(ValueError):
    """The message names the first thing that is wrong in a record."""


class Verified(NamedTuple):
    """What a sound record amounts to."""

    game: str
    winner: str
    actions: int
    draws: int
    commitment: str


def verify(record: Mapping[str, Any]) -> Verified:
    """Check an untrusted record from first to last. Raises `FlawError`, and nothing else."""
    _check_heading(record)
    secret, nonces = _fairness(fields(record.get("fair")))
    steps, drawn = replay_with_alliances(record), 0
    for index, entry in enumerate(record["log"]):
        try:
            drawn = _check_draws(entry, secret, nonces, drawn)
            (state, _), diplomacy = next(steps)
        except ReplayError as error:
            raise FlawError(f"Entry {index} of the log: {error}.") from error
        except BadPositionError as error:
            raise FlawError(f"The position is impossible: {error}") from error
    if state.winner is None:
        raise FlawError(f"The log stops at entry {index}, before the end of the game.")
    winners = _winners(record, diplomacy, state)
    winner = winners[0] if winners else DRAW
    if record.get("winner") != winner:
        raise FlawError(f"`winner` is not what the log gives, which is {winner}.")
    _check_alliances(record, diplomacy, winners)
    return Verified(record["game"], winner, index, drawn, fair.commitment(secret))


def _winners(record: Mapping[str, Any], diplomacy: alliances.Diplomacy, state: Any) -> list[str]:
    """Who left, who never came, and an organiser's places are only the record's word."""
    game, seats = game_of(record), seating(record)
    if format_of(record) != 4:
        return alliances.winners(diplomacy, game, state)
    if record.get("corrected"):
        first = [seat for seat in seats if fields(record.get("places")).get(seat) == 1]
        return first if len(first) < len(seats) else []
    return decided(game, state, diplomacy, *_gone(record))[1]


def _gone(record: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The seats whose player left, and those whose player never came."""
    seats = {seat: fields(who) for seat, who in sorted(record["seats"].items())}
    left = [seat for seat, who in seats.items() if who.get("resigned") or who.get("replaced")]
    return left, [seat for seat, who in seats.items() if who.get("absent")]


def difference(record: Mapping[str, Any], original: Mapping[str, Any]) -> str | None:
    """The first way in which two verified records tell different games, names apart."""
    for field in _HEADING:
        if (record.get(field) or None) != (original.get(field) or None):
            return f"`{field}` differs"
    if record["seats"].keys() != original["seats"].keys():
        return "`seats` differs"
    if format_of(record) == 4 and record.get("winners") != original.get("winners"):
        return "`winners` differs"
    for index, (ours, theirs) in enumerate(zip_longest(record["log"], original["log"])):
        if _told(ours) != _told(theirs):
            return f"entry {index} of the log differs"
    return None


def _told(entry: object) -> list[object]:
    return [
        fields(entry).get(field) or None for field in ("seat", "action", "draws", "betray", "by")
    ]


def _check_heading(record: Mapping[str, Any]) -> None:
    if format_of(record) is None:
        raise FlawError("`format` is not one that this release reads.")
    if look_up(GAMES, record.get("game")) is None:
        raise FlawError(f"`game` is not one of {', '.join(GAMES)}.")
    try:
        game = game_of(record)
        seating({**record, "seats": fields(record.get("seats"))})
    except BadRulesError as error:
        raise FlawError(f"`rules`: {error}") from error
    except ReplayError as error:
        raise FlawError(f"`seats`: {error}.") from error
    if game.options and format_of(record) == 1:
        raise FlawError("`format` is 1, which has no house rules.")
    if not isinstance(record.get("log"), list) or not record["log"]:
        raise FlawError("`log` is not a list of entries.")
    actions = (fields(fields(entry).get("action")) for entry in record["log"])
    if format_of(record) in (1, 2) and any(map(is_take_back, actions)):
        raise FlawError(f"`format` is {format_of(record)}, which has no take-backs.")


def _check_alliances(
    record: Mapping[str, Any], diplomacy: alliances.Diplomacy, won: list[str]
) -> None:
    for index, (told, due) in enumerate(
        zip_longest(record.get("diplomacy", []), diplomacy.history)
    ):
        if due is None or not all(fields(told).get(field) == due[field] for field in due):
            raise FlawError(f"Step {index} of `diplomacy` is not what the log gives.")
        if due["op"] in ("betray", "renege") and not record["log"][due["at"]].get("betray"):
            raise FlawError(f"Entry {due['at']} of the log is a betrayal, and doesn't say so.")
    told = record.get("winners", won)
    if not isinstance(told, list | tuple) or sorted(map(str, told)) != sorted(won):
        raise FlawError(
            f"`winners` is not what the log gives, which is {', '.join(won) or 'none'}."
        )


def _fairness(given: Mapping[str, Any]) -> tuple[bytes, dict[str, str]]:
    secret, shown, nonces = given.get("secret"), given.get("commitment"), given.get("nonces", {})
    if not isinstance(secret, str) or not _SECRET.fullmatch(secret):
        raise FlawError("The secret is not 64 hexadecimal digits.")
    if not isinstance(shown, str) or shown.lower() != fair.commitment(bytes.fromhex(secret)):
        raise FlawError("The secret doesn't match the commitment.")
    if not isinstance(nonces, dict) or not all(
        isinstance(nonce, str) and _NONCE.fullmatch(nonce) for nonce in nonces.values()
    ):
        raise FlawError("The nonces are not 1 to 64 letters and digits each.")
    return bytes.fromhex(secret), nonces


def _check_draws(entry: object, secret: bytes, nonces: dict[str, str], drawn: int) -> int:
    """Check an entry's form and its draws, and give the number of the next draw."""
    if not isinstance(entry, dict) or not isinstance(entry.get("action"), dict):
        raise ReplayError("it has no action")
    draws = entry.get("draws", [])
    if not isinstance(draws, list) or not all(map(_is_draw, draws)):
        raise ReplayError("`draws` is not a list of [k, outcome]")
    for number, (k, logged) in enumerate(draws, drawn):
        if logged != (due := fair.outcome(secret, nonces, number, k)):
            raise ReplayError(
                f"draw {number} is logged as [{k}, {logged}], "
                f"but the secret and the nonces give [{k}, {due}]"
            )
    return drawn + len(draws)


def _is_draw(draw: object) -> bool:
    return (
        isinstance(draw, list)
        and len(draw) == 2
        and whole(draw[0], 1, _MOST_OUTCOMES) is not None
        and whole(draw[1], -_MOST_OUTCOMES, _MOST_OUTCOMES) is not None
    )
