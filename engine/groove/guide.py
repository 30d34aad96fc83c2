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
    TAKEN,
    ZONE,
    mask,
    names,
)
from engine.groove.legal import forced_exits, legal
from engine.groove.rules import hit, walked
from engine.groove.state import GrooveState, Pawns, afield, obstacles
from engine.groove.wins import at_once

_ZONES = {bomb: names(zone) for bomb, zone in ZONE.items()}
_LIMIT_TIP_FROM = 5


def guide(state: GrooveState, seat: str) -> Json:
    """The guide of one seat."""
    colour = COLOUR[seat]
    threatened = danger(state, colour) if state.winner is None else {}
    if state.actor != seat:
        return {"previews": [], "pieces": {}, "spots": {}, "danger": threatened, "tips": []}
    actions = legal(state)
    occupied = mask(state.pawns)
    previews = [_preview(state, action, occupied) for action in actions]
    usable: dict[int, set[int]] = {}
    for action in actions:
        if "pawn" in action:
            usable.setdefault(PAWN[action["pawn"]], set()).add(SPOT[action["to"]])
    idle = [pawn for pawn in PAWNS_OF[colour] if pawn not in usable]
    walkers = usable if state.phase in ("move", "groove") else {}
    return {
        "previews": previews,
        "pieces": {PAWNS[pawn]: _why_idle(state, pawn) for pawn in idle},
        "spots": {PAWNS[pawn]: _why_not_there(state, pawn, ends) for pawn, ends in walkers.items()},
        "danger": threatened,
        "tips": _tips(state, actions, previews, bool(threatened)),
    }


def danger(state: GrooveState, colour: int) -> Json:
    """The pawns of `colour` that a move could capture as the board stands."""
    threats = _threats(state.pawns, state.frozen, colour)
    return {pawn: {"by": list(seats), "faces": faces} for pawn, seats, faces in threats}


@functools.lru_cache(maxsize=8192)  # A roll moves nothing, so every board is asked about twice.
def _threats(
    pawns: Pawns, frozen: tuple[int, ...], colour: int
) -> list[tuple[str, list[str], int]]:
    prey = afield(pawns, colour)
    exposed, occupied = mask([pawns[pawn] for pawn in prey]), mask(pawns)
    hunters = [
        (pawn // 4, origin, reach)
        for pawn, origin in enumerate(pawns)
        if origin < TAKEN and pawn // 4 != colour and pawn not in frozen
        if (reach := walks.REACH[pawn // 4][origin] & exposed)
    ]
    found = []
    for pawn in prey:
        spot, faces, seats = pawns[pawn], set(), set()
        for other, origin, reach in hunters:
            if reach & BIT[spot] and (shots := walks.faces(other, origin, spot, occupied)):
                faces.update(shots)
                seats.add(other)
        if faces:
            found.append((PAWNS[pawn], [COLOURS[other] for other in sorted(seats)], len(faces)))
    return found


def _preview(state: GrooveState, action: Action, occupied: int) -> Json:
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
    if at_once(state, action):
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
    shown = {field for preview in previews for field in preview}
    paths = [preview["path"] for preview in previews if "path" in preview]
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
        "rescue": any(path[0] == NAMES[RESCUE] for path in paths),
        "capture": "capture" in shown,
        "bomb": any("zone" in preview and "harms" in preview for preview in previews),
        "groove": "groove" in kinds,
        "finish": "finish" in shown,
        "diagonals": any(BIT[SPOT[path[-1]]] & FAR[state.colour] for path in paths),
        "chequer": "wrong_colour" in shown,
        "danger": threatened,
        "alliances": len(state.colours) == 4 and state.round > 1 and state.rules.victory != "teams",
    }
    return [tip for tip, now in matters.items() if now]
