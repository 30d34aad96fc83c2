import importlib.util
import os
import shlex
import socket
import sqlite3
import subprocess
import sys
import tomllib

import pytest
import uvicorn
from typer.testing import CliRunner

from app import main
from app.cli import cli
from app.platform.http import network
from app.platform.settings import Settings
from tests.support.servers import ROOT, ProcessServer, free_port


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs `tablee serve` up to the point where it would listen."""
    monkeypatch.setattr(uvicorn, "run", lambda *_, **__: None)
    monkeypatch.setenv("TABLEE_LISTENING_ON", "")

    def run(*arguments, **variables):
        variables.setdefault("database_url", f"sqlite:///{tmp_path}/new folder/é.db")
        environment = {f"TABLEE_{name.upper()}": value for name, value in variables.items()}
        arguments = ["serve", "--port", str(free_port()), *arguments]
        return CliRunner().invoke(cli, arguments, env=environment, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("arguments", "variables", "advice"),
    [
        (["--workers", "2"], {}, "PostgreSQL"),
        ([], {"redis_url": "redis://127.0.0.1:1"}, "PostgreSQL"),
        ([], {"database_url": "mysql://127.0.0.1/x"}, "sqlite:///FILE"),
        ([], {"database_url": "tablee.db"}, "sqlite:///FILE"),
        ([], {"database_url": "sqlite:///:memory:"}, "sqlite:///FILE"),
        ([], {"database_url": f"sqlite:///{__file__}/x.db"}, "Can't write"),
        ([], {"public_url": "games.example.org"}, "TABLEE_PUBLIC_URL"),
        ([], {"bot_delay": "soon"}, "TABLEE_BOT_DELAY"),
        ([], {"trusted_proxies": "nginx"}, "TABLEE_TRUSTED_PROXIES"),
        ([], {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "a@example.org"}, "PUBLIC_URL"),
        ([], {"mail_from": "zoé@example.org"}, "accent"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_advice(serve, arguments, variables, advice):
    result = serve(*arguments, **variables)
    assert (result.exit_code, advice in result.stderr) == (1, True)


def test_a_database_that_is_down_is_named_without_its_password(serve):
    result = serve(database_url=f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x")
    assert "Can't open the database" in result.stderr
    assert "hunter2" not in result.output


def test_a_file_that_is_no_database_is_refused_and_left_alone(serve, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Zoé" * 100)
    assert "not a database" in serve(database_url=f"sqlite:///{letter}").stderr
    assert letter.read_text() == "Dear Zoé" * 100


def test_a_missing_driver_is_named(serve, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    assert "tablee[cluster]" in serve(database_url="postgresql://127.0.0.1:1/x").stderr


def test_a_port_in_use_is_refused(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in serve("--port", str(taken.getsockname()[1])).stderr


def test_it_prints_the_address_to_open(serve, monkeypatch):
    assert "this computer only" in serve(rate_limits=" OFF ").stdout
    monkeypatch.setattr(network, "home_address", lambda _: "192.168.1.20")
    shown = serve().stdout
    assert "Open http://192.168.1.20:" in shown
    assert "█" in shown


def test_a_second_server_on_one_sqlite_file_is_refused(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("app.platform.db.engines.HANDOVER", 0)
    url = f"sqlite:///{tmp_path}/shared.db"
    with ProcessServer(tmp_path, database_url=url) as first:
        assert "Another server is using" in serve(database_url=url).stderr
        first.kill()
        assert serve(database_url=url).exit_code == 0


def test_a_mistyped_setting_is_named(serve):
    result = serve(keep_day="3", keep_days="3")
    assert result.stderr == "TABLEE_KEEP_DAY is no setting of Tablée, and is ignored.\n"


def test_it_tells_its_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert CliRunner().invoke(cli, ["--version"]).stdout == f"tablee {project['version']}\n"


@pytest.mark.parametrize("sign", "/#?[")
@pytest.mark.parametrize("start", ["hunter", "8642"])
@pytest.mark.parametrize("scheme", ["smtp", "redis"])
def test_a_password_that_cuts_an_address_short_is_named_and_not_shown(serve, scheme, start, sign):
    result = serve(**{f"{scheme}_url": f"{scheme}://me:{start}{sign}horse@127.0.0.1:1"})
    assert f"TABLEE_{scheme.upper()}_URL: in a password, write / as %2F" in result.stderr
    assert start not in result.output and "horse" not in result.output


def test_an_at_sign_in_a_databases_password_is_named_and_not_shown(serve):
    result = serve(database_url="postgresql://me:hunter@horse@127.0.0.1:1/x")
    assert "%40" in result.stderr and "horse" not in result.output


def test_an_old_sqlite_is_named(serve, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.34.1, and Tablée needs 3.35" in serve().stderr


def test_the_manuals_unit_serves_the_network_and_its_backup_reads_the_same_file(
    tmp_path, monkeypatch
):
    served = {}
    monkeypatch.setattr(uvicorn, "run", lambda **options: served.update(options))
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())
    settings = tmp_path / "tablee.env"
    settings.write_text(f'TABLEE_DATABASE_URL="sqlite:///{tmp_path}/club.db"\nPORT=8123\n')
    manual = (ROOT / "docs/hosting.md").read_text().replace("/etc/tablee.env", str(settings))
    for start in ("ExecStart=", "0 4 * * * "):
        line = manual.partition(start)[2].partition("\n")[0].replace("$(date +\\%a)", "Mon")
        line = line.replace("~", str(tmp_path))
        monkeypatch.setattr(os, "environ", {})
        result = CliRunner().invoke(cli, shlex.split(line)[1:], catch_exceptions=False)
    assert (served["host"], served["port"]) == ("0.0.0.0", 8123)
    assert result.stdout == f"Saved {tmp_path}/club.db to {tmp_path}/tablee-Mon.db\n"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_terminal_that_is_not_utf8_gets_escapes(tmp_path, encoding):
    main.prepare(Settings(database_url=(url := f"sqlite:///{tmp_path}/tablee.db")))
    environment = {**os.environ, "PYTHONIOENCODING": encoding, "TABLEE_DATABASE_URL": url}
    for arguments in (["backup", tmp_path / "李.db"], ["doctor", "--help"]):
        command = [sys.executable, "-m", "app.cli", *arguments]
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True)
        assert (done.returncode, done.stderr, bool(done.stdout)) == (0, b"", True)


@pytest.mark.parametrize(
    "line",
    [
        "serve --own-ports 65000 --workers 600",
        "doctor http://[",
        "doctor ftp://127.0.0.1",
        "doctor 127.0.0.1:port",
        "doctor http://127.0.0.1:1 --mail-to nobody",
        "backup ''",
        "backup /",
        "copy nonsense",
        "copy postgresql://127.0.0.1/x?port=x",
        "copy sqlite:///a sqlite:///b sqlite:///c",
        "verify http://[",
        "arena groove easy easy --rules []",
        "arena groove .:f easy",
        "arena groove easy easy --games 99999999999999999999",
        "--env-file / serve",
    ],
)
def test_bad_flags_get_a_refusal(tmp_path, line):
    main.prepare(Settings(database_url=(url := f"sqlite:///{tmp_path}/tablee.db")))
    environment = {"TABLEE_DATABASE_URL": url}
    result = CliRunner().invoke(cli, line, env=environment, catch_exceptions=False)
    assert result.exit_code in (1, 2) and result.stderr
