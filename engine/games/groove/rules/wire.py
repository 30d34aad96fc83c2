"""A state as JSON: the view, the stored form, and the positions that people send."""

from collections.abc import Mapping
from typing import Any

from engine.core.options import changed
from engine.core.untrusted import choice_in, fields, look_up, names_in, number_in
from engine.game import BadPositionError, Json
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.options import GrooveRules, rules_of
from engine.games.groove.rules.spots import (
    ABSENT,
    BIT,
    COLOUR,
    COLOURS,
    NAMES,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SPOT,
)
from engine.games.groove.rules.state import GrooveState, Pawns, has_finished

SEATINGS: tuple[tuple[str, ...], ...] = (("green", "yellow"), ("red", "blue"), COLOURS)
_NOT_IN_A_POSITION = ("ply", "actor", "rules")


def view(state: GrooveState) -> Json:
    """What everyone sees."""
    result: Json = {
        "ply": state.ply,
        "phase": state.phase,
        "turn": state.turn,
        "round": state.round,
        "pawns": _write_pawns(state.pawns),
        "frozen": [PAWNS[pawn] for pawn in state.frozen],
    }
    if state.winner is None:
        result["actor"] = state.actor
    else:
        result.update(winner=state.winner, reason=state.reason)
    if state.die:
        result["die"] = state.die
    if state.left:
        result.update(left=state.left, movers=[PAWNS[pawn] for pawn in state.movers])
    if state.taken:
        result["taken"] = [PAWNS[pawn] for pawn in state.taken]
    if state.before:
        moved = [pawn for pawn, spot in enumerate(state.before) if spot != state.pawns[pawn]]
        result["origins"] = {PAWNS[pawn]: NAMES[state.before[pawn]] for pawn in moved}
    if options := changed(state.rules):
        result["rules"] = options
    if options or state.round == state.rules.rounds:
        opener = state.colours[
            (state.colours.index(state.colour) - state.turns) % len(state.colours)
        ]
        result["opener"] = COLOURS[opener]
    return result


def dump(state: GrooveState) -> Json:
    """The view, and the little that it leaves out."""
    return {**view(state), "turns": state.turns, "before": _write_pawns(state.before)}


def load(data: Mapping[str, Any]) -> GrooveState:
    """The state of a trusted dump, or as much of it as a view tells."""
    pawns = _read_pawns(data["pawns"])
    colours = tuple(colour for colour in range(4) if pawns[4 * colour] != ABSENT)
    turn, opener = (
        colours.index(COLOUR[data.get(field, data["turn"])]) for field in ("turn", "opener")
    )
    before = data.get("before") or ("origins" in data and {**data["pawns"], **data["origins"]})
    return GrooveState(
        colours=colours,
        colour=COLOUR[data["turn"]],
        pawns=pawns,
        phase=data["phase"],
        ply=data.get("ply", 0),
        turns=data.get(
            "turns", (data["round"] - 1) * len(colours) + (turn - opener) % len(colours)
        ),
        die=data.get("die", 0),
        frozen=tuple(sorted(PAWN[name] for name in data["frozen"])),
        taken=tuple(PAWN[name] for name in data.get("taken", ())),
        left=data.get("left", 0),
        movers=tuple(PAWN[name] for name in data.get("movers", ())),
        before=_read_pawns(before) if before else (),
        winner=data.get("winner"),
        reason=data.get("reason"),
        rules=rules_of(data.get("rules", {})),
    )


def position(state: GrooveState) -> Json | None:
    """What `read_position` needs to go on from `state`."""
    if state.phase not in ("roll", "move"):
        return None
    return {field: value for field, value in view(state).items() if field not in _NOT_IN_A_POSITION}


def read_position(untrusted: object, rules: GrooveRules) -> GrooveState:
    """The state that a position describes. Raises `BadPositionError`."""
    given = fields(untrusted)
    pawns = fields(given.get("pawns"))
    seats = _seating(pawns)
    _check_spots(rules.board, pawns)
    phase = choice_in(given, "phase", ("roll", "move"))
    opened = "opener" in given and (changed(rules) or given.get("round") == rules.rounds)
    state = load(
        {
            "rules": changed(rules),
            "opener": choice_in(given, "opener" if opened else "turn", seats),
            "phase": phase,
            "turn": choice_in(given, "turn", seats),
            "round": number_in(given, "round", 1, rules.rounds, default=1),
            "die": number_in(given, "die", 1, 6) if phase == "move" else 0,
            "pawns": pawns,
            "frozen": names_in(given, "frozen", pawns),
        }
    )
    for pawn in state.frozen:
        if state.pawns[pawn] != RESCUE:
            raise BadPositionError(f"{PAWNS[pawn]} is frozen outside its rescue zone.")
    for colour in state.colours:
        if has_finished(state.board, state.pawns, colour, rules.goal):
            raise BadPositionError(f"{COLOURS[colour]} has already won.")
    return state


def _seating(pawns: Mapping[str, Any]) -> tuple[str, ...]:
    for seats in SEATINGS:
        if pawns.keys() == {PAWNS[pawn] for seat in seats for pawn in PAWNS_OF[COLOUR[seat]]}:
            return seats
    raise BadPositionError("`pawns` must hold all the pawns of two facing colours, or of all four.")


def _check_spots(board: Board, pawns: Mapping[str, Any]) -> None:
    occupied = 0
    for name, where in pawns.items():
        spot = look_up(SPOT, where)
        if spot is None or spot > RESCUE or BIT[spot] & ~board.spots:
            raise BadPositionError(f"{name} must be on a spot or in its rescue zone.")
        if BIT[spot] & (board.bombs | ~board.sides[PAWN[name] // 4].open):
            raise BadPositionError(f"{name} can't stand on {where}.")
        if BIT[spot] & occupied:
            raise BadPositionError(f"Two pawns stand on {where}.")
        occupied |= BIT[spot]


def _write_pawns(pawns: Pawns) -> dict[str, str]:
    return {PAWNS[pawn]: NAMES[spot] for pawn, spot in enumerate(pawns) if spot != ABSENT}


def _read_pawns(pawns: Mapping[str, str]) -> Pawns:
    return tuple([SPOT[pawns[name]] if name in pawns else ABSENT for name in PAWNS])
