"""A state as JSON: each viewer's view, the stored form, and the positions that people send."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from engine.core.options import changed
from engine.core.untrusted import choice_in, fields, look_up, names_in, number_in, whole
from engine.game import BadPositionError, Draw, Json
from engine.games.loufok.rules.board import (
    ATTACK,
    CARD,
    CARDS,
    DECK,
    HAND,
    MOST_PIPS,
    NAMES,
    PIECE,
    PIECES,
    SIDE,
    SIDES,
    SQUARE,
)
from engine.games.loufok.rules.options import LoufokRules
from engine.games.loufok.rules.play import rolled
from engine.games.loufok.rules.state import NO_CARDS, Cards, LoufokState, added, victory

_IN_A_POSITION = ("phase", "turn", "pieces", "blocked", "hand", "dice", "left", "stall")


def view(state: LoufokState, seat: str | None) -> Json:
    """What `seat` may know. Of all heaps of cards but its own hand, that is their size."""
    result: Json = {
        "ply": state.ply,
        "phase": state.phase,
        "turn": state.turn,
        "pieces": _write_pieces(state.pieces),
        "blocked": sorted([PIECES[piece] for piece in state.blocked]),
        "hands": {SIDES[0]: sum(state.hands[0]), SIDES[1]: sum(state.hands[1])},
        "pile": sum(state.pile),
        "discards": sum(state.reserve),
        "stall": state.stall,
    }
    if seat is not None:
        result["hand"] = _write_cards(state.hands[SIDE[seat]])
    if state.winner is None:
        result["actor"] = state.turn
    else:
        result.update(winner=state.winner, reason=state.reason)
    if state.dice:
        result["dice"] = list(state.dice)
    if state.left:
        result["left"] = state.left
    for piece, card in state.laid:
        result.setdefault("laid", {}).setdefault(PIECES[piece], []).append(CARDS[card])
        if state.before:
            result.setdefault("origins", {})[PIECES[piece]] = NAMES[state.before[piece]]
    if options := changed(state.rules):
        result["rules"] = options
        result |= {flag: True for flag in ("one_die", "forfeited") if getattr(state, flag)}
    return result


def dump(state: LoufokState) -> Json:
    """A spectator's view, and all that it leaves out."""
    heaps = (*state.hands, state.pile, state.reserve)
    return {
        **view(state, None),
        "cards": dict(zip((*SIDES, "pile", "discards"), map(_write_cards, heaps), strict=True)),
        "legs": [[PIECES[piece], CARDS[card]] for piece, card in state.laid],
        "total": state.total,
        "before": _write_pieces(state.before),
    }


def load(data: Mapping[str, Any]) -> LoufokState:
    """The state of a trusted dump."""
    heaps = {name: _read_cards(cards) for name, cards in data["cards"].items()}
    return _read_public(data)._replace(
        hands=(heaps[SIDES[0]], heaps[SIDES[1]]),
        pile=heaps["pile"],
        reserve=heaps["discards"],
        laid=tuple((PIECE[piece], CARD[card]) for piece, card in data["legs"]),
        total=data["total"],
        before=_read_pieces(data["before"]) if data["before"] else (),
    )


def _read_public(data: Mapping[str, Any]) -> LoufokState:
    """What a trusted view tells of the board, with no cards anywhere but those laid."""
    moving, laid = "left" in data, data.get("laid", {})
    return LoufokState(
        side=SIDE[data["turn"]],
        pieces=_read_pieces(data["pieces"]),
        hands=(NO_CARDS, NO_CARDS),
        pile=NO_CARDS,
        blocked=tuple(sorted(PIECE[name] for name in data["blocked"])),
        phase=data.get("phase", "prepare"),
        ply=data.get("ply", 0),
        stall=data["stall"],
        dice=tuple(data.get("dice", ())),
        left=data.get("left", 0),
        winner=data.get("winner"),
        reason=data.get("reason"),
        total=sum(data.get("dice", ())) if laid and "dice" in data else data.get("left", 0),
        laid=tuple((PIECE[piece], CARD[card]) for piece in laid for card in laid[piece]),
        before=_read_pieces({**data["pieces"], **data.get("origins", {})}) if moving else (),
        rules=LoufokRules(**data.get("rules", {})),
        one_die=data.get("one_die", False),
        forfeited=data.get("forfeited", False),
    )


def imagine(view: Json, seat: str | None, draw: Draw) -> LoufokState:
    """A state that fits a view, with the cards that `seat` can't see dealt by `draw`."""
    state = _read_public(view)
    own = NO_CARDS if seat is None else _read_cards(view["hand"])
    seen = Counter(card for _, card in state.laid) + Counter({ATTACK: len(state.blocked)})
    unseen = [card for card, n in enumerate(DECK) for _ in range(n - own[card] - seen[card])]

    def heap(size: int) -> Cards:
        cards = Counter(unseen.pop(draw(len(unseen))) for _ in range(size))
        return tuple(cards[card] for card in range(len(CARDS)))

    south, north = (own if side == seat else heap(view["hands"][side]) for side in SIDES)
    return state._replace(
        hands=(south, north), reserve=heap(view["discards"]), pile=heap(view["pile"])
    )


def _read_cards(cards: Mapping[str, int]) -> Cards:
    """A trusted hand."""
    return tuple(cards[name] for name in CARDS)


def position(state: LoufokState) -> Json | None:
    """What `read_position` needs to go on from `state`."""
    if state.phase not in ("prepare", "move") or state.laid:
        return None
    seen = view(state, state.turn)
    return {field: seen[field] for field in _IN_A_POSITION if field in seen}


def read_position(untrusted: object, rules: LoufokRules) -> LoufokState:
    """The state of a position, before the other hand is dealt. Raises `BadPositionError`."""
    given = fields(untrusted)
    phase = choice_in(given, "phase", ("prepare", "move", "pass"))
    state = _read_public(
        {
            "turn": choice_in(given, "turn", SIDES),
            "pieces": _checked_pieces(fields(given.get("pieces"))),
            "blocked": names_in(given, "blocked", PIECE),
            "stall": number_in(given, "stall", 0, rules.stall - 1, default=0),
            "rules": rules._asdict(),
        }
    )
    hand = _checked_hand(given.get("hand"))
    rest = tuple(count - held for count, held in zip(DECK, hand, strict=True))
    pile = added(rest, ATTACK, -len(state.blocked))
    if min(pile) < 0:
        raise BadPositionError(f"There are only {DECK[ATTACK]} attacks, laid or in hand.")
    state = state._replace(hands=state.holding(hand), pile=pile)
    for side, name in enumerate(SIDES):
        if victory(state, side):
            raise BadPositionError(f"{name} has already won.")
    if phase != "prepare":
        state = rolled(state, *_checked_roll(given))
    if phase == "pass" and state.phase == "move":
        raise BadPositionError("This total can be played, so there is no pass.")
    return state


def _checked_pieces(pieces: Mapping[str, Any]) -> Mapping[str, str]:
    if pieces.keys() != PIECE.keys():
        raise BadPositionError("`pieces` must hold the seven Loufoks of each side.")
    for name, square in pieces.items():
        if look_up(SQUARE, square) is None:
            raise BadPositionError(f"{name} must be on a square of the board.")
    if len(set(pieces.values())) < len(pieces):
        raise BadPositionError("Two Loufoks stand on one square.")
    return pieces


def _checked_hand(hand: object) -> Cards:
    if not isinstance(hand, Mapping) or not hand.keys() <= CARD.keys():
        raise BadPositionError(f"`hand` must count the cards by kind: {', '.join(CARDS)}.")
    cards = tuple(number_in(hand, name, 0, HAND, default=0) for name in CARDS)
    if sum(cards) > HAND:
        raise BadPositionError(f"A hand holds {HAND} cards at most.")
    return cards


def _checked_roll(given: Mapping[str, Any]) -> tuple[tuple[int, ...], int]:
    dice = given.get("dice", [])
    if not isinstance(dice, list) or len(dice) > 2 or not all(whole(die, 1, 6) for die in dice):
        raise BadPositionError("`dice` must list one or two faces.")
    return tuple(dice), number_in(given, "left", 1, sum(dice) or MOST_PIPS, default=sum(dice))


def _write_cards(cards: Cards) -> dict[str, int]:
    return dict(zip(CARDS, cards, strict=True))


def _write_pieces(pieces: tuple[int, ...]) -> dict[str, str]:
    return {PIECES[piece]: NAMES[square] for piece, square in enumerate(pieces)}


def _read_pieces(pieces: Mapping[str, str]) -> tuple[int, ...]:
    return tuple([SQUARE[pieces[name]] for name in PIECES])
