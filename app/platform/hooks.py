"""How a feature lets those above it take part in what it does, without knowing them."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """Its functions are added as their modules are imported, as tables are."""

    def __init__(self) -> None:
        self._functions: list[Callable[P, T]] = []

    def add(self, function: Callable[P, T]) -> Callable[P, T]:
        self._functions.append(function)
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [function(*args, **kwargs) for function in self._functions]
