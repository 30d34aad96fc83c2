"""What a board that knows no rules needs to teach: previews, odds, reasons and tips.

Nearly all of it depends on the hand, so it is for the seat that must act, and no other.
"""

from engine.game import Action, Json
from engine.games.loufok.rules.board import (
    CARDS,
    DIRECTIONS,
    GOAL_RANK,
    NAMES,
    PIECE,
    PIECES,
    PIECES_OF,
    ROW,
    SQUARE,
    facing,
    ray,
)
from engine.games.loufok.rules.legal import legal, line
from engine.games.loufok.rules.odds import playable_chance, playable_rolls
from engine.games.loufok.rules.play import moved
from engine.games.loufok.rules.state import CAMP, LoufokState, forces, victory
from engine.games.loufok.rules.totals import Search

_COST = {"attack": "attack", "defend": "defence"}
_SIEGE_TIP_FROM = 4


def guide(state: LoufokState, seat: str) -> Json:
    """The guide of one seat."""
    if state.actor != seat:
        return {"previews": [], "pieces": {}, "spots": {}, "tips": []}
    actions, search = legal(state), Search.of(state)
    legs: dict[int, set[str]] = {}
    for action in actions:
        if action["type"] == "leg":
            legs.setdefault(PIECE[action["piece"]], set()).add(action["to"])
    spots = {PIECES[p]: _why_not_there(state, p, search.empty, ends) for p, ends in legs.items()}
    most = 0 if state.phase == "move" else search.most()
    previews = [_preview(state, action, most, search) for action in actions]
    usable = {action["piece"] for action in actions if action["type"] in ("leg", "defend")}
    result: Json = {
        "previews": previews,
        "pieces": {
            PIECES[piece]: _why_idle(state, piece, search.empty)
            for piece in PIECES_OF[state.side]
            if PIECES[piece] not in usable
        },
        "spots": spots,
        "tips": _tips(state, actions, previews),
    }
    if state.phase == "prepare":
        one, two = playable_rolls(1, most), playable_rolls(2, most)
        result["odds"] = {"totals": list(range(1, most + 1)), "one": one, "two": two}
    elif state.phase == "pass":
        code = "forfeited" if state.forfeited else _why_pass(search, most)
        result["pass"] = {"code": code, "most": most}
    return result


def _preview(state: LoufokState, action: Action, most: int, search: Search) -> Json:
    kind = action["type"]
    if kind == "roll":
        return {"chance": playable_chance(action["dice"], most)}
    if kind != "leg":
        return {"card": _COST[kind]} if kind in _COST else {}
    side, (card, pips, step) = state.side, line(state, action)
    end = facing(side, SQUARE[action["to"]])
    path = [NAMES[facing(side, end - step * back)] for back in range(pips, -1, -1)]
    preview: Json = {"card": CARDS[card], "steps": pips, "path": path}
    if end // ROW == GOAL_RANK and step > 1:
        preview["camp"] = True
    if pips == state.left and end // ROW >= GOAL_RANK - 1 and victory(moved(state, action), side):
        preview["wins"] = True
    if state.rules.forfeit and not search.can_follow(
        end - step * pips, end, card, state.left - pips
    ):
        preview["forfeits"] = True
    return preview


def _why_idle(state: LoufokState, piece: int, empty: int) -> str:
    if piece in state.blocked:
        return "blocked"
    if state.phase != "move":
        return "roll_first" if state.phase == "prepare" else "must_pass"
    origin = facing(state.side, state.pieces[piece])
    cards = [card for step, card in DIRECTIONS if empty << 1 >> origin + step + 1 & 1]
    if not cards:
        return "boxed_in"
    return "dead_end" if any(state.hand[card] for card in cards) else "no_card"


def _why_not_there(state: LoufokState, piece: int, empty: int, ends: set[str]) -> dict[str, str]:
    reasons = {}
    for step, card in DIRECTIONS:
        clear = True
        for pips, square in enumerate(ray(facing(state.side, state.pieces[piece]), step), 1):
            if not empty >> square & 1:
                code, clear = "occupied", False
            elif not clear:
                code = "blocked"
            elif not state.hand[card]:
                code = f"no_{CARDS[card]}"
            else:
                code = "too_far" if pips > state.left else "dead_end"
            if (name := NAMES[facing(state.side, square)]) not in ends:
                reasons[name] = code
    return reasons


def _why_pass(search: Search, most: int) -> str:
    if most:
        return "too_big"
    if not search.straights and not search.diagonals:
        return "no_movement_card"
    return "no_room" if search.free else "all_blocked"


def _tips(state: LoufokState, actions: list[Action], previews: list[Json]) -> list[str]:
    kinds = {action["type"] for action in actions}
    free, held, others = forces(state, state.side)
    arrived = ((free | held) & CAMP).bit_count()
    matters = {
        "defend": "defend" in kinds,
        "attack": "attack" in kinds,
        "blocked": bool(held),
        "dice": "roll" in kinds and not state.one_die,
        "forfeit": "leg" in kinds and state.rules.forfeit,
        "legs": "leg" in kinds and not state.laid,
        "share": "leg" in kinds and bool(state.laid),
        "pass": "pass" in kinds,
        "camp": any("camp" in preview for preview in previews),
        "siege": state.rules.siege and arrived >= _SIEGE_TIP_FROM and bool(others & CAMP),
        "stall": state.stall >= state.rules.stall // 2,
    }
    return [tip for tip, now in matters.items() if now]
