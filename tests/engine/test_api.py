"""The engine as a library."""

import re
from random import Random

import pytest

import engine
from tests.engine.playing import DATA, TABLES, Board, groove, loufok, size, steps

DOCS = DATA.parents[2] / "docs"
PAGE = (DOCS / "api.md").read_text()


def example(page):
    (code,) = re.findall(r"```python\n(.*?)```", page, re.S)
    return code


def test_the_page_lists_the_declared_api():
    listed = re.findall(r"^\| (.*?) \|", PAGE.partition("## The supported names")[2], re.M)
    assert {name for cell in listed for name in re.findall(r"`(\w+)", cell)} == set(engine.__all__)
    assert all(hasattr(engine, name) for name in engine.__all__)


def test_the_pages_example_runs(capsys):
    exec(example(PAGE), {})
    assert re.search(r"```text\n(.*?)```", PAGE, re.S)[1] in capsys.readouterr().out


@pytest.mark.parametrize("game", engine.GAMES)
def test_the_bot_of_the_guide_plays_a_whole_game(game):
    exec(example((DOCS / "bots.md").read_text()), names := {})
    players = [engine.Player("mine", names["choose"]), engine.BUILT_IN["racer"]]
    assert engine.verify.verify(next(engine.match(game, players, 1))[1]).game == game


def test_a_state_prints_as_a_board():
    lines = str(
        Board(groove(3, green1="rescue", yellow2="f6", frozen=["green1"])).state
    ).splitlines()
    assert lines[6].split() == ["6", *".....", "Y2", *"......"]
    assert lines[-2:] == ["green1: frozen", "round 1, green to move, die 3"]
    lines = str(Board(loufok({"straight": 2}, 4, ["south2"], south1="a3")).state).splitlines()
    assert (lines[7].split()[:2], lines[9].split()[:3]) == (["3", "S1"], ["1", ".", "s2"])
    assert lines[-1] == "south to move, 4 left"


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_view_gives_a_state_to_search_from_in_every_phase(name, seats):
    game, phases = engine.GAMES[name], set()
    for state, _ in steps(name, seats, games=size(1, 3)):
        phases.add(state.phase)
        for seat in seats[:2]:
            seen = engine.situation_of(game, state, seat)
            imagined = seen.imagine()
            assert game.view(imagined, seat) == seen.state
            if seen.legal:
                assert game.legal(imagined) == seen.legal
                game.apply(imagined, seen.legal[-1], Random(0).randrange)
    assert phases >= {"move", "over", "place" if name == "groove" else "pass"}
