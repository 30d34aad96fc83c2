"""The rules of alliances, for rooms, the arena, lessons and the check of a record.

Nothing binds anyone. These functions keep track of what was promised, and tell what breaks it.
"""

from engine.alliances.bargaining import AllianceError, check, negotiate, read_terms
from engine.alliances.keeping import (
    Due,
    breach,
    breaches,
    due,
    follow,
    opening,
    shares_win,
    take_back,
    winners,
)
from engine.alliances.values import Change, Diplomacy, Favour, Offer, Pact, Terms

__all__ = [
    "AllianceError",
    "Change",
    "Diplomacy",
    "Due",
    "Favour",
    "Offer",
    "Pact",
    "Terms",
    "breach",
    "breaches",
    "check",
    "due",
    "follow",
    "negotiate",
    "opening",
    "read_terms",
    "shares_win",
    "take_back",
    "winners",
]
