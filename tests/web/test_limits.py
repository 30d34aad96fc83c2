from collections import Counter

import pytest

from app.rooms.live import room as live_room
from app.rooms.model.commands import entering
from tests.support.clients import close_code, open_socket


def outcomes(client, count, command, **fields):
    return Counter(client.attempt(command, **fields) for _ in range(count))


def create_rooms(site, count, forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else None
    return [site.post("/api/rooms", headers, game="groove", name="Z") for _ in range(count)]


def test_commands_and_chat_are_counted_for_each_person_on_all_their_sockets(own_site):
    site = own_site(rate_limits=True)
    green, yellow = site.seated()
    assert outcomes(green, 11, "chat", text="hi") == {"ack": 10, "rate_limited": 1}
    assert site.again(green).attempt("chat", text="hi") == "rate_limited"
    assert outcomes(yellow, 61, "ready") == {"ack": 60, "rate_limited": 1}
    site.server.advance(1)
    assert outcomes(green, 2, "chat", text="hi") == {"ack": 1, "rate_limited": 1}
    assert outcomes(yellow, 21, "ready") == {"ack": 20, "rate_limited": 1}


def test_a_class_of_40_behind_one_address_meets_no_limit(own_site):
    site = own_site(rate_limits=True)
    pupils = [pupil for _ in range(20) for pupil in site.playing()]
    for pupil in pupils:
        assert outcomes(pupil, 5, "chat", text="hi") == {"ack": 5}
        assert site.get(f"/api/rooms/{pupil.room}/invitation").is_success
        assert site.watch(pupils[0].room).seat is None
    assert all(response.is_success for response in create_rooms(site, 80))


def test_new_rooms_are_counted_for_an_address_whatever_it_claims_to_forward(own_site):
    site = own_site(rate_limits=True)
    assert all(response.is_success for response in create_rooms(site, 120))
    (refused,) = create_rooms(site, 1, forwarded="203.0.113.9")
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    site.server.advance(1)
    assert create_rooms(site, 1)[0].is_success


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("203.0.113.9", "198.51.100.1, 203.0.113.9", "203.0.113.10"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_behind_a_trusted_proxy_each_address_has_its_own_count(own_site, first, same, other):
    site = own_site(rate_limits=True, trusted_proxies="10.0.0.0/8, 127.0.0.1")
    create_rooms(site, 120, first)
    assert [create_rooms(site, 1, a)[0].status_code for a in (same, other)] == [429, 201]


def test_a_room_full_of_spectators_still_lets_its_players_in(site, monkeypatch):
    for module in (entering, live_room):
        monkeypatch.setattr(module, "MAX_SPECTATORS", 2)
    green, _ = site.playing()
    named = site.watch(green.room)
    site.connect(green.room)
    refused = site.post(f"/api/rooms/{green.room}/watch", name="Late")
    assert (refused.status_code, refused.json()["code"]) == (409, "room_full")
    late = open_socket(site.url, green.room)
    late.send('{"type": "hello"}')
    assert close_code(late) == 1013
    assert (site.again(green).seat, site.again(named).view["spectators"]) == ("green", 2)


def test_a_person_has_20_sockets_at_most(site):
    host = site.host()
    for _ in range(19):
        site.again(host)
    extra = open_socket(site.url, host.room)
    extra.send(f'{{"type": "hello", "token": "{host.token}"}}')
    assert close_code(extra) == 1013


def test_a_crowd_is_served_in_order(site):
    green, _ = site.seated()
    crowd = [site.connect(green.room) for _ in range(80)]
    talker = site.watch(green.room)
    for n in range(5):
        green.do("chat", text=f"player {n}")
        assert talker.do("chat", text=f"fan {n}").texts[-1] == f"fan {n}"
    site.server.advance(0)
    for viewer in crowd:
        viewer.until(lambda v: len(v.chat) == 10 and v.view["spectators"] == 81)
        assert viewer.chat == talker.chat
