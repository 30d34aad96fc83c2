import importlib.util
import socket
import tomllib

import pytest
import uvicorn
from typer.testing import CliRunner

from app.cli import cli
from app.web import network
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
    monkeypatch.setattr("app.storage.engines.HANDOVER", 0)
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
