"""Every number that the coach tells is counted again here, by playing on through the rules."""

from collections import Counter
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random

import pytest

from engine.alliances import Diplomacy, Pact
from engine.bots.judging import Judge, advance, as_known, has_choice, whole_line
from engine.core.coach import KINDS, comparison
from engine.game import IllegalActionError
from engine.registry import COACHES, GAMES
from engine.replay import LoggedDraws, replay
from engine.teaching.analysis import summarise
from engine.teaching.exercise import NoChoiceError, retry
from tests.engine.playing import (
    TABLES,
    Board,
    case,
    crowded,
    game_of_state,
    groove,
    landings,
    record,
    size,
)
from tests.engine.test_analysis import analyse, scripted, weighed
from tests.web.test_texts import ENGLISH

GROOVE, LOUFOK = GAMES["groove"], GAMES["loufok"]
COLOURS, SPOTS = GROOVE.board()["colours"], GROOVE.board()["spots"]
OTHER_RISK = {"capture_risk": "blast_risk", "blast_risk": "capture_risk"}


def played(game, state, line):
    """The state after a line, short of any roll, with its events."""
    events = []
    for action in (action for action in line if action["type"] != "roll"):
        state, more = game.apply(state, action, lambda _: 0)
        events += more
    return state, events


def placed(state):
    if state.phase != "place":
        return [state]
    return [end for a in GROOVE.legal(state) for end in placed(played(GROOVE, state, [a])[0])]


@cache
def turns(end, seat):
    """Each (face, action, events, state) of a seat that rolls as the board stands."""
    found = []
    for face in range(1, 7) if end.winner is None else ():
        position = GROOVE.position(end) | {"turn": seat, "phase": "move", "die": face}
        state = game_of_state(end).start_from(position, None).state
        found += [(face, a, *played(GROOVE, state, [a])[::-1]) for a in GROOVE.legal(state)]
    return found


def can_win(state, seat):
    if state.phase != "groove":
        return state.winner == seat
    legs = (leg for leg in GROOVE.legal(state) if leg["type"] == "leg")
    return any(can_win(played(GROOVE, state, [leg])[0], seat) for leg in legs)


def hit_by(events):
    return [e["pawn"] for e in events if e["type"] == "capture"] + [
        pawn for e in events for pawn in e.get("victims", ())
    ]


def in_groove(fact, start, end, events):
    seat, code = start.actor, fact["code"]
    before, after, pawns = (
        GROOVE.standing(start),
        GROOVE.standing(end),
        GROOVE.view(end, None)["pawns"],
    )
    side = game_of_state(end).board()["colours"][seat]
    rivals, stars = [other for other in before if other != seat], side["finish"]

    def faces(seats, test):
        return len({turn[0] for each in seats for turn in turns(end, each) if test(*turn[1:])})

    def theirs(events):
        return [pawn for pawn in hit_by(events) if not pawn.startswith(seat)]

    def landing(seats, test):
        """The faces of every move, leg of a GROOVE and bomb that passes the test."""
        ways = (way for each in seats if end.winner is None for way in landings(end, each))
        return len({face for face, *way in ways if test(*way)})

    if code in ("capture_risk", "blast_risk"):
        bomb = code == "blast_risk"
        return landing(
            rivals, lambda kind, _, __, hit: (kind == "bomb") == bomb and fact["piece"] in hit
        )
    if code == "pawn_on":
        return pawns[fact["piece"]] == fact["instead"]
    if code == "wrong_colour":
        far = (at for pawn, at in pawns.items() if seat in pawn and at in side["far"])
        return max(2, *Counter(sum(SPOTS[at]) % 2 for at in far).values(), 0) - 2
    return {
        "wins": lambda: end.winner == seat,
        "steps": lambda: before[seat][1] - after[seat][1],
        "finishes": lambda: before[seat][0] - after[seat][0],
        "setback": lambda: sum(after[rival][1] - before[rival][1] for rival in rivals),
        "captures": lambda: len(theirs([e for e in events if e["type"] == "capture"])),
        "blasts": lambda: len(theirs([e for e in events if e["type"] == "bomb"])),
        "rival_wins": lambda: faces(
            [end.turn], lambda a, e, s: after[end.turn][0] <= 2 and can_win(s, end.turn)
        ),
        "aims": lambda: landing(
            [seat], lambda _, pawn, to, __: to in stars and pawns[pawn] not in stars
        ),
        "threatens": lambda: landing([seat], lambda kind, _, __, hit: kind != "bomb" and hit),
    }[code]()


def takes_the_camp(state, seat, seen):
    """Tries every leg, unless too few pips are left to bring all Loufoks to the last two ranks."""
    if state.turn != seat or state.phase != "move":
        return state.winner == seat
    own = [square for piece, square in LOUFOK.view(state, None)["pieces"].items() if seat in piece]
    key = (frozenset(own), state.hand, state.left)
    if key in seen or sum(max(0, to_go(square, seat) - 1) for square in own) > state.left:
        return False
    seen.add(key)
    legs = (leg for leg in LOUFOK.legal(state) if leg["type"] == "leg")
    return any(takes_the_camp(played(LOUFOK, state, [leg])[0], seat, seen) for leg in legs)


def to_go(square, seat):
    return 10 - int(square[1:]) if seat == "south" else int(square[1:]) - 1


def in_loufok(fact, start, end, events, line):
    seat, view = start.actor, LOUFOK.view(end, start.actor)
    hand, pieces = view["hand"], view["pieces"]
    left = {piece: to_go(square, piece[:5]) for piece, square in pieces.items()}
    own = [piece for piece in pieces if seat in piece]
    held = [piece for piece in view["blocked"] if left[piece]]

    def rolls(test):
        dice = list(product(range(6), repeat=line[-1]["dice"]))
        ways = {sum(roll): roll for roll in dice}
        good = {
            total
            for total, roll in ways.items()
            if test(LOUFOK.apply(end, line[-1], LoggedDraws([(6, face) for face in roll])).state)
        }
        return sum(sum(roll) in good for roll in dice) * 36 // len(dice)

    def clear(piece, aside):
        file, rank, way = (
            ord(pieces[piece][0]),
            int(pieces[piece][1:]),
            1 if "south" in piece else -1,
        )
        path = [f"{chr(file + aside * n)}{rank + way * n}" for n in range(1, left[piece] + 1)]
        return all(s in LOUFOK.board()["spots"] and s not in pieces.values() for s in path)

    sideways = [e for e in events if e["type"] == "leg" and e["from"][1:] == e["to"][1:]]
    return {
        "wins": lambda: end.winner == seat,
        "ranks": lambda: LOUFOK.standing(start)[seat][0] - sum(left[piece] for piece in own),
        "aside": lambda: sum(abs(ord(e["from"][0]) - ord(e["to"][0])) for e in sideways),
        "arrived": lambda: sum(not left[piece] for piece in own),
        "home": lambda: sum(left[piece] == 9 for piece in own),
        "stranded": lambda: sum(not any(clear(p, aside) for aside in (-1, 0, 1)) for p in own),
        "bars": lambda: sum(not any(clear(p, a) for a in (-1, 0, 1)) for p in pieces.keys() - own),
        "rearmost": lambda: max(left[piece] for piece in own),
        "free_ranks": lambda: sum(left[piece] for piece in own if piece not in held),
        "loufok_on": lambda: pieces[fact["piece"]] == fact["instead"],
        "stops": lambda: fact["piece"] in view["blocked"],
        "frees": lambda: fact["piece"] not in view["blocked"],
        "one_die": lambda: line[-1]["dice"] == 1,
        "diagonals": lambda: hand["diagonal"],
        "spends": lambda: sum(action["type"] == "leg" for action in line),
        "cards": lambda: hand["straight"] + hand["diagonal"],
        "straights": lambda: hand["straight"],
        "attacks": lambda: hand["attack"],
        "defences": lambda: hand["defence"],
        "discards": lambda: events[0]["count"],
        "dice": lambda: line[-1]["dice"],
        "playable": lambda: rolls(lambda state: state.phase == "move"),
        "winning_rolls": lambda: rolls(lambda state: takes_the_camp(state, seat, set())),
        "blocked": lambda: sum(seat in piece for piece in held),
        "holds": lambda: sum(seat not in piece for piece in held),
        "holds_ranks": lambda: sum(left[piece] for piece in held if seat not in piece),
    }[fact["code"]]()


def check(name, state, facts, lines):
    """Each fact holds of both lines, wherever captured pawns return, and has a sentence."""
    for fact, (which, line) in product(facts, lines.items()):
        assert {f"coach.fact.{fact['code']}{form}" for form in ("", ".odds")} & ENGLISH.keys()
        end, events = played(GAMES[name], state, line)
        spot = fact.get("at" if which == "played" else "instead")
        if name == "loufok":
            assert in_loufok(fact, state, end, events, line) == fact[which], (fact, which)
            assert not spot or LOUFOK.view(end, None)["pieces"][fact["piece"]] == spot
            continue
        for each in placed(end):
            assert in_groove(fact, state, each, events) == fact[which], (fact, which)
            assert not spot or GROOVE.view(each, None)["pawns"][fact["piece"]] == spot
            if which == "better" and fact["code"] in OTHER_RISK:
                other = fact | {"code": OTHER_RISK[fact["code"]]}
                assert in_groove(other, state, each, events) == fact.get("still", 0), fact


def any_line(game, state, lots):
    line, last = [], False
    while not last:
        line.append(lots.choice([a for a in game.legal(state) if a["type"] != "undo"]))
        (state, _), last = advance(game, state, line[-1])
    return line


@pytest.mark.parametrize(("name", "seats"), [TABLES[0], *TABLES[2:]])
def test_every_fact_is_true_over_a_whole_game(name, seats):
    game, lots, told = GAMES[name], Random(1), Counter()
    whole = record(name, seats)
    for index, (state, _) in enumerate(replay(whole)):
        if index % (size(67, 17) if len(seats) == 4 else size(5, 1)) or not has_choice(game, state):
            continue
        state = as_known(game, state)
        if line := whole_line(game, state, (e["action"] for e in whole["log"][index + 1 :])):
            lines = {"played": any_line(game, state, lots), "better": line}
            facts = [fact.told for fact in COACHES[name].facts(state, *lines.values(), None)]
            check(name, state, facts, lines)
            told.update(fact["code"] for fact in facts)
            compared = comparison(COACHES[name], state, *lines.values())
            outcomes = {COACHES[name].outcome(state, each) for each in lines.values()}
            assert compared["kind"] in KINDS
            assert compared["facts"] or len(outcomes) == 1, lines
    assert len(told) >= (8 if len(seats) == 2 else 5), told


def test_every_fact_is_true_of_crowded_positions():
    lots, told = Random(2), Counter()
    for _ in range(size(3, 12)):
        state = Board(crowded(lots, 2)).state
        lines = {which: any_line(GROOVE, state, lots) for which in ("played", "better")}
        facts = [fact.told for fact in COACHES["groove"].facts(state, *lines.values(), None)]
        check("groove", state, facts, lines)
        told.update(fact["code"] for fact in facts)
    assert told.keys() >= {"capture_risk", "threatens", "aims"}, told


def test_a_spot_that_no_move_captures_is_told_with_the_bomb_that_reaches_it():
    green = {"green1": "f11", "green2": "h4", "green3": "g11", "green4": "h11"}
    board = Board(groove(6, **green, yellow1="h2", yellow2="g12", yellow3="e2", yellow4="f2"))
    moves, risks = [[a] for a in board.legal.values() if a.get("pawn") == "green2"], []
    for lines in product(moves, moves):
        facts = comparison(COACHES["groove"], board.state, *lines)["facts"]
        risks += (found := [fact for fact in facts if fact["code"] == "capture_risk"])
        check("groove", board.state, found, dict(zip(("played", "better"), lines, strict=True)))
    assert any(fact["better"] == 0 and fact.get("still") for fact in risks)


def test_every_kind_has_a_name_and_a_word_of_advice():
    assert {
        f"coach.{part}.{kind}" for part in ("kind", "advice") for kind in KINDS
    } <= ENGLISH.keys()


def test_a_threat_is_told_with_its_faces_its_price_and_its_marks():
    board = Board(groove(3, green1="f6", yellow1="g11"))
    lines = {"played": [board.legal["move green1 f9"]], "better": [board.legal["move green1 f3"]]}
    told = comparison(COACHES["groove"], board.state, *lines.values())
    check("groove", board.state, told["facts"], lines)
    assert told["kind"] == "danger"
    assert told["facts"][0] == {
        "code": "capture_risk",
        "piece": "green1",
        "at": "f9",
        "instead": "f3",
        "by": ["yellow"],
        "played": 4,
        "better": 0,
    }
    assert told["facts"][-1] == {"code": "steps", "played": 3, "better": -3}
    assert told["marks"][:2] == [
        {"from": "f6", "to": "f9", "kind": "played"},
        {"from": "f6", "to": "f3", "kind": "better"},
    ]
    assert {"from": "g11", "to": "f9", "kind": "threat"} in told["marks"]


def test_a_rivals_winning_move_is_marked():
    home = {"yellow2": "e2", "yellow3": "f2", "yellow4": "g2"}
    board = Board(groove(2, green1="h7", yellow1="g4", **home))
    lines = {"played": [board.legal["move green1 h9"]], "better": [board.legal["bomb green1 h5"]]}
    told = comparison(COACHES["groove"], board.state, *lines.values())
    check("groove", board.state, told["facts"], lines)
    assert (told["kind"], told["facts"][0]["code"]) == ("bomb", "rival_wins")
    assert told["marks"][2:] == [{"from": "g4", "to": "h2", "kind": "threat"}]


AHEAD = {"red1": "i7", "red2": "k5", "red3": "k6", "red4": "k7"}


def test_sparing_an_ally_is_no_mistake():
    position = groove(1, 4, green1="i6", green2="e11", **AHEAD)
    board = Board(position)
    judge = Judge(GROOVE, board.state, Diplomacy((Pact(("green", "red")),)))
    loyal = next(k for k, a in board.legal.items() if a == judge.best(judge.state).action)
    alone = scripted(position, loyal)
    assert [m["better"] for m in analyse(alone)["mistakes"]] == [board.legal["move green1 i7"]]
    allied = alone | {"diplomacy": [{"at": 0, "op": "accept", "seat": "red", "other": "green"}]}
    assert analyse(allied)["mistakes"] == []
    assert retry(allied, 1, [board.legal[loyal]], False)["right"]


def test_keeping_a_promise_is_no_mistake():
    position = groove(1, 4, green1="i6", green2="e4", yellow1="e3", **AHEAD)
    alone = scripted(position, "move green2 e3")
    assert analyse(alone)["mistakes"]
    pact = {
        "at": 0,
        "op": "accept",
        "seat": "blue",
        "other": "green",
        "strikes": {"green": "yellow"},
    }
    assert analyse(alone | {"diplomacy": [pact]})["mistakes"] == []


@pytest.mark.parametrize("name", GAMES)
def test_a_turn_has_one_mistake_with_a_fact_and_the_same_cost_when_tried_again(name):
    whole, steps = weighed(name, GAMES[name].seatings[0])
    states = [state for state, _ in replay(whole)]
    costly = [each for each in summarise(whole, steps)["choices"] if "kind" in each]
    turns = list(accumulate(a.turn != b.turn for a, b in pairwise([states[0], *states])))
    assert len({(turns[each["frame"] - 1], each["seat"]) for each in costly}) == len(costly) > 3
    told = [(each, step) for each in costly if "lines" in (step := steps[each["frame"]])]
    assert all(step["facts"] for _, step in told)
    longest = sorted(told, key=lambda each: -len(each[1]["lines"]["played"]))[: size(1, 4)]
    assert len(longest[0][1]["lines"]["played"]) > 1
    for choice, step in longest:
        wrong = retry(whole, choice["frame"], step["lines"]["played"], True)
        assert (wrong["right"], wrong["cost"]) == (False, choice["cost"])
        assert wrong["solution"]["lines"] == step["lines"]
        assert retry(whole, choice["frame"], step["lines"]["better"], False)["cost"] == 0


def test_a_line_is_charged_once_and_not_for_what_a_stand_in_made_of_it():
    position = groove(2, green1="e9", green2="f10", green3="g10")
    whole = scripted(position, "groove green2 e1", "leg green1 d9 1", "leg green3 f9 1")
    (choice,) = analyse(whole)["choices"]
    line = [entry["action"] for entry in whole["log"][1:4]]
    assert (choice["frame"], choice["cost"]) == (1, retry(whole, 1, line, False)["cost"])
    whole["log"][2]["by"] = whole["log"][3]["by"] = "bot"
    (own,) = analyse(whole)["choices"]
    assert own["cost"] < choice["cost"]


def test_an_answer_about_as_good_as_the_best_is_right():
    position = groove(1)
    whole, board = scripted(position, "move green1 d1"), Board(position)
    tried = [retry(whole, 1, [action], False) for action in board.legal.values()]
    assert sum(each["right"] for each in tried) > 1
    assert all(each["right"] == (each["cost"] < 0.015) for each in tried)


def test_only_a_choice_can_be_tried_again_and_only_by_the_rules():
    whole = scripted(case("groove", "the win") | {"phase": "roll"}, "roll", die=1)
    for frame in (-1, 0, 1, 3):
        with pytest.raises(NoChoiceError):
            retry(whole, frame, [], False)
    move = retry(whole, 2, [], False)["legal"][0]
    for actions in ([{"type": "roll"}], [move, move]):
        with pytest.raises(IllegalActionError):
            retry(whole, 2, actions, False)


def test_an_exercise_that_begins_within_a_move_offers_no_undo():
    whole, undo = record("loufok"), {"type": "undo"}
    frame, legal = next(
        (index, LOUFOK.legal(state))
        for index, (state, _) in enumerate(replay(whole), 1)
        if undo in LOUFOK.legal(state) and has_choice(LOUFOK, state)
    )
    shown = retry(whole, frame, [], reveal=False)
    assert shown["legal"] == [action for action in legal if action != undo]
    assert len(shown["guide"]["previews"]) == len(shown["legal"])
