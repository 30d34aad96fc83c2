"""The rules of alliances, for rooms, the arena, lessons and the check of a record.

Nothing binds anyone. These functions keep track of what was promised, and tell what breaks it.
"""

from engine.alliances.bargaining import AllianceError, check, negotiate, read_terms
from engine.alliances.keeping import (
    Due,
    breach,
    breaches,
    broken_by,
    due,
    follow,
    opening,
    shares_win,
    take_back,
    winners,
)
from engine.alliances.promising import give, read_promise
from engine.alliances.values import Change, Diplomacy, Offer, Pact, Promise, Terms

__all__ = [
    "AllianceError",
    "Change",
    "Diplomacy",
    "Due",
    "Offer",
    "Pact",
    "Promise",
    "Terms",
    "breach",
    "breaches",
    "broken_by",
    "check",
    "due",
    "follow",
    "give",
    "negotiate",
    "opening",
    "read_promise",
    "read_terms",
    "shares_win",
    "take_back",
    "winners",
]
