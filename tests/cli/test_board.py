import json
import re
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from app.cli import cli
from engine.games.groove.rules.board import BUILT_IN


def board(*arguments):
    return CliRunner().invoke(cli, ["board", *map(str, arguments)], env={"COLUMNS": "200"})


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.json").write_text(board("show", "near-wide").stdout)
    return tmp_path / "mine.json"


def change(file, **fields):
    file.write_text(json.dumps(json.loads(file.read_text()) | fields), "utf-16")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_board_is_a_file_that_passes_the_check(name, file):
    file.write_text(board("show", name).stdout)
    assert (board("check", file).exit_code, board("check", name).exit_code) == (0, 0)
    assert board("check", file).stdout.startswith(f"{name} can be played")


@pytest.mark.parametrize("command", ["check", "draw", "rate"])
def test_what_is_wrong_is_told_by_its_spot(command, file):
    change(file, exit="a1")
    result = board(command, file)
    assert (result.exit_code, result.stderr) == (1, "No lines lead from e1 to a1, in `exit`.\n")


@pytest.mark.parametrize(
    ("data", "told"),
    [(b"", "not JSON"), (b'{\n"a": 1,}', "line 2"), (b'"long"', "an object"), (b'"\xe9"', "UTF-8")],
)
def test_a_file_that_is_no_board_is_told_why(data, told, file):
    file.write_bytes(data)
    assert (board("check", file).exit_code, told in board("check", file).stderr) == (1, True)


def test_a_drawing_names_every_spot_and_keeps_the_name_as_text(file):
    change(file, name="<b>&Mémé")
    assert board("draw", file).exit_code == 0
    texts = [each.text for each in ElementTree.parse(file.with_suffix(".svg")).iter() if each.text]
    assert (texts[0], len(set(texts[1:]))) == ("<b>&Mémé", 108)


def test_a_rating_gives_each_figure_with_its_interval_and_says_when_it_is_rough(file):
    told = board("rate", file, "--games", 4).stdout
    figures = re.findall(r"(-?[\d.]+)%? \((-?[\d.]+)%? to (-?[\d.]+)%?\)", told)
    assert len(figures) == 12
    assert all(float(low) <= float(mean) <= float(high) for mean, low, high in figures)
    assert "rough" in told
