"""What a legal action does."""

from engine.core.options import over
from engine.game import DRAW, Action, Draw, Json, Step
from engine.games.groove.rules import walks
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.legal import landed, way_back
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.spots import (
    ABSENT,
    BIT,
    COLOURS,
    NAMES,
    PAWN,
    PAWNS,
    RESCUE,
    SPOT,
    mask,
)
from engine.games.groove.rules.state import (
    GrooveState,
    Pawns,
    afield,
    following,
    has_finished,
    leaders,
    put,
)


def opening(colours: tuple[int, ...], first: int, rules: GrooveRules) -> GrooveState:
    """Every pawn on its start line."""
    pawns = (
        rules.board.sides[c].start[n] if c in colours else ABSENT
        for c in range(4)
        for n in range(4)
    )
    return GrooveState(colours, first, tuple(pawns), rules)


def play(state: GrooveState, action: Action, draw: Draw) -> Step[GrooveState]:
    """Apply an action that is known to be legal."""
    kind, ply = action["type"], state.ply + 1
    if kind == "roll":
        die = draw(6) + 1
        rolled = state._replace(ply=ply, phase="move", die=die)
        return Step(rolled, [{"type": "roll", "seat": state.turn, "die": die}])
    events: list[Json] = []
    return Step(_EFFECTS[kind](state._replace(ply=ply), action, events), events)


def ended(state: GrooveState, winner: str, reason: str) -> GrooveState:
    """The game is over. An unfinished GROOVE stays as it stands."""
    return state._replace(
        phase="over", winner=winner, reason=reason, die=0, left=0, movers=(), before=()
    )


def hit(state: GrooveState, action: Action) -> list[int]:
    """The pawns that a legal action captures or blows up, besides the one that acts."""
    if action["type"] == "bomb":
        return blasted(state.board, state.pawns, PAWN[action["pawn"]], SPOT[action["to"]])
    if action["type"] in ("move", "leg") and (end := SPOT[action["to"]]) in state.pawns:
        return [state.pawns.index(end)]
    return []


def blasted(board: Board, pawns: Pawns, bomber: int, bomb: int) -> list[int]:
    """The other pawns in a bomb's zone."""
    zone = board.zones[bomb]
    return [pawn for pawn, spot in enumerate(pawns) if BIT[spot] & zone and pawn != bomber]


def walked(state: GrooveState, action: Action, occupied: int) -> list[str]:
    """The path of a legal move or leg, or a shortest one to a bomb."""
    origin, steps = state.pawns[PAWN[action["pawn"]]], action.get("steps", state.die)
    side, end = state.side, SPOT[action["to"]]
    if action["type"] == "bomb":
        steps = walks.distance(side, origin, end, occupied, steps)
    return [NAMES[spot] for spot in walks.path(side, origin, end, steps, occupied)]


def _walk(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    pawn, end = PAWN[action["pawn"]], SPOT[action["to"]]
    path = walked(state, action, mask(state.pawns))
    events.append({"type": action["type"], "pawn": PAWNS[pawn], "path": path})
    if BIT[end] & state.side.finish_line:
        events[-1]["finish"] = True
    captured = hit(state, action)
    for victim in captured:
        events.append({"type": "capture", "pawn": PAWNS[victim], "by": PAWNS[pawn], "at": path[-1]})
    return state._replace(pawns=landed(state.pawns, pawn, end), taken=(*state.taken, *captured))


def _move(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    return _arrive(_walk(state, action, events), events)


def _arrive(state: GrooveState, events: list[Json]) -> GrooveState:
    """A move, or a whole GROOVE, is done."""
    if has_finished(state.board, state.pawns, state.colour, state.rules.goal):
        return _over(state, state.turn, "finish", events)
    return _settle(state, events)


def _bomb(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    victims = hit(state, action)
    events.append(
        {
            "type": "bomb",
            "pawn": action["pawn"],
            "path": walked(state, action, mask(state.pawns)),
            "victims": {PAWNS[pawn]: NAMES[state.pawns[pawn]] for pawn in victims},
        }
    )
    gone = (PAWN[action["pawn"]], *victims)
    pawns = tuple(RESCUE if pawn in gone else spot for pawn, spot in enumerate(state.pawns))
    return _end_turn(state._replace(pawns=pawns), events, freeze=gone)


def _send_back(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    pawn = PAWN[action["pawn"]]
    events.append({**action, "from": NAMES[state.pawns[pawn]]})
    return state._replace(pawns=put(state.pawns, pawn, SPOT[action["to"]]))


def _groove(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    after = _send_back(state, action, events)
    movers = tuple(afield(after.board, after.pawns, state.colour))
    return after._replace(phase="groove", left=state.die, movers=movers, before=state.pawns)


def _leg(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    state = _walk(state, action, events)
    if left := state.left - action["steps"]:
        movers = tuple(pawn for pawn in state.movers if PAWNS[pawn] != action["pawn"])
        return state._replace(left=left, movers=movers)
    return _arrive(state._replace(left=0, movers=(), before=()), events)


def _undo(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    events.append({"type": "undo", "seat": state.turn})
    return state._replace(phase="move", pawns=state.before, taken=(), left=0, movers=(), before=())


def _retreat(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    return _end_turn(_send_back(state, action, events), events)


def _pass(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    events.append({"type": "pass", "seat": state.turn})
    return _end_turn(state, events)


def _place(state: GrooveState, action: Action, events: list[Json]) -> GrooveState:
    events.append(dict(action))
    return _settle(_placed(state, SPOT[action["to"]]), events)


def _placed(state: GrooveState, spot: int) -> GrooveState:
    return state._replace(pawns=put(state.pawns, state.taken[0], spot), taken=state.taken[1:])


def _settle(state: GrooveState, events: list[Json]) -> GrooveState:
    """Place captured pawns until an owner has a choice, or else end the turn."""
    while state.taken:
        pawn = state.taken[0]
        spot, *others = way_back(state.board, state.pawns, pawn // 4)
        if others:
            return state._replace(phase="place")
        events.append({"type": "place", "pawn": PAWNS[pawn], "to": NAMES[spot], "auto": True})
        state = _placed(state, spot)
    return _end_turn(state, events)


def _end_turn(state: GrooveState, events: list[Json], freeze: tuple[int, ...] = ()) -> GrooveState:
    still = [pawn for pawn in state.frozen if pawn // 4 != state.colour]
    state = GrooveState(
        state.colours,
        following(state.colours, state.colour),
        state.pawns,
        state.rules,
        ply=state.ply,
        turns=state.turns + 1,
        frozen=tuple(sorted((*still, *freeze))),
    )
    if state.turns_left > 0:
        return state
    best = (
        leaders(state.board, state.pawns, state.colours) if state.rules.at_limit == "lead" else []
    )
    return _over(state, COLOURS[best[0]] if len(best) == 1 else DRAW, "rounds", events)


def _over(state: GrooveState, winner: str, reason: str, events: list[Json]) -> GrooveState:
    events.append(over(winner, reason, state.rules))
    return ended(state, winner, reason)


_EFFECTS = {
    "move": _move,
    "bomb": _bomb,
    "groove": _groove,
    "leg": _leg,
    "undo": _undo,
    "retreat": _retreat,
    "pass": _pass,
    "place": _place,
}
