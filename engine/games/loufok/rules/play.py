"""What a legal action does."""

from engine.core.options import over
from engine.game import DRAW, Action, Draw, Json, Step
from engine.games.loufok.rules.board import (
    ATTACK,
    CARD,
    CARDS,
    DEALT,
    DECK,
    DEFENCE,
    HAND,
    NAMES,
    PIECE,
    SIDES,
    SQUARE,
    START,
)
from engine.games.loufok.rules.legal import line
from engine.games.loufok.rules.options import LoufokRules
from engine.games.loufok.rules.state import (
    NO_CARDS,
    Cards,
    LoufokState,
    added,
    ranks_to_go,
    victory,
)
from engine.games.loufok.rules.totals import Search


def opening(first: int, rules: LoufokRules, draw: Draw) -> Step[LoufokState]:
    """Deal to the starter, then to the other, and begin the first turn."""
    events: list[Json] = []
    state = LoufokState(
        first, START, (NO_CARDS, NO_CARDS), DECK, rules, one_die=rules.opening == "one_die"
    )
    for side in (first, 1 - first):
        state = deal(state, side, draw, events)
    return Step(_fill(state, HAND, "draw", draw, events), events)


def deal(state: LoufokState, side: int, draw: Draw, events: list[Json]) -> LoufokState:
    """Give `side` its opening hand."""
    return _fill(state._replace(side=side), DEALT, "deal", draw, events)._replace(side=state.side)


def play(state: LoufokState, action: Action, draw: Draw) -> Step[LoufokState]:
    """Apply an action that is known to be legal."""
    state, kind = state._replace(ply=state.ply + 1), action["type"]
    if kind == "roll":
        dice = tuple([draw(6) + 1 for _ in range(action["dice"])])
        event = {"type": "roll", "seat": state.turn, "dice": list(dice)}
        return Step(rolled(state._replace(one_die=False), dice, sum(dice)), [event])
    events: list[Json] = []
    state = _EFFECTS[kind](state, action, events)
    if state.phase != "prepare" and not state.left:
        state = _end_turn(state, draw, events)
    return Step(state, events)


def rolled(state: LoufokState, dice: tuple[int, ...], total: int) -> LoufokState:
    """The state in which `total` must be played, or else passed."""
    phase = "move" if Search.of(state).can_play(total) else "pass"
    return state._replace(phase=phase, dice=dice, total=total, left=total, before=state.pieces)


def ended(state: LoufokState, winner: str, reason: str) -> LoufokState:
    """The game is over. An unfinished move stays as it stands."""
    return state._replace(
        phase="over",
        winner=winner,
        reason=reason,
        dice=(),
        total=0,
        left=0,
        before=(),
        forfeited=False,
    )


def attacked(state: LoufokState, piece: int) -> LoufokState:
    """The state after a legal attack."""
    hands = state.holding(added(state.hand, ATTACK, -1))
    return state._replace(hands=hands, blocked=tuple(sorted((*state.blocked, piece))))


def defended(state: LoufokState, piece: int) -> LoufokState:
    """The state after a legal defence."""
    return state._replace(
        hands=state.holding(added(state.hand, DEFENCE, -1)),
        reserve=added(added(state.reserve, ATTACK), DEFENCE),
        blocked=tuple(other for other in state.blocked if other != piece),
    )


def moved(state: LoufokState, action: Action) -> LoufokState:
    """The state after a legal leg, before the turn is ended."""
    piece, (card, pips, _) = PIECE[action["piece"]], line(state, action)
    return state._replace(
        pieces=(*state.pieces[:piece], SQUARE[action["to"]], *state.pieces[piece + 1 :]),
        hands=state.holding(added(state.hand, card, -1)),
        laid=(*state.laid, (piece, card)),
        left=state.left - pips,
    )


def forfeited(state: LoufokState) -> LoufokState:
    """After a move that can't be completed: the Loufoks go back, and the cards are lost."""
    reserve = _with_laid(state.reserve, state)
    return state._replace(
        phase="pass",
        pieces=state.before,
        reserve=reserve,
        laid=(),
        left=state.total,
        forfeited=True,
    )


def _fill(state: LoufokState, size: int, kind: str, draw: Draw, events: list[Json]) -> LoufokState:
    hand, pile, reserve = list(state.hand), list(state.pile), state.reserve
    count = size - sum(hand)
    for _ in range(count):
        if not any(pile):
            pile, reserve = list(reserve), NO_CARDS
            events.append({"type": "shuffle", "count": sum(pile)})
        index, card = draw(sum(pile)), 0
        while index >= pile[card]:
            index -= pile[card]
            card += 1
        pile[card] -= 1
        hand[card] += 1
    if count:
        events.append({"type": kind, "seat": state.turn, "count": count})
    return state._replace(hands=state.holding(tuple(hand)), pile=tuple(pile), reserve=reserve)


def _prepare(state: LoufokState, action: Action, events: list[Json]) -> LoufokState:
    events.append({**action, "seat": state.turn})
    return (attacked if action["type"] == "attack" else defended)(state, PIECE[action["piece"]])


def _leg(state: LoufokState, action: Action, events: list[Json]) -> LoufokState:
    after = moved(state, action)
    piece, card = after.laid[-1]
    events.append({**action, "from": NAMES[state.pieces[piece]], "card": CARDS[card]})
    if after.left and state.rules.forfeit and not Search.of(after).can_play(1):
        events.append({"type": "forfeit", "seat": state.turn, "count": len(after.laid)})
        return forfeited(after)
    return after


def _with_laid(cards: Cards, state: LoufokState) -> Cards:
    for _, card in state.laid:
        cards = added(cards, card)
    return cards


def _undo(state: LoufokState, action: Action, events: list[Json]) -> LoufokState:
    events.append({"type": "undo", "seat": state.turn})
    hands = state.holding(_with_laid(state.hand, state))
    return state._replace(pieces=state.before, hands=hands, laid=(), left=state.total)


def _pass(state: LoufokState, action: Action, events: list[Json]) -> LoufokState:
    events.append({"type": "pass", "seat": state.turn, "count": len(action["discard"])})
    hand, reserve = state.hand, state.reserve
    for name in action["discard"]:
        hand, reserve = added(hand, CARD[name], -1), added(reserve, CARD[name])
    return state._replace(hands=state.holding(hand), reserve=reserve, left=0)


def _end_turn(state: LoufokState, draw: Draw, events: list[Json]) -> LoufokState:
    side = state.side
    advanced = ranks_to_go(state.pieces, side) < ranks_to_go(state.before, side)
    state = LoufokState(
        side,
        state.pieces,
        state.hands,
        state.pile,
        state.rules,
        _with_laid(state.reserve, state),
        state.blocked,
        ply=state.ply,
        stall=0 if advanced else state.stall + 1,
    )
    if reason := victory(state, side):
        winner = state.turn
    elif state.stall >= state.rules.stall:
        south, north = (ranks_to_go(state.pieces, each) for each in range(2))
        winner, reason = DRAW if south == north else SIDES[north < south], "stall"
    else:
        return _fill(state._replace(side=1 - side), HAND, "draw", draw, events)
    events.append(over(winner, reason, state.rules))
    return ended(state, winner, reason)


_EFFECTS = {"attack": _prepare, "defend": _prepare, "leg": _leg, "undo": _undo, "pass": _pass}
