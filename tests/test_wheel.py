"""The wheel, installed with no extra into an empty environment, runs from any folder."""

import re
import subprocess
import sys
import zipfile

from tests.support.clients import Site
from tests.support.scenes import play_against_bots
from tests.support.servers import ROOT, ProcessServer


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_serves_its_pages_and_plays(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    (wheel,) = tmp_path.glob("tablee-*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "static/src" in name]
    run(programs / "pip", "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel)

    server = ProcessServer(tmp_path)
    server.command, server.folder = [programs / "tablee", "serve", "--port", str(server.port)], "/"
    del server.environment["TABLEE_DATABASE_URL"]
    server.environment |= {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": ""}
    with server, Site(server) as site:
        player = site.host("loufok", bots="expert").do("start")
        for page in ("/", f"/r/{player.room}"):
            assets = re.findall(r'"(/static/[^"]+\.\w+)"', site.get(page).text)
            assert len(assets) > 2
            assert all(site.get(asset).is_success for asset in assets)
        assert len(site.get("/api/puzzles/groove").json()["puzzles"]) >= 200
        play_against_bots(player)
        record = tmp_path / "record.json"
        record.write_bytes(site.get(f"/api/rooms/{player.room}/games/1").content)
    run(programs / "tablee", "verify", record)
    assert list((tmp_path / "home").rglob("tablee.db"))
