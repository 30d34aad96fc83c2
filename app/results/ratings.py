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


def after_game(
    before: Mapping[str, Rating], sides: Mapping[str, str], places: Mapping[str, int]
) -> dict[str, Rating]:
    """Each seat's new rating. The seats of a side are a team, with the best of their places.

    The model adds up a team's ratings, so each is first divided by the team's size: a player whose
    partner has left is then no underdog for being alone.
    """
    teams = [[seat for seat in before if sides[seat] == side] for side in sorted({*sides.values()})]
    if len(teams) < 2:
        return {}
    shares = [
        [_MODEL.rating(before[s].mu / len(team), before[s].sigma) for s in team] for team in teams
    ]
    rated = _MODEL.rate(shares, [float(min(places[seat] for seat in team)) for team in teams])
    return {
        seat: Rating(before[seat].mu + (new.mu - before[seat].mu / len(team)), new.sigma)
        for team, members in zip(teams, rated, strict=True)
        for seat, new in zip(team, members, strict=True)
    }
