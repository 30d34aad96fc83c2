"""Ratings, by openskill's Plackett-Luce model. Bots are fixed marks."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """On a scale where a newcomer and the `medium` bot have 1,500."""
        return round(1500 + POINTS * (self.mu - _MODEL.mu))


POINTS = 30
"""For one unit of `mu`. A lead of 100 points then wins about two games in three."""
_MARKS = {"easy": 16.0, "medium": 25.0, "hard": 29.0, "expert": 32.0}
"""Spaced by how often each level beats the one below in games of two."""


def of_bot(level: str) -> Rating:
    return Rating(_MARKS[level], 1.0)


def after_game(before: Mapping[str, Rating], places: Mapping[str, int]) -> dict[str, Rating]:
    """Each seat's new rating. Seats with the same place, as two winners have, draw."""
    ranks = [float(places[seat]) for seat in before]
    rated = _MODEL.rate([[_MODEL.rating(*rating)] for rating in before.values()], ranks)
    return {seat: Rating(new.mu, new.sigma) for seat, (new,) in zip(before, rated, strict=True)}
