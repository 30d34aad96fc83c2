"""A lost answer, a second tab, and what proxies and messengers do to a request."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rooms.model import chat
from tests.support.clients import bearer, close_code, cookie_of, open_socket


def key(name):
    return {"Idempotency-Key": name}


@pytest.mark.parametrize("way", ["create", "join", "watch"])
def test_a_retry_gives_the_same_person_even_after_a_restart(site, way):
    path = "/api/rooms" if way == "create" else f"/api/rooms/{site.create()['room']}/{way}"
    first = site.post(path, key(way), game="groove", name="Li")
    site.server.restart()
    again = site.post(path, key(way), game="groove", name="Li")
    place = again.json()
    assert (again.status_code, place | {"token": ""}) == (
        first.status_code,
        first.json() | {"token": ""},
    )
    for credential in (bearer(first.json()["token"]), bearer(place["token"]), cookie_of(again)):
        me = site.get(f"/api/rooms/{place['room']}/me", headers=credential).json()
        assert me["person"] == place["person"]


def test_retries_that_race_take_one_seat(site):
    host = site.host(players=4)
    with ThreadPoolExecutor(4) as pool:
        path = f"/api/rooms/{host.room}/join"
        answers = list(pool.map(lambda _: site.post(path, key("race"), name="Li"), range(4)))
    assert len({answer.json()["person"] for answer in answers}) == 1
    assert sum(map(bool, host.sync().view["seats"].values())) == 2


def test_another_body_or_ten_minutes_make_a_new_request(site):
    path = f"/api/rooms/{site.create(players=4)['room']}/join"
    seats = [site.post(path, key("k"), name=name).json()["seat"] for name in ("Li", "Noor")]
    site.server.time.offset += 600_000
    assert [*seats, site.post(path, key("k"), name="Li").json()["seat"]] == [
        "red",
        "yellow",
        "blue",
    ]


def test_a_retry_does_not_undo_a_revocation(site):
    path = f"/api/rooms/{site.create()['room']}/join"
    first = site.post(path, key("k"), name="Li")
    site.connect(first.json()["room"], headers=cookie_of(first)).do("revoke")
    assert site.post(path, key("k"), name="Li").json()["code"] == "bad_token"


def test_a_second_tab_is_told_that_it_is_here_already(site):
    path = f"/api/rooms/{site.create(players=4)['room']}/join"
    browser = cookie_of(site.post(path, name="Li", unless_here=True))
    assert site.post(path, browser, name="Li", unless_here=True).json()["code"] == "already_here"
    assert site.post(path, browser, name="Guest").json()["seat"] == "yellow"


def test_a_removed_browser_is_told_so_on_every_way_in(site):
    host = site.host()
    path = f"/api/rooms/{host.room}"
    watching = site.post(f"{path}/watch", name="Pest")
    browser = cookie_of(watching)
    host.do("remove", person=watching.json()["person"])
    answers = [site.post(f"{path}/{way}", browser, name="Other") for way in ("join", "watch")]
    answers += [site.get(f"{path}/{what}", headers=browser) for what in ("me", "chat")]
    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(403, "removed")}
    nameless = open_socket(site.url, host.room, additional_headers=browser)
    nameless.send('{"type": "hello"}')
    assert close_code(nameless) == 4403


def test_closing_a_room_closes_it_to_the_nameless(site):
    green, _ = site.playing()
    nameless = site.connect(green.room)
    site.watch(green.room).do("chat", text="she should bomb")
    assert nameless.sync().texts == []
    green.do("configure", closed=True)
    assert close_code(nameless.socket) == 4403


def test_earlier_messages_load_on_demand_for_their_own_audience(site, monkeypatch):
    monkeypatch.setattr(chat, "KEPT", 3)
    green, red, yellow, _ = site.playing(players=4)
    red.do("chat", text="psst", to="green")
    site.watch(green.room).do("chat", text="among spectators")
    for number in range(7):
        red.do("chat", text=str(number))

    def everything(player):
        back = site.again(player)
        assert '"earlier_chat":true' in back.frames[0]
        messages, page = back.chat, {"earlier": True, "before": back.chat[0]["seq"]}
        while "earlier" in page:
            path = f"/api/rooms/{player.room}/chat?before={page['before']}"
            page = site.get(path, headers=bearer(player.token)).json()
            messages = page["chat"] + messages
        return [message["text"] for message in messages]

    assert (everything(green), everything(yellow)) == (["psst", *"0123456"], [*"0123456"])


def test_earlier_steps_load_on_demand(site):
    green, _ = site.playing()
    green.act({"type": "roll"})
    log = site.get(f"/api/rooms/{green.room}/log?before=1").json()["log"]
    assert log == site.again(green).log[:1]


@pytest.mark.parametrize("after", [".", ")", ",", "!", "%3E", "%E2%80%8B"])
def test_a_link_followed_by_punctuation_leads_to_the_room(site, after):
    room = site.create()["room"]
    assert site.get(f"/r/{room}{after}").headers["location"] == f"/r/{room}"


def test_a_proxy_that_drops_upgrade_or_rewrites_host_is_named_in_the_log(own_site, caplog):
    site = own_site()
    for _ in range(2):
        dropped = site.get("/ws/rooms/any", headers={"Sec-WebSocket-Key": "x"})
        rewritten = site.post("/api/rooms", {"Origin": "https://games.example"})
    assert (dropped.status_code, dropped.json()["code"]) == (426, "no_websocket")
    assert "Host header" in rewritten.json()["detail"]
    warnings = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert ["Upgrade" in warnings[0], "rewrites Host" in warnings[1], len(warnings)] == [1, 1, 2]
