import re
import sys

import pytest
from typer.testing import CliRunner

from app.cli import cli

OUTSIDER = """
def first(situation):
    return situation.legal[0]

def cheat(situation):
    return {"type": "win"}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "outsider.py").write_text(OUTSIDER)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def arena(*arguments):
    return CliRunner().invoke(cli, ["arena", *arguments], env={"COLUMNS": "200"})


def wins(result):
    return [int(count) for count in re.findall(r"(\d+) +[\d.]+% +[\d.]+% to", result.stdout)]


def test_a_match_shows_progress_and_repeats_with_its_seed():
    result = arena("loufok", "easy", "racer", "--games", "4", "--seed", "3")
    assert (result.exit_code, sum(wins(result))) == (0, 4)
    assert "100%" in result.stderr
    assert arena("loufok", "easy", "racer", "--games", "4", "--seed", "3").stdout == result.stdout


def test_four_can_play():
    assert len(wins(arena("groove", "easy", "racer", "easy", "racer", "--games", "1"))) == 4


@pytest.mark.parametrize("player", ["outsider.py:first", "outsider:first"])
def test_an_outside_function_plays(player):
    result = arena("groove", player, "medium", "--games", "2")
    assert player in result.stdout
    assert wins(result) == [0, 2]


def test_an_illegal_answer_stops_the_match():
    result = arena("groove", "outsider.py:cheat", "easy")
    assert (result.exit_code, "which is not legal" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess", "easy", "easy"], "choose one of groove, loufok"),
        (["loufok", "easy", "easy", "easy", "easy"], "loufok takes 2"),
        (["groove", "easy", "easy", "--rules", "fast"], "none of standard, quick"),
        (["groove", "easy", "easy", "--rules", '{"goal": 9}'], "`goal` can't be 9"),
        (["groove", "easy", "easy", "--rules", "teams"], "only for 4 players"),
        (["groove", "easy", "genius"], "it is none of racer, easy"),
        (["groove", "easy", "missing.py:play"], "No such file"),
        (["groove", "easy", "missing:play"], "No module named"),
        (["groove", "easy", "outsider.py:last"], "has no function last"),
    ],
)
def test_a_wrong_argument_says_what_would_do(arguments, message):
    result = arena(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("rules", ["Rulebook", '{"forfeit": true}'])
def test_rules_are_a_preset_or_json(rules):
    assert sum(wins(arena("loufok", "easy", "racer", "--games", "2", "--rules", rules))) == 2


def test_both_of_a_team_are_credited():
    result = arena(
        "groove", "medium", "medium", "racer", "racer", "--games", "1", "--rules", "teams"
    )
    assert wins(result) == [1, 1, 0, 0]
