"""Games of Loufok that a network plays against itself, and what it should learn from them.

A side chooses without seeing the other hand. The targets come from the chances with both hands
known, averaged over the dice, so that little luck is left in them.
"""

import numpy as np

from engine.games.loufok.ai.inputs import CARDS, CLOCK, HIDDEN, LENGTH, NEED, NO_NEED, SIEGE
from engine.games.loufok.rules.board import DEALT, DECK, FILES, HAND, MOST_PIPS
from engine.networks import Floats, Network
from training.compiled import Ints, compiled, copy
from training.loufok import moves, player
from training.loufok.weighing import Desk, describe, desk_for, weigh

_GAMES, _WITHOUT_SIEGE = 50, 17
"""In one round of training."""
_MOST_TURNS = 50
_TRACE = 0.7
_DECK = np.array(DECK)
_STRAYING = 0.1
"""How often the total is drawn evenly, whatever the dice, so that rare positions are seen too."""


def play(network: Network, done: float) -> tuple[Ints, Floats]:
    """See `training.learning.Play`."""
    desk = desk_for(network)
    games = [_game(desk, number >= _WITHOUT_SIEGE) for number in range(_GAMES)]
    rows, aims = (np.concatenate(each) for each in zip(*games, strict=True))
    on = np.empty((len(rows), desk.on.shape[1]), np.uint16)
    describe(rows, len(rows), on)
    return on, np.stack([aims, 1 - aims], axis=1).clip(0, 1)


@compiled
def _game(desk: Desk, siege: bool) -> tuple[Ints, Floats]:
    """Six rows a turn, with their returns: in secret, openly and once drawn; and each mirrored."""
    row, pile = np.zeros(LENGTH, np.int64), _DECK.copy()
    for piece in range(CARDS):
        row[piece] = piece % FILES
    row[CLOCK], row[SIEGE] = moves.STALL, siege
    for side in range(2):
        moves.draw(row, side, DEALT, pile, _DECK)
    rows, turns = np.empty((6 * _MOST_TURNS, LENGTH), np.int64), 0
    guessed, searched = np.empty(_MOST_TURNS), np.empty(_MOST_TURNS)
    while turns < _MOST_TURNS:
        for n in range(6):
            if n == 4:
                moves.draw(row, 1, HAND, pile, _DECK)
            copy(row, rows[6 * turns + n])
            rows[6 * turns + n, HIDDEN] = n < 2
            if n % 2:
                moves.mirror(rows[6 * turns + n])
        copy(row, desk.rows[0])
        weigh(desk, 1)
        guessed[turns] = desk.chances[0, 0]
        row = moves.handed_on(row)
        chance, over = _turn(desk, row)
        searched[turns] = 1 - chance
        turns += 1
        if over:
            break
    aims, surprise = np.empty(6 * turns, np.float32), 0.0
    for turn in range(turns - 1, -1, -1):
        aim = searched[turn] - _TRACE * surprise
        surprise = aim - guessed[turn]
        for n in range(6):
            aims[6 * turn + n] = aim
    return rows[: 6 * turns], aims


@compiled
def _turn(desk: Desk, row: Ints) -> tuple[float, bool]:
    """Play on `row`. Gives the side's chance before its roll, and whether the game has ended."""
    row[HIDDEN] = 1
    row[CLOCK] -= 1
    player.defend(desk, row)
    rows = player.outcomes(desk, row)
    player.attack(desk, rows)
    dice = player.averaged(desk, rows, -1)[1]
    for total in range(MOST_PIPS + 1):
        rows[total, HIDDEN] = 0
    player.averaged(desk, rows, -1)
    chance = 0.0
    for total in range(MOST_PIPS + 1):
        chance += player.ODDS[dice, total] * desk.chances[total, 0]
    total = np.random.randint(1, 7) + dice * np.random.randint(1, 7)
    if np.random.random() < _STRAYING:
        total = np.random.randint(1, MOST_PIPS + 1)
    copy(rows[total], row)
    return chance, desk.on[total, NEED] == NO_NEED or row[CLOCK] <= 0
