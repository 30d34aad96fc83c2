"""Valid boards of every shape, made by lot."""

from itertools import product

from engine.core.options import BadRulesError
from engine.games.groove.rules.board import board_of


def name(x, y):
    return f"{chr(ord('a') + x)}{y + 1}"


def generated(lots, size=None, density=None):
    """With a density of 1, every two neighbours are joined."""
    while True:
        width, share = size or lots.randint(8, 14), density or lots.choice([0.35, 0.5, 0.8])
        cells = list(product(range(width), repeat=2))
        lines = [
            f"{name(x, y)}-{name(x + dx, y + dy)}"
            for (x, y), (dx, dy) in product(cells, ((0, 1), (1, 0), (1, 1), (1, -1)))
            if (x + dx, y + dy) in cells and lots.random() < share
        ]
        orbits = [(x, y) for x, y in cells if x < width // 2 and y < (width + 1) // 2]
        lots.shuffle(orbits)
        near, far = (
            [name(*at) for at in orbits],
            [name(width - 1 - x, width - 1 - y) for x, y in orbits],
        )
        bombs = near[9 : 9 + lots.randint(1, 2)]
        file = {
            "name": "By lot",
            "size": width,
            "start": " ".join(near[:4]),
            "finish": " ".join(far[4:8]),
            "exit": lots.choice(near[:9]),
            "bombs": {b: " ".join(sorted({b, *lots.sample(near[8:] + far[8:], 9)})) for b in bombs},
            "centre": " ".join(lots.sample(lines, lots.choice([0, len(lines) // 10]))),
            "lines": " ".join(lines),
        }
        try:
            board_of(file)
        except BadRulesError:
            continue
        return file
