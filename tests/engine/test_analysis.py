import json
from functools import cache

import pytest

from engine.core.strategy import Effort
from engine.registry import GAMES, strongest
from engine.replay import replay
from engine.teaching.analysis import MODEL, analyse_steps, summarise
from tests.engine.playing import TABLES, Board, case, experts_games, groove, record, resigned, words


def analyse(played):
    steps = json.loads(json.dumps(analyse_steps(played, 0, len(played["log"]))))
    return summarise(played, steps)


@cache
def weighed(name, seats):
    """The record of a game of wanderers, and the findings on each of its entries."""
    seed, entries = {2: (10, 56), 4: (0, 44)}[len(seats)]  # Seed 10 has an early GROOVE.
    played = resigned(record(name, seats, seed), entries)
    return played, json.loads(json.dumps(analyse_steps(played, 0, len(played["log"]))))


def scripted(position, *actions, die=None):
    """A record of Groove from a position, which yellow then resigns."""
    board, log = Board(position), [{"action": {"type": "start"}, "draws": []}]
    for action in actions:
        draws = [[6, die - 1]] if action == "roll" else []
        log.append({"seat": board.state.actor, "action": board.legal[action], "draws": draws})
        board.play(action, dice=[die])
    if board.state.winner is None:
        log.append({"seat": "yellow", "action": {"type": "resign"}, "draws": []})
    return {"game": "groove", "seats": dict.fromkeys(board.seats), "position": position, "log": log}


@pytest.mark.parametrize(("name", "seats"), [TABLES[0], *TABLES[2:]])
def test_a_whole_game_is_weighed(name, seats):
    played, steps = weighed(name, seats)
    analysis, states = summarise(played, steps), [state for state, _ in replay(played)]
    assert len(analysis["chances"]) == len(states)
    assert all(sum(each.values()) == pytest.approx(1) for each in analysis["chances"])
    assert analysis["chances"][-1][played["winner"]] == 1
    assert sum(seat["luck"] for seat in analysis["seats"].values()) == pytest.approx(0, abs=0.03)
    assert all(s["skill"] < 0 < s["best"] < s["decisions"] for s in analysis["seats"].values())
    assert 0 < len(analysis["turning_points"]) <= 5
    assert analysis["mistakes"]
    assert analysis["model"] == MODEL
    swings = {point["frame"]: point["swing"] for point in analysis["turning_points"]}
    assert all(swings.get(m["frame"], -m["cost"]) == -m["cost"] for m in analysis["mistakes"])
    for mistake in analysis["mistakes"]:
        assert mistake["action"] == played["log"][mistake["frame"]]["action"] != mistake["better"]
        assert mistake["better"] in GAMES[name].legal(states[mistake["frame"] - 1])


def test_steps_are_the_same_alone_or_in_chunks():
    played = record("loufok")
    assert analyse_steps(played, 3, 7) == [analyse_steps(played, n, n + 1)[0] for n in range(3, 7)]
    assert len(analyse_steps(played, len(played["log"]) - 1, 10**6)) == 1


@pytest.mark.parametrize("name", GAMES)
def test_the_stronger_player_shows_more_skill(name):
    strong, weak = GAMES[name].seatings[0]
    seats = analyse(resigned(experts_games(name)[0][1], 24))["seats"]
    assert seats[weak]["skill"] < seats[strong]["skill"] == 0


def test_a_missed_win_is_a_mistake_with_the_better_move():
    position = case("groove", "the win")
    position["pawns"] |= {"yellow1": "f4", "yellow2": "e2", "yellow3": "f2", "yellow4": "g2"}
    analysis = analyse(scripted(position, "bomb green1 e8"))
    (mistake,) = analysis["mistakes"]
    assert (mistake["frame"], mistake["seat"]) == (1, "green")
    assert (words(mistake["better"]), mistake["reason"]) == ("move green1 e11", {"code": "wins"})
    assert [(p["frame"], p["cause"]) for p in analysis["turning_points"]] == [(1, "choice")]


def test_the_one_winning_roll_is_luck():
    position = case("groove", "the win") | {"phase": "roll"}
    position["pawns"] |= {"green1": "f6", "yellow1": "h4", "yellow2": "e2", "yellow3": "f2"}
    position["pawns"] |= {"yellow4": "g2"}
    analysis = analyse(scripted(position, "roll", "move green1 e11", die=6))
    assert analysis["seats"]["green"]["luck"] > 0.2
    assert analysis["seats"]["green"]["skill"] == 0
    assert analysis["turning_points"][0]["cause"] == "luck"


def test_what_was_taken_back_is_no_mistake():
    position = groove(2, green1="e9", green2="f10", green3="g10")
    analysis = analyse(scripted(position, "groove green2 e1", "undo", "move green1 e11"))
    assert analysis["seats"]["green"]["decisions"] == 1
    assert all(found["frame"] == 3 for found in analysis["mistakes"] + analysis["turning_points"])


def test_a_stand_ins_choice_is_not_the_persons():
    position = case("groove", "the win")
    position["pawns"] |= {"yellow1": "f4", "yellow2": "e2", "yellow3": "f2", "yellow4": "g2"}
    played = scripted(position, "bomb green1 e8")
    played["log"][1]["by"] = "bot"
    analysis = analyse(played)
    assert (analysis["mistakes"], analysis["turning_points"][0]["by"]) == ([], "bot")
    assert analysis["seats"]["green"] == {
        "luck": 0,
        "skill": 0,
        "decisions": 0,
        "best": 0,
        "by_bot": 1,
    }
    played["seats"]["green"] = {"bot": "easy"}
    assert analyse(played)["seats"]["green"]["decisions"] == 1


def test_a_betrayal_is_weighed_against_the_best_loyal_action():
    ahead = {"red1": "i7", "red2": "k5", "red3": "k6", "red4": "k7"}
    played = scripted(groove(1, 4, green1="i6", green2="e11", **ahead), "move green1 i7")
    played["log"][1]["betray"] = True
    played["diplomacy"] = [{"at": 0, "op": "accept", "seat": "red", "other": "green"}]
    (betrayal,) = analyse(played)["betrayals"]
    assert betrayal["frame"] == 1
    assert betrayal["played"]["red"] < betrayal["loyal"]["red"] - 0.1
    assert betrayal["played"]["green"] > betrayal["loyal"]["green"]


def test_a_betrayal_is_not_weighed_as_if_the_alliance_went_on():
    position = groove(1, 4, green1="i6", green2="e11", red1="i7", red2="d9", red3="k6", red4="k7")
    apart, played = (scripted(position, "move green1 i7") for _ in range(2))
    played["log"][1]["betray"] = True
    played["diplomacy"] = [{"at": 0, "op": "accept", "seat": "red", "other": "green"}]
    analysis, expert = analyse(played), strongest("groove")
    state = GAMES["groove"].start_from(position, lambda _: 0).state
    (weighed,) = expert.options(state, Effort.FULL, played["log"][1]["action"])
    told = list(analysis["betrayals"][0]["played"].values())
    assert told == pytest.approx(weighed.chances, abs=0.002)
    assert analysis["choices"] == analyse(apart)["choices"]
