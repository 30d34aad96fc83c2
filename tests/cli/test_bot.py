"""`tablee bot` at a real table."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.support.scenes import sensible
from tests.support.servers import PATIENCE

MINE = """
def choose(situation):
    situation.imagine()
    return next(action for action in situation.legal if action["type"] != "undo")

def cheat(situation):
    return {"type": "win"}
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (tmp_path / "mine.py").write_text(MINE)
    return str(tmp_path / "mine.py")


def run(*arguments):
    return CliRunner().invoke(cli, ["bot", *arguments])


def play_to(host, ply):
    while host.until(lambda p: p.view["legal"]).state["ply"] < ply:
        host.do("act", **sensible(host.view))


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_it_is_shown_as_a_program_plays_through_a_restart_and_takes_a_rematch(own_site, mine, game):
    site = own_site()
    host = site.host(game)
    with ThreadPoolExecutor() as threads:
        running = threads.submit(
            run, f"{site.url}/r/{host.room}.", f"{mine}:choose", "--games", "2"
        )
        host.until(lambda p: all(p.view["seats"].values())).do("start")
        seat = next(who for who in host.view["seats"].values() if who["person"] != host.person)
        assert (seat["name"], seat["program"]) == ("mine", True)
        play_to(host, 8)
        site.server.restart()
        play_to(host := site.again(host), 30)
        host.do("resign")
        site.server.advance(60)
        host.do("rematch").until(lambda p: all(s.get("ready") for s in p.view["seats"].values()))
        host.do("start").do("resign")
        result = running.result(PATIENCE)
    assert {who["unrated"] for who in host.view["games"][0]["seats"].values()} == {"program"}
    assert (result.exit_code, result.output.count("Winner: mine.")) == (0, 2)


def test_it_declines_an_alliance_and_stops_when_it_answers_what_is_not_legal(own_site, mine):
    site = own_site()
    host = site.host(players=4).do("bot", seat="yellow", level="easy")
    host.do("bot", seat="blue", level="easy")
    with ThreadPoolExecutor() as threads:
        running = threads.submit(run, f"{site.url}/r/{host.room}", f"{mine}:cheat")
        host.until(lambda p: all(p.view["seats"].values())).do("start", first="green")
        host.do("alliance", op="offer", seat="red").until(lambda p: not p.view["offers"])
        while host.view["legal"]:
            host.do("act", **sensible(host.view))
        result = running.result(PATIENCE)
    assert (result.exit_code, "{'type': 'win'}" in result.output) == (1, True)


def test_it_says_why_it_cannot_sit(own_site, mine):
    site = own_site()
    host = site.seated()[0]
    full = f"{site.url}/r/{host.room}"
    for link, why in (
        (full, "No seat is free"),
        (f"{full}#key=wrong", "no longer"),
        (f"{full}#key={host.token}", "a person's"),
        ("r", "whole link"),
    ):
        result = run(link, f"{mine}:choose")
        assert result.exit_code and why in result.output
