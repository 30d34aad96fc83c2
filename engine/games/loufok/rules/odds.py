"""What one die and two dice give."""

from collections import Counter
from itertools import product

WAYS = {dice: Counter(map(sum, product(range(1, 7), repeat=dice))) for dice in (1, 2)}
"""`WAYS[dice][total]`: how many rolls give that total."""


def playable_rolls(dice: int, most: int) -> int:
    """How many rolls can be played, if totals up to `most` can."""
    return sum(ways for total, ways in WAYS[dice].items() if total <= most)


def playable_chance(dice: int, most: int) -> float:
    """The same as a chance, rounded for the wire."""
    return round(playable_rolls(dice, most) / WAYS[dice].total(), 3)
