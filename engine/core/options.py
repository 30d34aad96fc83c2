"""House rules: the options that a game declares, and reading a choice of them."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from engine.game import HouseRule, Json, Options


class BadRulesError(ValueError):
    """No game is played by these rules. The message names the option or the value."""


class BadBoardError(BadRulesError):
    """Its `fault` says the same by a `code` and its values, for other languages."""

    def __init__(self, message: str, fault: Json) -> None:
        super().__init__(message)
        self.fault = fault


class Among(NamedTuple):
    """Makes a field of a game's rules a house rule: `goal: Annotated[int, Among((4, 3))] = 4`."""

    values: Sequence[bool | int | str]
    players: int | None = None
    file: Callable[[object], Any] | None = None


def declared(rules: type[NamedTuple]) -> dict[str, HouseRule]:
    """The options of a game, from the class of its rules. A field's default is its first value."""
    return {
        name: HouseRule(_plain(first), *rules.__annotations__[name].__metadata__[0])
        for name, first in rules._field_defaults.items()
    }


@lru_cache(maxsize=256, typed=True)
def changed(rules: NamedTuple) -> Options:
    """The options that are not at their first value. Treat them as read-only."""
    pairs = zip(rules._field_defaults.items(), rules, strict=True)
    return {name: _plain(value) for (name, first), value in pairs if value != first}


def over(winner: str, reason: str, rules: NamedTuple) -> Json:
    """A game's last event, which tells its house rules."""
    event: Json = {"type": "over", "winner": winner, "reason": reason}
    return event | {"rules": options} if (options := changed(rules)) else event


def read_options(known: Mapping[str, HouseRule], untrusted: object) -> Options:
    """The same as `changed`, from anywhere. Raises `BadRulesError`."""
    if not isinstance(untrusted, Mapping):
        raise BadRulesError("`rules` must be an object of options.")
    chosen = {}
    for name, value in untrusted.items():
        if name not in known:
            raise BadRulesError(f"{quoted(name)} is not an option. They are {', '.join(known)}.")
        rule = known[name]
        if rule.file and isinstance(value, Mapping):
            chosen[name] = rule.file(value).option
        elif type(value) is not type(rule.first) or value not in rule.values:
            raise BadRulesError(f"`{name}` can't be {quoted(value)}. It is {_allowed(rule)}.")
        elif value != rule.first:
            chosen[name] = value
    return {name: chosen[name] for name in known if name in chosen}


def _plain(value: Any) -> Any:
    return getattr(value, "option", value)


def _allowed(rule: HouseRule) -> str:
    if isinstance(rule.values, range):
        return f"a whole number from {rule.values[0]} to {rule.values[-1]}"
    return "one of " + ", ".join(map(quoted, rule.values)) + ", or a whole file" * bool(rule.file)


def quoted(value: object) -> str:
    """An untrusted value, short enough for a message."""
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value)[:60]
    return "a list" if isinstance(value, list) else "an object"
