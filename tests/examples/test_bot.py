import subprocess
import sys

import pytest

from tests.support.scenes import play_against_bots
from tests.support.servers import PATIENCE, ROOT

BOT = ROOT / "examples" / "bot.py"


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_the_example_bot_joins_by_the_link_and_plays_to_the_end(own_site, game):
    site = own_site()
    host = site.host(game)
    command = [sys.executable, BOT, f"{site.url}/r/{host.room}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={"no_proxy": "*"}) as bot:
        try:
            host.until(lambda p: all(p.view["seats"].values())).do("start")
            play_against_bots(host)
            assert bot.communicate(timeout=PATIENCE)[0] == f"Winner: {host.state['winner']}\n"
        finally:
            bot.kill()
    assert len(BOT.read_text().splitlines()) < 60


def test_the_example_bot_says_why_it_cannot_sit(own_site):
    site = own_site()
    for link, reason in ((f"{site.url}/r/{site.seated()[0].room}", "room_full"), ("", "/r/ROOM")):
        run = subprocess.run([sys.executable, BOT, link], capture_output=True, text=True, env={})
        assert (run.returncode, reason in run.stderr) == (1, True)
        assert "Traceback" not in run.stderr
