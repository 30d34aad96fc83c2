from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from app.platform.http import network
from tests.support.clients import open_socket


@pytest.fixture
def site(own_site):
    return own_site()


def create(site, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return site.post("/api/rooms", headers, game="groove", name="Zoé")


@pytest.mark.parametrize(
    "path", ["/", "/nowhere", "/static/old/x.js", "/api/rooms", "/api/rooms/none"]
)
def test_every_answer_has_the_security_headers(site, path):
    headers = site.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == (
        "nosniff",
        "same-origin",
    )


def test_a_host_header_cannot_write_into_links_or_policies(site):
    response = create(site, host="x; script-src *")
    assert response.json()["url"].startswith("http://localhost/r/")
    assert "script-src" not in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_origin_changes_nothing(site, headers):
    host = site.host()
    response = site.post(f"/api/rooms/{host.room}/join", headers, name="Intruder")
    assert (response.status_code, response.json()["code"]) == (403, "bad_origin")
    assert host.sync().view["seats"]["yellow"] == {}
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(site.url, host.room, additional_headers=headers)


def test_the_cookie_is_secure_only_on_https_as_a_trusted_proxy_tells(own_site):
    plain = own_site()
    cookie = create(plain, origin=plain.url, x_forwarded_proto="https").headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    proxied = create(own_site(trusted_proxies="127.0.0.1"), x_forwarded_proto="https")
    assert "Secure" in proxied.headers["set-cookie"]
    assert proxied.json()["url"].startswith("https://")
    assert "strict-transport-security" in proxied.headers


def test_the_public_address_is_in_invitations_and_is_our_own_origin(own_site):
    site = own_site(public_url=" https://Jeux.example:443/ ")
    response = create(site, origin="https://jeux.example", host="jeux.example")
    assert response.json()["url"].startswith("https://jeux.example/r/")
    assert "Secure" in response.headers["set-cookie"]
    assert "loopback" not in site.get(f"/api/rooms/{response.json()['room']}/invitation").json()


def test_an_invitation_to_localhost_says_so_and_shows_the_address_that_works(own_site, monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "wlan0": "192.168.1.20",
        "eth0": "169.254.3.3",
    }
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in found.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)

    def invitation(site):
        return site.get(f"/api/rooms/{site.create()['room']}/invitation").json()

    private, shared = invitation(own_site()), invitation(own_site(listening_on="0.0.0.0"))
    assert (private["loopback"], "network" in private) == (True, False)
    assert shared["network"]["url"] == shared["url"].replace("127.0.0.1", "192.168.1.20")
