"""What one action of Loufok does, in a player's terms."""

from engine.game import Action, Json
from engine.loufok.board import GOAL_RANK, PIECE, ROW, SQUARE, facing
from engine.loufok.legal import line
from engine.loufok.odds import WAYS, playable_chance
from engine.loufok.rules import moved
from engine.loufok.search import Search
from engine.loufok.state import LoufokState, ranks_to_go, victory

_FREES = 100
"""A defence comes before any roll: a blocked Loufok never arrives."""
_DEAD_WEIGHT = {"attack": 1.0, "defence": 0.5, "diagonal": 0.1, "straight": -1.0}
_URGE_TO_ATTACK = 3.5


def ground(state: LoufokState, action: Action) -> float:
    """The ranks gained; for a roll, on average. A pass sheds the cards that gain none."""
    kind = action["type"]
    if kind == "leg":
        _, pips, step = line(state, action)
        return pips if step > 1 else 0
    if kind == "roll":
        most, ways = Search.of(state).most(), WAYS[action["dice"]]
        room = ranks_to_go(state.pieces, state.side)
        return (
            sum(min(total, room) * n for total, n in ways.items() if total <= most) / ways.total()
        )
    if kind == "pass":
        return sum(_DEAD_WEIGHT[card] for card in action["discard"])
    return _FREES if kind == "defend" else -1


def impulse(state: LoufokState, action: Action) -> float:
    """A beginner likes long legs and the camp, and attacks on a whim."""
    if action["type"] == "attack":
        square = facing(1 - state.side, state.pieces[PIECE[action["piece"]]])
        return _URGE_TO_ATTACK if square // ROW < GOAL_RANK else -_FREES
    return ground(state, action) + 2 * _enters_camp(state, action)


def reason(state: LoufokState, action: Action) -> Json:
    """The most striking thing that an action achieves."""
    kind = action["type"]
    if kind in ("attack", "defend"):
        return {"code": f"{kind}s", "piece": action["piece"]}
    if kind == "roll":
        chance = playable_chance(action["dice"], Search.of(state).most())
        return {"code": "one_die" if action["dice"] == 1 else "two_dice", "chance": chance}
    if kind == "pass":
        return {"code": "discards", "count": len(action["discard"])}
    after = moved(state, action)
    if not after.left and victory(after, state.side):
        return {"code": "wins"}
    if _enters_camp(state, action):
        return {"code": "reaches_camp"}
    if ground(state, action):
        return {"code": "advances"}
    return {"code": "makes_room" if after.left else "waits"}


def _enters_camp(state: LoufokState, action: Action) -> bool:
    if action["type"] != "leg" or not ground(state, action):
        return False
    return facing(state.side, SQUARE[action["to"]]) // ROW == GOAL_RANK
