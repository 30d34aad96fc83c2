import hashlib
import json
from collections import Counter
from datetime import date, timedelta

import pytest

from app.learning.puzzles.collection import of_the_day, on_offer, puzzles_of
from engine.bots.judging import as_known
from engine.registry import GAMES, load_game, taught
from engine.teaching.exercise import solve
from tests.engine.test_coach import check, played

EACH = pytest.mark.parametrize("game", GAMES)
RETIRED = ("4e5744", "7e63c7", "cce34d", "ecfa75")


def answered(game):
    return [puzzle for name, puzzle in puzzles_of(game).items() if name not in RETIRED]


def start(game, puzzle):
    rules = load_game(game, puzzle.get("rules"))
    return as_known(rules, rules.start_from(puzzle["position"], lambda _: 0).state)


@EACH
def test_there_are_enough_of_each_grade_and_none_comes_twice_in_half_a_year(game):
    grades = Counter(puzzle["grade"] for puzzle in puzzles_of(game).values())
    assert grades.keys() == {1, 2, 3}
    assert grades.total() >= 200 and min(grades.values()) >= 25
    days = (date(2026, 12, 1) + timedelta(n) for n in range(200))
    assert len({of_the_day(game, day) for day in days}) == 200


@EACH
def test_no_puzzle_that_is_offered_for_practice_is_ever_a_days(game):
    today = date(2027, 1, 5)
    dailies = {of_the_day(game, today + timedelta(n)) for n in range(1000)}
    offered = [puzzle["id"] for puzzle in on_offer(game, today)]
    assert len(offered) > 200
    rules = (puzzles_of(game)[name].get("rules", {}) for name in (*offered, *dailies))
    assert all(each == taught(game).options for each in rules)
    assert [name for name in offered if name in dailies] == [of_the_day(game, today)]


def test_every_released_link_is_kept():
    """Add a digest after adding puzzles, and never change one."""
    digests = {}
    for game in ("groove", "loufok"):
        for board in {puzzle.get("rules", {}).get("board") for puzzle in puzzles_of(game).values()}:
            on_it = (
                n for n, p in puzzles_of(game).items() if p.get("rules", {}).get("board") == board
            )
            digests[game, board] = hashlib.sha256(" ".join(sorted(on_it)).encode()).hexdigest()[:16]
    assert digests == {
        ("groove", None): "978d21b8c7335d43",
        ("groove", "duel"): "b341128ede7b434c",
        ("loufok", None): "67e0bd0ae80bac1f",
    }


@pytest.mark.parametrize("name", RETIRED)
def test_a_retired_puzzle_keeps_its_link_and_takes_the_best_move(site, name):
    assert site.get(f"/puzzles/groove/{name}").status_code == 200
    assert name not in site.get("/api/puzzles/groove").text
    path = f"/api/puzzles/groove/{name}"
    lines = site.post(path, reveal=True).json()["solution"]["lines"]
    verdicts = {
        which: site.post(path, actions=line).json()["right"] for which, line in lines.items()
    }
    assert verdicts == {"played": False, "better": True}


def test_many_turn_on_a_bomb_or_the_groove_and_all_lead_in_rollouts():
    puzzles = answered("groove")
    firsts = Counter(puzzle["answer"][0]["type"] for puzzle in puzzles)
    assert min(firsts["bomb"], firsts["groove"]) >= 40
    assert min(puzzle["lead"] for puzzle in puzzles) >= 0.02


@EACH
def test_each_answer_is_right_and_explained_and_the_other_move_is_wrong(game):
    for number, puzzle in enumerate(answered(game)):
        solved = solve(game, puzzle, puzzle["answer"], False)
        told = solved["solution"]
        assert solved["right"] and told["facts"]
        missed = solve(game, puzzle, puzzle["other"], False)
        assert missed.keys() & {"right", "solution"} == {"right"}
        assert not missed["right"]
        assert game == "groove" or solved["state"]["winner"] == solved["seat"]
        if number % 7 == 0:
            check(game, start(game, puzzle), told["facts"], told["lines"])


def test_loufoks_short_puzzles_have_one_winning_position_by_brute_force():
    game = GAMES["loufok"]
    short = [p for p in puzzles_of("loufok").values() if p["position"]["left"] <= 5][:12]
    assert len(short) == 12
    for puzzle in short:
        states, won = {start("loufok", puzzle)}, set()
        while states:
            legs = ((s, a) for s in states for a in game.legal(s) if a["type"] == "leg")
            ends = {played(game, state, [leg])[0]._replace(laid=(), ply=0) for state, leg in legs}
            won |= {end.pieces for end in ends if end.winner}
            states = {end for end in ends if end.phase == "move"}
        assert len(won) == 1


def test_a_puzzle_keeps_its_answer_until_it_is_found_or_asked_for(own_site):
    site = own_site()
    listed = site.get("/api/puzzles/groove?day=2027-01-05").json()
    assert listed["daily"] == of_the_day("groove", date(2027, 1, 5))
    assert listed["puzzles"][0].keys() == {"id", "grade", "theme"}
    puzzle = next(p for p in puzzles_of("groove").values() if p["theme"] == "groove")
    path, answer = f"/api/puzzles/groove/{puzzle['id']}", puzzle["answer"]
    for actions in ([], answer[:2], [answer[0], {"type": "undo"}]):
        assert not site.post(path, actions=actions).json().keys() & {"right", "solution"}
    assert site.post(path, actions=[answer[0], {"type": "undo"}, *answer]).json()["right"]
    assert site.post(path, reveal=True).json()["solution"]["lines"]["better"] == answer

    for actions in (answer[1:], answer * 2, [{}], [{"type": "\ud800", "to": 1e400}], [{}] * 17, 3):
        body = json.dumps({"actions": actions})
        assert site.request("POST", path, content=body).status_code == 422
    assert site.get("/api/puzzles/groove?day=soon").status_code == 422
    for missing in ("/api/puzzles/chess", "/puzzles/chess", "/puzzles/groove/none"):
        assert site.get(missing).status_code == 404
    assert site.post("/api/puzzles/groove/none").status_code == 404
