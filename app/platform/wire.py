"""The base of what is sent as JSON. A field at its default is left out, so nothing is null."""

import msgspec
from msgspec import Struct

from engine.game import Json


class Wire(Struct, kw_only=True, omit_defaults=True, gc=False):
    def plain(self) -> Json:
        """As dictionaries, which can be compared and patched."""
        fields: Json = msgspec.to_builtins(self)
        return fields
