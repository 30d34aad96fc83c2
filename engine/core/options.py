"""House rules: the options that a game declares, and reading a choice of them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Options = dict[str, Any]
"""A value for some of a game's options. The others are at their first value."""


class BadRulesError(ValueError):
    """No game is played by these rules. The message names the option or the value."""


class HouseRule(NamedTuple):
    """One option of a game."""

    first: bool | int | str
    """Its value in the game as first released."""
    values: Sequence[bool | int | str]
    """All that it may be, as a tuple or a range."""
    players: int | None = None
    """The number of players that any other value needs."""

    def describe(self) -> dict[str, Any]:
        """Its wire form."""
        found: dict[str, Any] = {"default": self.first}
        if isinstance(self.values, range):
            found |= {"min": self.values[0], "max": self.values[-1]}
        else:
            found["values"] = list(self.values)
        return found | ({"players": self.players} if self.players else {})


class Preset(NamedTuple):
    """A choice of options that is offered by name."""

    options: Options
    turns: Mapping[int, int]
    """By number of players, the median of the turns in a game: see `python -m bench.presets`."""


def read_options(known: Mapping[str, HouseRule], untrusted: object) -> Options:
    """The options that are not at their first value. Raises `BadRulesError`."""
    if not isinstance(untrusted, Mapping):
        raise BadRulesError("`rules` must be an object of options.")
    for name, value in untrusted.items():
        if name not in known:
            raise BadRulesError(f"{_quoted(name)} is not an option. They are {', '.join(known)}.")
        rule = known[name]
        if type(value) is not type(rule.first) or value not in rule.values:
            raise BadRulesError(f"`{name}` can't be {_quoted(value)}. It is {_allowed(rule)}.")
    return {
        name: untrusted[name]
        for name, rule in known.items()
        if untrusted.get(name, rule.first) != rule.first
    }


def changed(known: Mapping[str, HouseRule], values: Sequence[object]) -> Options:
    """The same, from a trusted value for each option in turn."""
    pairs = zip(known.items(), values, strict=True)
    return {name: value for (name, rule), value in pairs if value != rule.first}


def _allowed(rule: HouseRule) -> str:
    if isinstance(rule.values, range):
        return f"a whole number from {rule.values[0]} to {rule.values[-1]}"
    return "one of " + ", ".join(map(_quoted, rule.values))


def _quoted(value: object) -> str:
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value)[:60]
    return "a list" if isinstance(value, list) else "an object"
