"""What the actor may do."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from engine.core.untrusted import fields, look_up, whole
from engine.game import Action, IllegalActionError
from engine.games.groove.rules import actions, walks
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.spots import (
    BIT,
    PAWN,
    PAWNS_OF,
    RESCUE,
    SPOT,
    TAKEN,
    mask,
    members,
)
from engine.games.groove.rules.state import GrooveState, Obstacles, Pawns, afield, obstacles, put


def legal(state: GrooveState) -> list[Action]:
    """All that the actor may do."""
    if state.phase == "move":
        free, around = unfrozen(state), obstacles(state.board, state.pawns, state.colour)
        return _forced(state) or _choices(state, free, around)
    if state.phase == "roll":
        return [actions.ROLL]
    if state.phase == "groove":
        return [*_legs(state, state.movers), actions.UNDO]
    if state.phase == "place":
        pawn = state.taken[0]
        return [actions.PLACE[pawn][spot] for spot in way_back(state.board, state.pawns, pawn // 4)]
    return []


def canonical(state: GrooveState, action: Mapping[str, Any]) -> Action:
    """The member of `legal` that `action` means. A move is found without listing the others."""
    meant = _parse(fields(action))
    if meant is None or meant not in _alike(state, meant):
        raise IllegalActionError("This action is not possible now.")
    return meant


def forced_exits(state: GrooveState) -> list[Action]:
    """The moves out of the rescue zone, where the rules allow nothing else while there is one."""
    if state.rules.rescue == "free" or state.phase != "move":
        return []
    waiting = [pawn for pawn in unfrozen(state) if state.pawns[pawn] == RESCUE]
    return _moves(state, waiting)


def opening_moves(state: GrooveState) -> list[Action]:
    """The moves that end at home, where the first turn of a game for two allows nothing else."""
    if state.turns or state.rules.opening == "free" or state.phase != "move":
        return []
    lines = mask(spot for colour in state.colours for spot in state.board.sides[colour].start)
    if len(state.colours) > 2 or mask(state.pawns) != lines:
        return []
    found = _moves(state, unfrozen(state))
    return [move for move in found if BIT[SPOT[move["to"]]] & state.side.home]


def _forced(state: GrooveState) -> list[Action]:
    return forced_exits(state) or opening_moves(state)


def moves(
    pawns: Pawns, free: Sequence[int], die: int, around: Obstacles, rules: GrooveRules
) -> tuple[dict[int, list[int]], bool]:
    """Where each of a colour's `free` pawns may move, and whether nothing but these is legal.

    By the `rescue` rule, that is so of the moves out of the rescue zone, while there is one.
    """
    sides = rules.board.sides
    found = {pawn: walks.ends(sides[pawn // 4], pawns[pawn], die, *around) for pawn in free}
    if rules.rescue == "first" and (
        exits := {pawn: ends for pawn, ends in found.items() if ends and pawns[pawn] == RESCUE}
    ):
        return exits, True
    return found, False


def unfrozen(state: GrooveState) -> list[int]:
    """The pawns that may act this turn."""
    return [pawn for pawn in PAWNS_OF[state.colour] if pawn not in state.frozen]


def way_back(board: Board, pawns: Pawns, colour: int) -> list[int]:
    """Where a pawn sent back may go: a free spot of its start line, or else its rescue zone."""
    return [spot for spot in board.sides[colour].start if spot not in pawns] or [RESCUE]


def first_legs(
    board: Board, pawns: Pawns, pawn: int, movers: Sequence[int], die: int
) -> Iterator[tuple[int, int]]:
    """The (steps, end) of each first leg of `pawn` after which another mover can play the rest."""
    side, origin = board.sides[pawn // 4], pawns[pawn]
    occupied, barred = obstacles(board, pawns, pawn // 4)
    others = [pawns[other] for other in movers if other != pawn]
    for steps in range(1, die):
        for end in walks.ends(side, origin, steps, occupied, barred):
            then = (occupied ^ BIT[origin] | BIT[end], barred ^ BIT[origin] | BIT[end])
            for other in others:
                if walks.landings(side, other, die - steps, *then):
                    yield steps, end
                    break


def landed(pawns: Pawns, pawn: int, end: int) -> Pawns:
    """The pawns once one has walked to `end`, and taken whatever stood there."""
    return put(put(pawns, pawns.index(end), TAKEN) if end in pawns else pawns, pawn, end)


def _parse(action: Mapping[str, Any]) -> Action | None:
    kind = action.get("type")
    if kind == "leg":
        table = actions.LEG.get(whole(action.get("steps"), 1, 5) or 0)
    else:
        table = look_up(actions.WITH_A_PAWN, kind)
    if table is None:
        return look_up(actions.PLAIN, kind)
    pawn, spot = look_up(PAWN, action.get("pawn")), look_up(SPOT, action.get("to"))
    return None if pawn is None or spot is None or spot == TAKEN else table[pawn][spot]


def _choices(state: GrooveState, free: Sequence[int], around: Obstacles) -> list[Action]:
    side, die, bombs = state.side, state.die, state.board.bombs
    found, blasts, stuck = list[Action](), list[Action](), True
    for pawn in free:
        origin = state.pawns[pawn]
        fronts = walks.fronts(side, origin, die, around[0])
        if ends := fronts[die] ^ fronts[die] & around[1]:
            found += _moves_to(pawn, ends)
            stuck = stuck and BIT[origin] & side.finish_line > 0
        if near := reduce(or_, fronts) & bombs:
            blasts += [actions.BOMB[pawn][bomb] for bomb in members(near)]
    return [
        *found,
        *blasts,
        *_sacrifices(state, free, around),
        *(_retreats(state) if stuck else ()),
    ]


@lru_cache(maxsize=8192)
def _moves_to(pawn: int, ends: int) -> list[Action]:
    return [actions.MOVE[pawn][end] for end in members(ends)]


def _alike(state: GrooveState, action: Action) -> list[Action]:
    """A part of `legal` that holds `action` if the whole does."""
    pawn = PAWN.get(action.get("pawn", ""))
    if action["type"] == "move" and state.phase == "move" and not _forced(state):
        return _moves(state, [each for each in unfrozen(state) if each == pawn])
    if state.phase == "groove":
        return [*_legs(state, [each for each in state.movers if each == pawn]), actions.UNDO]
    return legal(state)


def _moves(state: GrooveState, pawns: Sequence[int]) -> list[Action]:
    around, found = obstacles(state.board, state.pawns, state.colour), []
    for pawn in pawns:
        found += _moves_to(pawn, walks.landings(state.side, state.pawns[pawn], state.die, *around))
    return found


def _sacrifices(state: GrooveState, pawns: Sequence[int], around: Obstacles) -> list[Action]:
    out = afield(state.board, state.pawns, state.colour)
    if len(out) < 3 or state.die == 1:
        return []
    found: list[Action] = []
    spots = way_back(state.board, state.pawns, state.colour)
    for pawn in out:
        if pawn in pawns:
            movers = [other for other in out if other != pawn]
            if _surely_two_legs(state, movers, around):
                found += map(actions.GROOVE[pawn].__getitem__, spots)
                continue
            for spot in spots:
                after = put(state.pawns, pawn, spot)
                if any(any(first_legs(state.board, after, m, movers, state.die)) for m in movers):
                    found.append(actions.GROOVE[pawn][spot])
    return found


def _surely_two_legs(state: GrooveState, movers: Sequence[int], around: Obstacles) -> bool:
    """A quick try of two movers, with the start line full and the sacrifice still in their way."""
    side, first, second = state.side, state.pawns[movers[0]], state.pawns[movers[1]]
    occupied, barred = around[0] | side.start_line, around[1] | side.start_line
    taken = walks.landings(side, first, 1, occupied, barred)
    taken &= -taken
    return bool(
        taken and walks.landings(side, second, state.die - 1, occupied | taken, barred | taken)
    )


def _legs(state: GrooveState, pawns: Sequence[int]) -> list[Action]:
    if state.left == state.die:
        return [
            actions.LEG[steps][pawn][end]
            for pawn in pawns
            for steps, end in first_legs(state.board, state.pawns, pawn, state.movers, state.die)
        ]
    around = obstacles(state.board, state.pawns, state.colour)
    return [
        actions.LEG[state.left][pawn][end]
        for pawn in pawns
        for end in walks.ends(state.side, state.pawns[pawn], state.left, *around)
    ]


def _retreats(state: GrooveState) -> list[Action]:
    """Or the pass: for when no pawn short of the finish line has a move."""
    colour = state.colour
    spots, out = (
        way_back(state.board, state.pawns, colour),
        afield(state.board, state.pawns, colour),
    )
    return [actions.RETREAT[pawn][spot] for pawn in out for spot in spots] or [actions.PASS]
