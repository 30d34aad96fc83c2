"""Everything that can change a room: each class of this package that has a `tag`."""

import functools
import operator
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from app.rooms.model.commands.base import SENDABLE, Command


def _tagged(kind: type[Command]) -> Iterator[type[Command]]:
    for child in kind.__subclasses__():
        if child.__struct_config__.tag != child.__name__:
            yield child
        yield from _tagged(child)


for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

if TYPE_CHECKING:
    Sent = Command
    Logged = Command
else:
    Sent = functools.reduce(operator.or_, SENDABLE)
    """What a socket may send."""
    Logged = functools.reduce(operator.or_, _tagged(Command))
    """What a log may hold."""
