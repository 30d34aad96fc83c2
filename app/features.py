"""The features of the server, each after those that it builds on."""

from importlib import import_module

from app.platform.site import Feature

_INSTALLED = (
    "people",
    "invitations",
    "rooms",
    "matching",
    "results",
    "replays",
    "notices",
    "learning",
    "admin",
    "circles",
    "tournaments",
)
FEATURES: list[Feature] = [import_module(f"app.{name}.feature").FEATURE for name in _INSTALLED]
