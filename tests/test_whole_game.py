"""One game through every part of the server. `make oldest` plays it on the oldest libraries."""

from typer.testing import CliRunner

from app.cli import cli
from tests.support.clients import Browser, synced
from tests.support.scenes import play


def test_a_game_is_played_rated_shown_and_verified(own_site, new_database):
    site = own_site(database_url=new_database())
    zoe, li = Browser(site), Browser(site, "Li")
    green = zoe.host(rules=site.get("/api/rules/groove").json()["presets"]["quick"])
    players = [green, li.join(green.room)]
    green.do("start")
    play(synced(players))
    assert green.sync().view["status"] == "over"
    low, high = sorted(browser.games[0]["rating"] for browser in (zoe, li))
    assert low < 1500 < high
    replay = f"/r/{green.room}/games/1"
    for path in (
        "/",
        f"/r/{green.room}",
        replay,
        f"/api/rooms/{green.room}/invitation",
        "/metrics",
    ):
        assert site.get(path).status_code == 200
    assert CliRunner().invoke(cli, ["verify", f"{site.url}{replay}"]).exit_code == 0
