"""What a board that knows no rules needs to teach: previews, reasons, dangers and tips."""

import functools

from engine.game import Action, Json
from engine.groove import walks
from engine.groove.board import (
    BIT,
    BOMB_SPOTS,
    COLOUR,
    COLOURS,
    DARK,
    EXIT,
    FAR,
    FINISH_LINE,
    NAMES,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SPOT,
    ZONE,
    mask,
    names,
)
from engine.groove.danger import danger, risks
from engine.groove.legal import forced_exits, legal
from engine.groove.rules import hit, walked
from engine.groove.state import GrooveState, obstacles
from engine.groove.wins import at_once, within_reach

_ZONES = {bomb: names(zone) for bomb, zone in ZONE.items()}
_FAR = [frozenset(names(area)) for area in FAR]
_LIMIT_TIP_FROM = 5


def guide(state: GrooveState, seat: str) -> Json:
    """The guide of one seat."""
    actions = legal(state) if state.actor == seat else []
    usable: dict[int, set[int]] = {}
    for action in actions if state.phase in ("move", "groove") else ():
        if "pawn" in action:
            usable.setdefault(PAWN[action["pawn"]], set()).add(SPOT[action["to"]])
    spots = {PAWNS[pawn]: _why_not_there(state, pawn, ends) for pawn, ends in usable.items()}
    return {"previews": [], "pieces": {}, "tips": [], **brief(state, seat, actions), "spots": spots}


def brief(state: GrooveState, seat: str, actions: list[Action]) -> Json:
    """The guide without `spots`. `actions` are the legal ones, if this seat must act."""
    colour = COLOUR[seat]
    threatened = danger(state, colour) if state.winner is None else {}
    if not actions:
        return {"danger": threatened}
    previews, usable = _previews(state, actions), {action.get("pawn") for action in actions}
    idle = (pawn for pawn in PAWNS_OF[colour] if PAWNS[pawn] not in usable)
    found: Json = {
        "previews": previews,
        "pieces": {PAWNS[pawn]: _why_idle(state, pawn) for pawn in idle},
        "danger": threatened,
        "tips": _tips(state, actions, previews, bool(threatened)),
    }
    if any(exposed := risks(state, actions)):
        found["risks"] = exposed
        found["tips"].append("risk")
    return found


@functools.cache
def _plain_walks(colour: int, origin: int, steps: int) -> dict[str, list[tuple[int, Json]]]:
    """By its end, each walk that ends short of the far area, with its mask and its preview."""
    return {
        NAMES[end]: [
            (over, {"path": [NAMES[spot] for spot in path]})
            for over, path in walks.paths(colour, origin, end, steps)
        ]
        for end in walks.ROUTES[colour][origin][steps]
        if not BIT[end] & FAR[colour]
    }


def _previews(state: GrooveState, actions: list[Action]) -> list[Json]:
    """Most moves are mere walks, whose previews are made once and shared."""
    occupied, found = mask(state.pawns), []
    last, plain = None, dict[str, list[tuple[int, Json]]]()
    may_win = within_reach(state)
    for action in actions:
        if action["type"] == "move" and not may_win:
            if action["pawn"] is not last:
                last = action["pawn"]
                plain = _plain_walks(state.colour, state.pawns[PAWN[last]], state.die)
            if (end := action["to"]) in plain and not BIT[SPOT[end]] & occupied:
                for over, preview in plain[end]:
                    if not over & occupied:
                        found.append(preview)
                        break
                continue
        found.append(_preview(state, action, occupied, may_win))
    return found


def _preview(state: GrooveState, action: Action, occupied: int, may_win: bool) -> Json:
    if action["type"] not in ("move", "leg", "bomb"):
        return {}
    colour, pawn, end = state.colour, PAWN[action["pawn"]], SPOT[action["to"]]
    preview: Json = {"path": walked(state, action, occupied)}
    victims = hit(state, action)
    if action["type"] == "bomb":
        preview["zone"] = _ZONES[end]
        if victims:
            preview["victims"] = [PAWNS[victim] for victim in victims]
    elif victims:
        preview["capture"] = PAWNS[victims[0]]
    if victims and (harmed := {victim // 4 for victim in victims} - {colour}):
        preview["harms"] = [COLOURS[other] for other in sorted(harmed)]
    if BIT[end] & FINISH_LINE[colour]:
        preview["finish"] = True
    elif BIT[end] & FAR[colour] and _enters_a_full_colour(state, pawn, end):
        preview["wrong_colour"] = True
    if may_win and at_once(state, action):
        preview["wins"] = True
    return preview


def _enters_a_full_colour(state: GrooveState, pawn: int, end: int) -> bool:
    colour = state.colour
    chequer = FAR[colour] & (DARK if BIT[end] & DARK else ~DARK)
    held = mask(state.pawns[own] for own in PAWNS_OF[colour])
    return not BIT[state.pawns[pawn]] & chequer and not FINISH_LINE[colour] & chequer & ~held


def _why_idle(state: GrooveState, pawn: int) -> str:
    if state.phase == "place":
        return "place_first"
    if pawn in state.frozen:
        return "frozen"
    if state.phase == "roll":
        return "roll_first"
    if state.phase == "groove" and pawn not in state.movers:
        return "not_in_groove"
    if state.pawns[pawn] == RESCUE and EXIT[state.colour] in state.pawns:
        return "exit_blocked"
    return "rescue_first" if forced_exits(state) else "no_path"


def _why_not_there(state: GrooveState, pawn: int, allowed: set[int]) -> dict[str, str]:
    """For each spot near enough on an empty board, why the pawn can't go there."""
    colour, origin = state.colour, state.pawns[pawn]
    occupied, barred = obstacles(state.pawns, colour)
    routes = walks.ROUTES[colour][origin]
    first_leg = state.left == state.die
    lengths = range(1, state.die) if first_leg else [state.left or state.die]
    near = {end for steps in range(1, max(lengths) + 1) for end in routes[steps]}
    exact = {end for steps in lengths for end in routes[steps]}
    unblocked = {end for n in lengths for end in walks.ends(colour, origin, n, occupied, barred)}
    reasons = {}
    for end in sorted(near - allowed):
        if BIT[end] & BOMB_SPOTS:
            code = "no_bomb" if state.phase == "groove" else "blocked"
            code = "rescue_first" if forced_exits(state) else code
        elif BIT[end] & barred:
            code = "own_pawn" if state.pawns.index(end) // 4 == colour else "safe_pawn"
        elif end in unblocked:
            code = "dead_end"
        else:
            code = "blocked" if end in exact else "exact"
        reasons[NAMES[end]] = code
    return reasons


def _tips(
    state: GrooveState, actions: list[Action], previews: list[Json], threatened: bool
) -> list[str]:
    kinds = {action["type"] for action in actions}
    shown = set[str]().union(*previews)
    paths = [preview["path"] for preview in previews if preview]
    own_turn = state.phase != "place"
    matters = {
        "roll": "roll" in kinds,
        "move": "move" in kinds,
        "place": "place" in kinds,
        "legs": "leg" in kinds,
        "stuck": "retreat" in kinds or "pass" in kinds,
        "frozen": own_turn and any(pawn // 4 == state.colour for pawn in state.frozen),
        "rescue_first": bool(forced_exits(state)),
        "limit": state.rules.rounds - state.round < _LIMIT_TIP_FROM,
        "rescue": NAMES[RESCUE] in [path[0] for path in paths],
        "capture": "capture" in shown,
        "bomb": "victims" in shown and any({"zone", "harms"} <= p.keys() for p in previews),
        "groove": "groove" in kinds,
        "finish": "finish" in shown,
        "diagonals": not _FAR[state.colour].isdisjoint([path[-1] for path in paths]),
        "chequer": "wrong_colour" in shown,
        "danger": threatened,
        "alliances": len(state.colours) == 4 and state.round > 1 and state.rules.victory != "teams",
    }
    return [tip for tip, now in matters.items() if now]
