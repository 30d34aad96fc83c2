"""The product against the real things around it, each on the loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
from types import SimpleNamespace

import psutil
import psycopg
import pytest
import yaml
from pydantic import ValidationError
from typer.testing import CliRunner

from app import main
from app.cli import cli
from app.platform.settings import Settings, SetupError
from tests.support.clients import Site
from tests.support.scenes import ROLL, play
from tests.support.servers import PATIENCE, ROOT, ProcessServer, free_port, wait_until

SEARCHED = f"{os.environ['PATH']}:/usr/sbin:{ROOT}/.programs/usr/sbin:{ROOT}/.programs/usr/bin"


@contextlib.contextmanager
def serving(port, program, *arguments, **options):
    path = shutil.which(program, path=SEARCHED)
    assert path, f"{program} is not installed: `make test` installs it where apt can"
    process = subprocess.Popen([path, *arguments], stderr=subprocess.DEVNULL, **options)

    def listens():
        assert process.poll() is None, f"{program} stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens, program)
        yield
    finally:
        process.terminate()
        process.wait(PATIENCE)


def caddy(folder, port, upstreams):
    settings = "{\n admin off\n default_bind 127.0.0.1\n}\n"
    (folder / "Caddyfile").write_text(settings + (ROOT / "Caddyfile").read_text())
    variables = {"DOMAIN": f"http://127.0.0.1:{port}", "UPSTREAMS": upstreams, "HOME": str(folder)}
    return serving(port, "caddy", "run", cwd=folder, env=variables)


def faults(port):
    lines = CliRunner().invoke(cli, ["doctor", f"http://127.0.0.1:{port}/"]).output.splitlines()
    assert lines
    return [line[6:].partition(":")[0] for line in lines if not line.startswith("ok")]


@pytest.mark.parametrize(
    ("left_out", "wrong"),
    [
        ("nothing", []),
        ("Upgrade", ["WebSockets"]),
        ("Host", ["WebSockets", "public address"]),
    ],
)
def test_the_doctor_finds_what_is_missing_from_the_manuals_nginx(
    own_site, tmp_path, left_out, wrong
):
    site, port = own_site(trusted_proxies="127.0.0.1"), free_port()
    manual = (ROOT / "docs/hosting.md").read_text().partition("```nginx\n")[2].partition("```")[0]
    lines = [
        line
        for line in manual.replace(":8000", f":{site.server.port}").splitlines()
        if left_out not in line
    ]
    paths = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{"
        f" access_log off; {paths}"
        f" server {{ listen 127.0.0.1:{port}; {''.join(lines)} }} }}"
    )
    with serving(port, "nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"):
        assert faults(port) == wrong


def test_the_doctor_passes_the_caddyfile_and_names_a_dead_address(own_site, tmp_path):
    site, port = own_site(trusted_proxies="127.0.0.1"), free_port()
    with caddy(tmp_path, port, f"127.0.0.1:{site.server.port}"):
        assert faults(port) == []
    assert faults(port) == ["address"]


def two_free_ports():
    while True:
        first = free_port()
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", first + 1)):
            return first


def test_caddy_sends_each_room_to_one_worker_and_play_outlives_it(tmp_path, postgres):
    port, first = free_port(), two_free_ports()
    script = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["caddy"][
        "command"
    ]
    naming = script[-1].splitlines()[0].replace("$$", "$").replace("8000", str(first - 1))
    named = subprocess.check_output(
        ["sh", "-c", f"WORKERS=2; {naming}; echo $UPSTREAMS"], text=True
    )
    arguments = ("--workers", "2", "--own-ports", str(first))
    with (
        ProcessServer(tmp_path, *arguments, database_url=postgres.new_database()) as server,
        caddy(tmp_path, port, named.strip().replace("app", "127.0.0.1")),
        Site(SimpleNamespace(url=f"http://127.0.0.1:{port}")) as site,
    ):
        children = psutil.Process(server.process.pid).children()

        def workers():
            held = ((c, each) for c in children for each in c.net_connections())
            return {each.laddr.port: c for c, each in held if each.status == "LISTEN"}

        wait_until(lambda: {first, first + 1} <= workers().keys(), "both workers")
        rooms = [site.playing() for _ in range(24)]
        with psycopg.connect(server.database_url) as db:

            def places():
                return db.execute("SELECT room, process FROM presence").fetchall()

            wait_until(lambda: len(dict(places())) == len(rooms), "all rooms to be announced")
            assert (len(places()), len(set(dict(places()).values()))) == (len(rooms), 2)
        workers()[first].kill()
        assert {site.again(green).act(ROLL).state["ply"] for green, _ in rooms} == {1}


def test_a_game_is_played_through_a_pooler_in_transaction_mode(own_site, postgres):
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    (postgres.folder / "users").write_text('"tablee" ""\n')
    (postgres.folder / "pool.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
        "listen_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    with serving(port, "pgbouncer", "pool.ini", **postgres._as):
        site = own_site(database_url=f"postgresql://tablee@127.0.0.1:{port}/{name}")
        players = site.playing("loufok")
        play(players, 30)
        assert players[0].do("resign").view["status"] == "over"
        site.server.stop()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused_at_start(postgres, encoding):
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(SetupError, match=f"{encoding}.*UTF8"):
        main.prepare(Settings(database_url=postgres.url(encoding.lower())))


def test_compose_hands_every_setting_to_the_app():
    given = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["app"][
        "environment"
    ]
    assert {f"TABLEE_{field.upper()}" for field in Settings.model_fields} - set(given) == {
        "TABLEE_LISTENING_ON"
    }


@pytest.mark.parametrize(
    "url",
    ["https://a.example # mine", "https://a.example,https://b.example", "https://u@a.example"],
)
def test_a_public_address_is_one_origin(url):
    with pytest.raises(ValidationError):
        Settings(public_url=url)


def test_an_unknown_option_of_redis_is_refused_at_start(postgres):
    with pytest.raises(SetupError, match="colour"):
        main.prepare(
            Settings(database_url=postgres.url(), redis_url="redis://127.0.0.1?colour=red")
        )


def test_redirects_keep_their_scheme_and_openapi_describes_answers(own_site):
    site = own_site()
    room = site.create()["room"]
    assert site.get(f"/r/{room}/?lang=fr").headers["location"] == f"/r/{room}?lang=fr"
    assert site.request("PUT", "/api/rooms").headers["allow"] == "GET, POST"
    spec = site.get("/openapi.json").json()
    create = spec["paths"]["/api/rooms"]["post"]
    assert "name" in create["requestBody"]["content"]["application/json"]["schema"]["required"]
    assert list(create["responses"]) == ["201", "4XX", "503"]
    assert "token" in spec["components"]["schemas"]["Place"]["properties"]
