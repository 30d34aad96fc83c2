import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from app.cli import cli
from engine.records.reading import MOST_BYTES
from tests.engine.playing import record


def verify(*sources):
    return CliRunner().invoke(cli, ["verify", *map(str, sources)])


def saved(folder, data):
    path = folder / "partie d'été.json"
    path.write_bytes(data)
    return path


class Records(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = {
            "/api/rooms/abc/games/1": (200, json.dumps(record("loufok"))),
            "/api/rooms/abc/games/2": (409, '{"code": "not_over"}'),
            "/page": (200, "<!doctype html>"),
            "/huge": (200, " " * (MOST_BYTES + 1)),
        }.get(self.path.partition("?")[0], (502, "Bad gateway"))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        """Keep the test's output quiet."""


@pytest.fixture(scope="module")
def site():
    with HTTPServer(("127.0.0.1", 0), Records) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_record_verifies(tmp_path, encoding):
    played = record("groove")
    text = json.dumps(played, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    result = verify(saved(tmp_path, text.encode(encoding)))
    assert result.exit_code == 0
    assert f"Winner: {played['winner']}" in result.stdout
    assert played["fair"]["commitment"] in result.stdout


def test_a_changed_roll_is_named(tmp_path):
    played = record("groove")
    roll = played["log"][1]["draws"][0]
    roll[1] = (roll[1] + 1) % 6
    result = verify(saved(tmp_path, json.dumps(played).encode()))
    assert result.exit_code == 1
    assert "Entry 1 of the log: draw 0 is logged as" in result.stderr


def test_what_is_no_record_gets_a_clear_message(tmp_path):
    assert "it is not JSON" in verify(saved(tmp_path, b"Dear diary")).stderr
    assert "it is over 10 MB" in verify(saved(tmp_path, bytes(MOST_BYTES + 1))).stderr
    for source in (tmp_path / "missing.json", tmp_path, "http://[broken"):
        result = verify(source)
        assert (result.exit_code, result.stderr.startswith("Can't read")) == (2, True)


@pytest.mark.parametrize(
    "path", ["/api/rooms/abc/games/1", "/r/abc/games/1", "/r/abc/games/1/?lang=fr#move=12"]
)
def test_a_record_is_fetched_by_its_address_or_its_replay_pages(site, path):
    result = verify(site + path)
    assert (result.exit_code, "loufok is consistent" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/r/abc/games/2", "that game is not over"),
        ("/r/abc", "add /games/1"),
        ("/page", "can't be read as a game's record"),
        ("/huge", "over 10 MB"),
        ("/elsewhere", "the server answered 502"),
    ],
)
def test_an_address_with_no_record_says_why(site, path, message):
    result = verify(site + path)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_server_that_is_down_is_no_traceback():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = verify(f"http://127.0.0.1:{closed.getsockname()[1]}/r/abc/games/1")
    assert (result.exit_code, "refused" in result.stderr) == (2, True)


def test_a_forged_resignation_is_not_proved_and_the_servers_copy_exposes_it(site, tmp_path):
    played = record("loufok")
    true = saved(tmp_path, json.dumps(played).encode())
    assert "the game that the server keeps" in verify(true, f"{site}/r/abc/games/1").stdout
    played["log"][5:] = [{"seat": "north", "action": {"type": "resign"}, "draws": []}]
    forged = saved(tmp_path, json.dumps(played | {"winner": "south"}).encode())
    alone, compared = verify(forged), verify(forged, f"{site}/r/abc/games/1")
    assert "Not proved: who played, which legal actions they chose, and so who won" in alone.stdout
    assert "Winner: orange (Zoé), by a resignation" in alone.stdout
    assert (compared.exit_code, "entry 5 of the log differs" in compared.stderr) == (1, True)


@pytest.mark.parametrize(("written", "status"), [("1", 0), (1.0, 0), (9, 2), (True, 2), ([1], 2)])
def test_a_format_is_read_or_called_unreadable(tmp_path, written, status):
    path = saved(tmp_path, json.dumps(record("groove") | {"format": written}).encode())
    assert verify(path).exit_code == status


def test_a_flaw_names_a_seat_as_players_see_it(tmp_path):
    played = record("loufok")
    played["log"][1]["seat"] = "north"
    result = verify(saved(tmp_path, json.dumps(played).encode()))
    assert "is not orange (`south` in the file), who had to act" in result.stderr


@pytest.mark.parametrize("pasted", ["<{}/R/ABC/Games/1>", " {}/r/abc/games/1/again."])
def test_an_address_is_taken_as_it_is_pasted(site, pasted):
    assert verify(pasted.format(site)).exit_code == 0


def test_an_address_with_no_scheme_is_told_from_a_missing_file(site):
    result = verify(f"{site.removeprefix('http://')}/r/abc/games/1")
    assert (result.exit_code, "begins with https://" in result.stderr) == (2, True)
