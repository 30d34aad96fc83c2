"""What the player may do."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement
from typing import Any

from engine.core.untrusted import fields, look_up, whole
from engine.game import Action, IllegalActionError
from engine.games.loufok.rules.board import (
    ATTACK,
    CARD,
    CARDS,
    DEFENCE,
    DIRECTIONS,
    LINES,
    MOST_DISCARDED,
    NAMES,
    PIECE,
    PIECES,
    PIECES_OF,
    SQUARE,
    facing,
)
from engine.games.loufok.rules.state import Cards, LoufokState
from engine.games.loufok.rules.totals import Search

UNDO: Action = {"type": "undo"}
ROLL: dict[int, Action] = {dice: {"type": "roll", "dice": dice} for dice in (1, 2)}
ATTACKS = [{"type": "attack", "piece": piece} for piece in PIECES]
DEFENCES = [{"type": "defend", "piece": piece} for piece in PIECES]
LEG = [
    {square: {"type": "leg", "piece": piece, "to": name} for square, name in NAMES.items()}
    for piece in PIECES
]
PASS = {
    cards: {"type": "pass", "discard": [CARDS[card] for card in cards]}
    for count in range(MOST_DISCARDED + 1)
    for cards in combinations_with_replacement(range(len(CARDS)), count)
}


def legal(state: LoufokState) -> list[Action]:
    """All that the player may do."""
    if state.phase == "prepare":
        return _preparations(state)
    if state.phase == "move":
        return [*_legs(state), UNDO] if _can_undo(state) else list(_legs(state))
    if state.phase == "pass":
        return [action for cards, action in PASS.items() if can_discard(state.hand, cards)]
    return []


def canonical(state: LoufokState, action: Mapping[str, Any]) -> Action:
    """The member of `legal` that `action` means. A leg is checked without listing the others."""
    meant = _parse(fields(action))
    if meant is None:
        allowed = False
    elif state.phase != "move":
        allowed = meant in legal(state)
    elif meant["type"] == "leg":
        allowed = _is_leg(state, PIECE[meant["piece"]], SQUARE[meant["to"]])
    else:
        allowed = meant is UNDO and _can_undo(state)
    if meant is None or not allowed:
        raise IllegalActionError("This action is not possible now.")
    return meant


def rolls(state: LoufokState) -> list[Action]:
    """The rolls that the player may choose from."""
    return [ROLL[1]] if state.one_die else list(ROLL.values())


def can_discard(hand: Cards, cards: tuple[int, ...]) -> bool:
    """Whether `hand` holds all these cards."""
    return all(cards.count(card) <= hand[card] for card in cards)


def line(state: LoufokState, action: Action) -> tuple[int, int, int]:
    """The card, pips and step of a legal leg, as its side sees the board."""
    origin = facing(state.side, state.pieces[PIECE[action["piece"]]])
    return LINES[origin][facing(state.side, SQUARE[action["to"]])]


def _can_undo(state: LoufokState) -> bool:
    return bool(state.laid) and not state.rules.forfeit


def _parse(action: Mapping[str, Any]) -> Action | None:
    kind, piece = action.get("type"), look_up(PIECE, action.get("piece"))
    if kind == "undo":
        return UNDO
    if kind == "roll":
        return ROLL.get(whole(action.get("dice"), 1, 2) or 0)
    if kind == "pass":
        names = action.get("discard", [])
        if not isinstance(names, list) or len(names) > MOST_DISCARDED:
            return None
        cards = [card for name in names if (card := look_up(CARD, name)) is not None]
        return PASS[tuple(sorted(cards))] if len(cards) == len(names) else None
    if piece is None:
        return None
    if kind == "leg":
        square = look_up(SQUARE, action.get("to"))
        return None if square is None else LEG[piece][square]
    return look_up({"attack": ATTACKS[piece], "defend": DEFENCES[piece]}, kind)


def _preparations(state: LoufokState) -> list[Action]:
    found: list[Action] = []
    if state.hand[ATTACK]:
        found += [ATTACKS[p] for p in PIECES_OF[1 - state.side] if p not in state.blocked]
    if state.hand[DEFENCE]:
        found += [DEFENCES[p] for p in PIECES_OF[state.side] if p in state.blocked]
    return [*found, *rolls(state)]


def _legs(state: LoufokState) -> Iterator[Action]:
    search, side = Search.of(state), state.side
    empty = search.empty
    for piece in PIECES_OF[side]:
        if piece in state.blocked:
            continue
        origin = facing(side, state.pieces[piece])
        for step, card in DIRECTIONS:
            end = origin
            for left in reversed(range(state.left if state.hand[card] else 0)):
                end += step
                if end < 0 or not empty >> end & 1:
                    break
                if state.rules.forfeit or search.can_follow(origin, end, card, left):
                    yield LEG[piece][facing(side, end)]


def _is_leg(state: LoufokState, piece: int, square: int) -> bool:
    origin, end = facing(state.side, state.pieces[piece]), facing(state.side, square)
    if piece not in PIECES_OF[state.side] or piece in state.blocked or end not in LINES[origin]:
        return False
    card, pips, step = LINES[origin][end]
    search = Search.of(state)
    clear = all(search.empty >> origin + step * n & 1 for n in range(1, pips + 1))
    left = state.left - pips
    return clear and search.can_follow(
        origin, end, card, min(left, 0) if state.rules.forfeit else left
    )
