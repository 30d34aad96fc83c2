"""Reading the fields of actions and positions, which may be any JSON at all."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from engine.game import BadPositionError

T = TypeVar("T")


def fields(value: object) -> Mapping[str, Any]:
    """`value` if it is an object. Anything else has no fields."""
    return value if type(value) is dict or isinstance(value, Mapping) else {}


def look_up(table: Mapping[str, T], name: object) -> T | None:
    """What `name` stands for, if it is a name in `table`."""
    return table.get(name) if isinstance(name, str) else None


def whole(value: object, low: int, high: int) -> int | None:
    """`value` if it is an integer from `low` to `high`. Booleans and floats are not."""
    return value if type(value) is int and low <= value <= high else None


def number_in(
    position: Mapping[str, Any], field: str, low: int, high: int, default: int | None = None
) -> int:
    """A position's integer, which is required unless it has a default."""
    value = whole(position.get(field, default), low, high)
    if value is None:
        raise BadPositionError(f"`{field}` must be a whole number from {low} to {high}.")
    return value


def choice_in(position: Mapping[str, Any], field: str, choices: tuple[str, ...]) -> str:
    """A position's field that names one of `choices`."""
    value = position.get(field)
    if not isinstance(value, str) or value not in choices:
        raise BadPositionError(f"`{field}` must be one of {', '.join(choices)}.")
    return value


def names_in(position: Mapping[str, Any], field: str, known: Collection[str]) -> list[str]:
    """A position's optional list of distinct pieces."""
    names = position.get(field, [])
    if (
        not isinstance(names, list)
        or not all(isinstance(name, str) and name in known for name in names)
        or len(set(names)) != len(names)
    ):
        raise BadPositionError(f"`{field}` must list pieces of this game, each once.")
    return names
