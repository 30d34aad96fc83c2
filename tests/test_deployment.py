"""The container files agree with each other and with the product. No Docker engine is needed."""

import ipaddress
import json
import re
import subprocess
import sys
import tomllib

import yaml

from app.platform.pages.assets import Assets
from app.platform.settings import Settings
from tests.support.servers import ROOT, ThreadServer

DOCKERFILE = (ROOT / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


def test_the_image_is_given_all_that_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel, about = project["tool"]["hatch"]["build"]["targets"]["wheel"], project["project"]
    needed = {*wheel["packages"], *wheel["force-include"], about["readme"], *about["license-files"]}
    assert needed <= set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M))


def test_the_image_does_not_run_as_root():
    assert int(re.findall(r"^USER (\d+)", DOCKERFILE, re.M)[-1]) > 0


def test_the_health_check_tells_a_live_server_from_a_stopped_one(tmp_path):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.+)", DOCKERFILE)[1])
    with ThreadServer(tmp_path) as server:
        check = [sys.executable, *(a.replace(":8000", f":{server.port}") for a in arguments)]
        assert subprocess.run(check, env={}).returncode == 0
    assert subprocess.run(check, env={}, capture_output=True).returncode == 1


def test_compose_sets_only_settings_that_exist():
    given = {name for name in SERVICES["app"]["environment"] if name.startswith("TABLEE_")}
    assert given <= {f"TABLEE_{field.upper()}" for field in Settings.model_fields}


def test_the_database_has_a_volume_no_default_password_and_no_port():
    postgres = SERVICES["postgres"]
    assert postgres["environment"]["POSTGRES_PASSWORD"].startswith("${POSTGRES_PASSWORD:?")
    assert postgres["volumes"][0].split(":")[0] in COMPOSE["volumes"]
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["app", "caddy"]


def test_the_trusted_proxy_is_caddy_at_an_address_that_no_other_container_gets():
    caddy = SERVICES["caddy"]["networks"]["front"]["ipv4_address"]
    (front,) = COMPOSE["networks"]["front"]["ipam"]["config"]
    assert SERVICES["app"]["environment"]["TABLEE_TRUSTED_PROXIES"].endswith(f":-{caddy}}}")
    assert ipaddress.ip_address(caddy) in ipaddress.ip_network(front["subnet"])
    assert ipaddress.ip_address(caddy) not in ipaddress.ip_network(front["ip_range"])


def test_caddy_is_on_a_network_with_ipv6_so_that_it_sees_each_visitors_address():
    networks = [COMPOSE["networks"][name] for name in SERVICES["caddy"]["networks"]]
    (edge,) = [network for network in networks if network.get("enable_ipv6")]
    assert ipaddress.ip_network(edge["ipam"]["config"][0]["subnet"]).subnet_of(
        ipaddress.ip_network("fd00::/8")
    )


def test_a_checkout_with_crlf_serves_the_same_files():
    root = ROOT / "static"
    texts = [path for path in root.rglob("*") if path.suffix in (".js", ".css", ".json", ".svg")]
    unix = {path.relative_to(root).as_posix(): path.read_bytes() for path in texts}
    windows = Assets({path: body.replace(b"\n", b"\r\n") for path, body in unix.items()})
    assert windows.fingerprint == Assets(unix).fingerprint
