"""What a board that knows no rules needs to teach: previews, reasons, dangers and tips."""

from functools import reduce
from operator import itemgetter, or_

from engine.game import Action, Json
from engine.games.groove.rules import walks
from engine.games.groove.rules.danger import danger, risks
from engine.games.groove.rules.legal import forced_exits, legal, opening_moves
from engine.games.groove.rules.options import TEAMS
from engine.games.groove.rules.play import hit, walked
from engine.games.groove.rules.spots import (
    BIT,
    COLOUR,
    COLOURS,
    NAMES,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SPOT,
    mask,
    members,
    names,
)
from engine.games.groove.rules.state import GrooveState, obstacles
from engine.games.groove.rules.wins import at_once, within_reach

_WALKING = ("move", "leg", "bomb")
_KIND, _PAWN = itemgetter("type"), itemgetter("pawn")
_LIMIT_TIP_FROM = 5


def guide(state: GrooveState, seat: str) -> Json:
    """The guide of one seat."""
    actions = legal(state) if state.actor == seat else []
    usable: dict[int, set[int]] = {}
    for action in actions if state.phase in ("move", "groove") else ():
        if "pawn" in action:
            usable.setdefault(PAWN[action["pawn"]], set()).add(SPOT[action["to"]])
    threatened = danger(state, COLOUR[seat]) if state.winner is None else {}
    previews, named = _previews(state, actions), {action.get("pawn") for action in actions}
    idle = [pawn for pawn in PAWNS_OF[COLOUR[seat]] if actions and PAWNS[pawn] not in named]
    return {
        "previews": previews,
        "pieces": {PAWNS[pawn]: _why_idle(state, pawn) for pawn in idle},
        "spots": {PAWNS[pawn]: _why_not_there(state, pawn, ends) for pawn, ends in usable.items()},
        "danger": threatened,
        "tips": _tips(state, actions, previews, bool(threatened)) if actions else [],
    }


def _previews(state: GrooveState, actions: list[Action]) -> list[Json]:
    walking = {n: action for n, action in enumerate(actions) if action["type"] in _WALKING}
    found: list[Json] = [{} for _ in actions]
    occupied, may_win = mask(state.pawns), bool(walking) and within_reach(state)
    for (n, action), risk in zip(walking.items(), risks(state, walking.values()), strict=True):
        found[n] = {"path": walked(state, action, occupied), **_preview(state, action, may_win)}
        if risk and "wins" not in found[n]:
            found[n]["risk"] = risk
    return found


def _full_colours(state: GrooveState) -> list[int]:
    """Each chequer colour of the far area whose finish spots the player holds."""
    colour = state.colour
    free = state.side.finish_line & ~mask(state.pawns[4 * colour : 4 * colour + 4])
    return [each for each in state.side.shades if not each & free]


def _preview(state: GrooveState, action: Action, may_win: bool) -> Json:
    colour, pawn, end = state.colour, PAWN[action["pawn"]], SPOT[action["to"]]
    preview: Json = {}
    victims = hit(state, action)
    if action["type"] == "bomb":
        preview["zone"] = names(state.board.zones[end])
        if victims:
            preview["victims"] = [PAWNS[victim] for victim in victims]
    elif victims:
        preview["capture"] = PAWNS[victims[0]]
    if victims and (harmed := {victim // 4 for victim in victims} - {colour}):
        preview["harms"] = [COLOURS[other] for other in sorted(harmed)]
    if BIT[end] & state.side.finish_line:
        preview["finish"] = True
    elif any(
        BIT[end] & full and not BIT[state.pawns[pawn]] & full for full in _full_colours(state)
    ):
        preview["wrong_colour"] = True
    if may_win and at_once(state, action):
        preview["wins"] = True
    return preview


def _why_idle(state: GrooveState, pawn: int) -> str:
    if state.phase == "place":
        return "place_first"
    if pawn in state.frozen:
        return "frozen"
    if state.phase == "roll":
        return "roll_first"
    if state.phase == "groove" and pawn not in state.movers:
        return "not_in_groove"
    if state.pawns[pawn] == RESCUE and state.side.exit in state.pawns:
        return "exit_blocked"
    return "rescue_first" if forced_exits(state) else "no_path"


def _why_not_there(state: GrooveState, pawn: int, allowed: set[int]) -> dict[str, str]:
    """For each spot near enough on an empty board, why the pawn can't go there."""
    colour, origin = state.colour, state.pawns[pawn]
    occupied, barred = obstacles(state.board, state.pawns, colour)
    first_leg = state.left == state.die
    lengths = range(1, state.die) if first_leg else [state.left or state.die]
    near = walks.within(state.side, origin)[max(lengths)]
    exact, unblocked = (
        reduce(or_, (walks.fronts(state.side, origin, n, walls)[n] for n in lengths))
        for walls in (0, occupied)
    )
    reasons, opening = {}, opening_moves(state)
    for end in members(near & ~mask(allowed)):
        if opening and not BIT[end] & state.side.home:
            code = "opening"
        elif BIT[end] & state.board.bombs:
            code = "no_bomb" if state.phase == "groove" else "blocked"
            code = "rescue_first" if forced_exits(state) else code
        elif BIT[end] & barred:
            code = "own_pawn" if state.pawns.index(end) // 4 == colour else "safe_pawn"
        elif BIT[end] & unblocked:
            code = "dead_end"
        else:
            code = "blocked" if BIT[end] & exact else "exact"
        reasons[NAMES[end]] = code
    return reasons


def _tips(
    state: GrooveState, actions: list[Action], previews: list[Json], threatened: bool
) -> list[str]:
    kinds = set(map(_KIND, actions))
    shown = set[str]().union(*filter(None, previews))
    walking = [action for action in actions if action["type"] in _WALKING]
    waiting = {PAWNS[pawn] for pawn in PAWNS_OF[state.colour] if state.pawns[pawn] == RESCUE}
    own_turn = state.phase != "place"
    matters = {
        "roll": "roll" in kinds,
        "move": "move" in kinds,
        "opening": bool(opening_moves(state)),
        "place": "place" in kinds,
        "legs": "leg" in kinds,
        "stuck": "retreat" in kinds or "pass" in kinds,
        "frozen": own_turn and any(pawn // 4 == state.colour for pawn in state.frozen),
        "rescue_first": bool(forced_exits(state)),
        "limit": state.rules.rounds - state.round < _LIMIT_TIP_FROM,
        "rescue": waiting and not waiting.isdisjoint(map(_PAWN, walking)),
        "capture": "capture" in shown,
        "bomb": "victims" in shown and any({"zone", "harms"} <= p.keys() for p in previews),
        "groove": "groove" in kinds,
        "finish": "finish" in shown,
        "diagonals": state.side.shades and mask(SPOT[a["to"]] for a in walking) & state.side.far,
        "chequer": "wrong_colour" in shown,
        "danger": threatened,
        "exit": _shuts_an_exit(state, walking),
        "alliances": len(state.colours) == 4
        and state.round > 1
        and state.rules.victory not in TEAMS,
        "risk": "move" in kinds and threatened,
    }
    return [tip for tip, now in matters.items() if now]


def _shuts_an_exit(state: GrooveState, walking: list[Action]) -> bool:
    """Whether a walk can end on the exit spot of a rival that has a pawn in its rescue zone."""
    rescued = {pawn // 4 for pawn, spot in enumerate(state.pawns) if spot == RESCUE}
    exits = {NAMES[state.board.sides[colour].exit] for colour in rescued - {state.colour}}
    return state.rules.victory not in TEAMS and any(action["to"] in exits for action in walking)
