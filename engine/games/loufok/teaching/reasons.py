"""What one action of Loufok does, in a player's terms."""

from engine.game import Action, Json
from engine.games.loufok.rules.board import DIRECTIONS, GOAL_RANK, PIECE, ROW, SQUARE, facing, ray
from engine.games.loufok.rules.legal import legal, line
from engine.games.loufok.rules.odds import WAYS, playable_chance
from engine.games.loufok.rules.play import moved
from engine.games.loufok.rules.state import LoufokState, rank, ranks_to_go, victory
from engine.games.loufok.rules.totals import Search

_FREES = 100
"""A defence comes before any roll: a blocked Loufok never arrives."""
_DEAD_WEIGHT = {"attack": 1.0, "defence": 0.5, "diagonal": 0.1, "straight": -1.0}
_URGE_TO_ATTACK = 3.5


def ground(state: LoufokState, action: Action) -> float:
    """The ranks gained; for a roll, on average. A pass sheds the cards that gain none."""
    kind = action["type"]
    if kind == "leg":
        if _forfeits(state, action):
            return -1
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
        return _URGE_TO_ATTACK if rank(state, PIECE[action["piece"]]) < GOAL_RANK else -_FREES
    return ground(state, action) + 2 * _enters_camp(state, action)


def reason(state: LoufokState, action: Action) -> Json:
    """The most striking fact about an action, short of the search for a win."""
    kind = action["type"]
    if kind in ("attack", "defend"):
        return {"code": f"{kind}s", "piece": action["piece"]}
    if kind == "roll":
        chance = playable_chance(action["dice"], Search.of(state).most())
        if not chance:
            return {"code": "rolls_to_pass", "count": action["dice"]}
        if state.one_die:
            return {"code": "first_roll"}
        return {"code": "one_die" if action["dice"] == 1 else "two_dice", "chance": chance}
    if kind == "pass":
        cards = action["discard"]
        return (
            {"code": "discards", "count": len(cards), "cards": cards}
            if cards
            else {"code": "keeps"}
        )
    piece, after = PIECE[action["piece"]], moved(state, action)
    if not after.left and victory(after, state.side):
        return {"code": "wins"}
    if _forfeits(state, action):
        return {"code": "forfeits"}
    if _enters_camp(state, action):
        return {"code": "reaches_camp"}
    if ground(state, action) > 0:
        return {"code": "advances"}
    if faces_the_camp(after, piece) and not faces_the_camp(state, piece):
        return {"code": "lines_up"}
    if after.left and _advances_over(after, state.pieces[piece]):
        return {"code": "makes_room"}
    advancing = any(each["type"] == "leg" and ground(state, each) > 0 for each in legal(state))
    return {"code": "judged" if advancing else "waits"}


def _forfeits(state: LoufokState, leg: Action) -> bool:
    """Whether the total can't be completed after a legal leg."""
    if not state.rules.forfeit:
        return False
    after = moved(state, leg)
    return not Search.of(after).can_play(after.left)


def faces_the_camp(state: LoufokState, piece: int) -> bool:
    """Whether one clear line leads from a Loufok to a free square of the opposing camp."""
    occupied = {facing(state.side, square) for square in state.pieces}
    origin = facing(state.side, state.pieces[piece])
    rays = (ray(origin, step) for step, _ in DIRECTIONS if step > 1)
    return any(way and way[-1] // ROW == GOAL_RANK and occupied.isdisjoint(way) for way in rays)


def _advances_over(state: LoufokState, square: int) -> bool:
    """Whether a legal leg goes ahead onto `square`, or over it."""
    for action in legal(state):
        if action["type"] == "leg":
            _, pips, step = line(state, action)
            end = facing(state.side, SQUARE[action["to"]])
            if step > 1 and facing(state.side, square) in range(end, end - pips * step, -step):
                return True
    return False


def _enters_camp(state: LoufokState, action: Action) -> bool:
    if action["type"] != "leg" or ground(state, action) <= 0:
        return False
    return facing(state.side, SQUARE[action["to"]]) // ROW == GOAL_RANK
