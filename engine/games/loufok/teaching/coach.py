"""Comparing two moves, preparations or passes of Loufok, in numbers that its player could know.

`ranks` are gained and `aside` pips spent sideways. `arrived`, `home`, `stranded` (no clear line to
the camp) and `blocked` count own Loufoks, and `bars` and `holds` the rival's stranded and blocked.
`rearmost`, `free_ranks` and `holds_ranks` are ranks to go. `playable` and `winning_rolls` are
chances in 36. The others count dice and cards.
"""

from collections.abc import Hashable, Iterator

from engine.core.coach import LAST_RESORT, Coach, Fact, Line, differences, only_in_the_better
from engine.game import Json
from engine.games.loufok.rules.board import (
    ATTACK,
    DEFENCE,
    DIAGONAL,
    GOAL_RANK,
    NAMES,
    PIECE,
    PIECES,
    PIECES_OF,
    STRAIGHT,
)
from engine.games.loufok.rules.legal import line as leg_of
from engine.games.loufok.rules.odds import WAYS, playable_rolls
from engine.games.loufok.rules.play import play
from engine.games.loufok.rules.state import CAMP, LoufokState, forces, outside, rank, ranks_to_go
from engine.games.loufok.rules.totals import Search
from engine.games.loufok.rules.wins import legs_to, taking_the_camp
from engine.games.loufok.teaching.reasons import faces_the_camp

_WORTH = (
    ("ranks", 1, "race"),
    ("wins", 1000, "win"),
    ("forfeits", -20, "race"),
    ("winning_rolls", 1, "dice"),
    ("playable", 0.3, "dice"),
    ("dice", 2, "dice"),
    ("blocked", -5, "defence"),
    ("holds", 3, "attack"),
    ("holds_ranks", 0.2, "attack"),
    ("arrived", 1.5, "finish"),
    ("stranded", -1.2, "position"),
    ("home", -0.6, "position"),
    ("bars", 0.6, "position"),
    ("rearmost", -0.25, "position"),
    ("free_ranks", 0.2, "position"),
    ("cards", 0.8, "cards"),
    ("straights", 0.5, "cards"),
    ("diagonals", 0.1, "position"),
    ("attacks", 0.7, "cards"),
    ("defences", 0.9, "cards"),
    ("discards", 0.3, "cards"),
)
_OF_A_WIN = (
    ("wins", 1000, "win"),
    ("aside", 1, "win"),
    ("ranks", 0.5, "win"),
    ("arrived", 2, "win"),
)
_LAST_RESORTS = (("one_die", LAST_RESORT, "dice"), ("spends", LAST_RESORT / 8, "position"))
_CHANCES = 36


def can_take_the_camp(state: LoufokState, total: int) -> bool:
    """Whether the side to play can take the camp with exactly `total` pips. The search is exact."""
    free, held, others = forces(state, state.side)
    target = taking_the_camp(free, held, others & CAMP if state.rules.siege else 0)
    return target is not None and bool(legs_to(Search.of(state), total, target))


class LoufokCoach(Coach[LoufokState]):
    def facts(self, state: LoufokState, played: Line, better: Line, ally: str | None) -> list[Fact]:
        ours, theirs = _numbers(state, played), _numbers(state, better)
        if theirs.get("wins"):
            return list(differences(ours, theirs, _OF_A_WIN))
        end, best = _end(state, played), _end(state, better)
        weak = {"blocked": _blocked(end, state.side), "stranded": _stranded(end, state.side)}
        facts = [
            fact._replace(
                threats=[{"to": NAMES[end.pieces[p]]} for p in weak.get(fact.told["code"], ())]
            )
            for fact in differences(ours, theirs, _WORTH)
        ]
        return [*facts, *_contrasts(state, end, best), *differences(ours, theirs, _LAST_RESORTS)]

    def marks(self, state: LoufokState, line: Line) -> list[Json]:
        marks = []
        for action in line:
            if "piece" in action:
                here = NAMES[state.pieces[PIECE[action["piece"]]]]
                marks.append({"from": here, "to": action["to"]} if "to" in action else {"to": here})
            state = _end(state, [action])
        return marks

    def outcome(self, state: LoufokState, line: Line) -> Hashable:
        end = _end(state, line)
        dice = line[-1].get("dice")
        return end.winner or (forces(end, 0), forces(end, 1), end.hands[state.side], dice)


def _end(state: LoufokState, line: Line) -> LoufokState:
    """The state after a line, short of its roll. Only the other side draws cards."""
    for action in line:
        if action["type"] != "roll":
            state = play(state, action, lambda _: 0).state
    return state


def _blocked(state: LoufokState, side: int) -> list[int]:
    """A side's blocked Loufoks, less those that have arrived."""
    return [p for p in outside(state, side) if p in state.blocked]


def _stranded(state: LoufokState, side: int) -> list[int]:
    """A side's Loufoks that no one clear line leads to a free square of the camp."""
    seen = state._replace(side=side)
    return [p for p in outside(state, side) if not faces_the_camp(seen, p)]


def _contrasts(state: LoufokState, end: LoufokState, best: LoufokState) -> Iterator[Fact]:
    """A Loufok that two lines leave on different squares, or that only one leaves blocked."""
    apart = (p for p in PIECES_OF[state.side] if end.pieces[p] != best.pieces[p])
    for piece in sorted(apart, key=lambda p: rank(end, p) - rank(best, p))[:1]:
        at, instead = NAMES[end.pieces[piece]], NAMES[best.pieces[piece]]
        yield only_in_the_better("loufok_on", PIECES[piece], at=at, instead=instead)
    for code, pieces in (
        ("stops", {*best.blocked} - {*end.blocked} - {*PIECES_OF[state.side]}),
        ("frees", {*end.blocked} - {*best.blocked} - {*PIECES_OF[1 - state.side]}),
    ):
        for piece in sorted(pieces)[:1]:
            yield only_in_the_better(code, PIECES[piece], at=NAMES[best.pieces[piece]])


def _numbers(state: LoufokState, line: Line) -> Json:
    side, end = state.side, _end(state, line)
    hand, ranks = end.hands[side], [rank(end, piece) for piece in PIECES_OF[side]]
    numbers = {
        "cards": hand[STRAIGHT] + hand[DIAGONAL],
        "straights": hand[STRAIGHT],
        "diagonals": hand[DIAGONAL],
        "attacks": hand[ATTACK],
        "defences": hand[DEFENCE],
    }
    if state.phase == "prepare":
        return numbers | _before_the_roll(end, line[-1]["dice"])
    if state.phase == "pass":
        return numbers | {"discards": len(line[-1]["discard"])}
    aside, here = 0, state
    for leg in (action for action in line if action["type"] == "leg"):
        _, pips, step = leg_of(here, leg)
        aside, here = aside + pips * (step < 2), _end(here, [leg])
    if _blocked(end, side):  # Until it is freed, the others must take every pip.
        free = (piece for piece in PIECES_OF[side] if piece not in end.blocked)
        numbers["free_ranks"] = sum(GOAL_RANK - rank(end, piece) for piece in free)
    return numbers | {
        "spends": sum(state.hands[side]) - sum(hand),
        "bars": len(_stranded(end, 1 - side)),
        "rearmost": GOAL_RANK - min(ranks),
        "wins": int(end.winner == state.turn),
        "forfeits": int(line[-1]["type"] == "pass"),
        "ranks": ranks_to_go(state.pieces, side) - ranks_to_go(end.pieces, side),
        "aside": aside,
        "arrived": ranks.count(GOAL_RANK),
        "stranded": len(_stranded(end, side)),
        "home": ranks.count(0) if state.rules.siege else 0,
    }


def _before_the_roll(state: LoufokState, dice: int) -> Json:
    ways, held = WAYS[dice], _blocked(state, 1 - state.side)
    scale = _CHANCES // ways.total()
    return {
        "dice": dice,
        "one_die": int(dice == 1),
        "playable": scale * playable_rolls(dice, Search.of(state).most()),
        "winning_rolls": scale * sum(n for t, n in ways.items() if can_take_the_camp(state, t)),
        "blocked": len(_blocked(state, state.side)),
        "holds": len(held),
        "holds_ranks": sum(GOAL_RANK - rank(state, piece) for piece in held),
    }
