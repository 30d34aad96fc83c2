"""Bad requests get a coded refusal."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.junk import JUNK
from tests.support.scenes import about_to_capture


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def create(site, content):
    return site.request("POST", "/api/rooms", content=content)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "   ",
        "x" * 33,
        "a\nb",
        "a\x00",
        "\ud800",
        "\u202e",
        "\u200b",
        "\u3164",
        7,
        None,
        ["a"],
    ],
)
def test_a_bad_name(site, name):
    body = json.dumps({"game": "groove", "name": name})
    room = f"/api/rooms/{site.create()['room']}"
    for path in ("/api/rooms", f"{room}/join", f"{room}/watch"):
        assert refusal(site.request("POST", path, content=body)) == (422, "bad_name")


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "chess"},
        {"game": "\ud800"},
        {"game": None},
        {"players": 3},
        {"players": 0},
        {"players": True},
        {"players": "2"},
        {"game": "loufok", "players": 4},
        {"seat": "north"},
        {"clock": 4},
        {"clock": 604_801},
        {"clock": 10**40},
        {"bots": "genius"},
        {"bots": "\ud800"},
    ],
)
def test_a_bad_field(site, fields):
    body = json.dumps({"game": "groove", "name": "Zoé", **fields})
    assert refusal(create(site, body)) == (422, "bad_request")


@pytest.mark.parametrize("nonce", ["", "a,b", "é", "a\n", "x" * 65, 5])
def test_a_bad_nonce(site, nonce):
    response = site.post(f"/api/rooms/{site.create()['room']}/join", name="Li", nonce=nonce)
    assert refusal(response) == (422, "bad_request")


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 16_000, b"9" * 9000, b"a=b"])
def test_a_body_that_is_not_json(site, body):
    assert refusal(create(site, body)) == (400, "bad_request")


def test_a_body_that_is_too_long_even_if_it_does_not_say_so(site):
    assert refusal(create(site, b" " * 16_385)) == (413, "too_long")
    assert refusal(create(site, iter([b" " * 9000] * 2))) == (413, "too_long")
    assert create(site, b'{"game": "groove", "name": "Z"}'.ljust(16_384)).status_code == 201


@pytest.mark.parametrize("extra", ["[" * 400 + "]" * 400, '"\\ud800"', "NaN", "1e999"])
def test_a_position_that_could_not_be_stored(site, extra):
    position = json.dumps(about_to_capture())[:-1] + f', "note": {extra}}}'
    body = f'{{"game": "groove", "name": "Z", "position": {position}}}'
    assert refusal(create(site, body)) == (422, "bad_position")


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/api/rooms/aaaaaaaaaaaaaaaa", (404, "no_such_room")),
        ("GET", "/api/rooms/%00%ff", (404, "no_such_room")),
        ("GET", "/api/rooms/x/games/one", (422, "bad_request")),
        ("GET", "/api/nothing", (404, "not_found")),
        ("DELETE", "/api/rooms", (405, "method_not_allowed")),
    ],
)
def test_a_bad_route(site, method, path, expected):
    assert refusal(site.request(method, path)) == expected


@settings(
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(
    st.dictionaries(st.sampled_from([*about_to_capture(), "frozen", "ply", "x"]), JUNK, max_size=2)
)
def test_any_position_is_refused_or_can_be_played(site, changes):
    body = {"game": "groove", "name": "Z", "bots": "easy", "position": about_to_capture() | changes}
    response = create(site, json.dumps(body))
    if response.is_success:
        host = site.connect(response.json()["room"], response.json()["token"]).do("start")
        assert host.view["legal"]
        host.close()
    else:
        assert refusal(response) == (422, "bad_position")


def test_openapi_describes_the_routes_and_their_bodies(site):
    paths = site.get("/openapi.json").json()["paths"]
    body = paths["/api/rooms"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert {"game", "name", "players", "seat", "clock", "position"} <= body["properties"].keys()
    assert "/api/rooms/{room}/games/{number}" in paths


def test_the_rules_route_offers_presets_that_a_room_takes(site):
    for game in ("groove", "loufok"):
        rules = site.get(f"/api/rules/{game}").json()
        assert rules["board"]["spots"] and set(rules["presets"]["standard"]) < set(rules["options"])
        assert site.host(game, rules=rules["presets"]["standard"]).view["rules"]
    assert refusal(site.get("/api/rules/chess")) == (404, "not_found")
    body = json.dumps({"game": "groove", "name": "Li", "rules": {"\ud800": 1}})
    unknown = site.request("POST", "/api/rooms", content=body)
    assert refusal(unknown) == (422, "bad_rules")
