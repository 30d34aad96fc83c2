from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import close_code, cookie_of, open_socket
from tests.support.scenes import about_to_capture, groove


def test_a_new_room_seats_its_host(site):
    response = site.post("/api/rooms", game="groove", name="Zoé", players=4, unknown=[1])
    place = response.json()
    assert response.status_code == 201
    assert place["url"] == f"{site.url}/r/{place['room']}"
    view = site.connect(place["room"], place["token"]).view
    assert (view["you"], view["host"], view["status"]) == ("green", "green", "waiting")
    assert view["seats"]["green"]["online"] is True
    assert [view["seats"][seat] for seat in ("red", "yellow", "blue")] == [{}, {}, {}]
    assert (view["legal"], "state" in view) == ([], False)


def test_two_players_can_take_red_and_blue(site):
    assert [player.seat for player in site.seated(seat="blue")] == ["red", "blue"]


def test_words_and_links_work_as_people_type_them(site):
    place = site.create(game=" Groove ", seat="RED")
    assert place["seat"] == "red"
    assert site.get(f"/api/rooms/{place['room'].upper()}").json()["room"] == place["room"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0301 ", "Zoé"),
        ("李小龙", "李小龙"),
        ("محمد", "محمد"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("<b>x</b>'; --", "<b>x</b>'; --"),
        ("e\u0301" * 32, "é" * 32),
    ],
)
def test_a_name_in_any_script_is_welcome(site, typed, kept):
    assert site.host(name=typed).me["name"] == kept


def test_people_with_one_name_are_told_apart(site):
    host = site.host(name="Léa", players=4)
    site.join(host.room, "léa")
    site.join(host.room, "Léa")
    assert [seat.get("tag") for seat in host.sync().view["seats"].values()] == [None, 2, 3, None]


def test_of_many_who_join_at_once_one_gets_the_seat_and_the_others_can_watch(site):
    room = site.create()["room"]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda n: site.post(f"/api/rooms/{room}/join", name=n), "abcdefgh"))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert {answer.json().get("code") for answer in answers} == {None, "room_full"}
    assert site.watch(room).seat is None


def test_a_chosen_seat_may_be_taken_or_unknown(site):
    path = f"/api/rooms/{site.create(players=4)['room']}/join"
    assert site.post(path, name="Li", seat="green").json()["code"] == "seat_taken"
    assert site.post(path, name="Li", seat="pink").status_code == 422
    assert site.post(path, name="Li", seat="blue").json()["seat"] == "blue"


def test_nothing_that_others_can_see_opens_a_seat(site):
    host = site.host()
    for guess in (host.person, host.room, "green", "Zoé", host.view["fair"]["commitment"], ""):
        socket = open_socket(site.url, host.room)
        socket.send(f'{{"type": "hello", "token": "{guess}"}}')
        assert close_code(socket) == 4401
    socket = open_socket(site.url, host.room)
    socket.send(f'{{"type": "hello", "person": "{host.person}"}}')
    assert close_code(socket) == 4401


def test_a_token_opens_its_own_room_alone(site):
    socket = open_socket(site.url, site.create()["room"])
    socket.send(f'{{"type": "hello", "token": "{site.create()["token"]}"}}')
    assert close_code(socket) == 4401


def test_the_cookie_keeps_the_seat_and_can_hold_several(site):
    created = site.post("/api/rooms", game="groove", name="Zoé")
    cookie, first = cookie_of(created), created.json()
    assert site.connect(first["room"], headers=cookie).seat == "green"
    site.post(f"/api/rooms/{first['room']}/join", headers=cookie, name="Li")
    latest = site.connect(first["room"], headers=cookie)
    assert latest.seat == "yellow"
    assert [person["seat"] for person in latest.me["device"]] == ["green", "yellow"]
    assert site.connect(first["room"], headers=cookie, person=first["person"]).seat == "green"


def test_a_link_preview_uses_nothing_up(site):
    host = site.host()
    before = site.get(f"/api/rooms/{host.room}").json()
    page = site.get(f"/r/{host.room}")
    assert 'property="og:title"' in page.text
    assert 'property="og:image"' in page.text
    assert site.get(f"/api/rooms/{host.room}").json() == before
    assert site.join(host.room).seat == "yellow"


def test_an_invitation_outlives_its_hosts_connection_and_a_restart(site):
    host = site.host()
    host.close()
    site.server.advance(3600)
    site.server.restart()
    guest = site.join(host.room)
    assert guest.view["seats"]["green"]["online"] is False
    assert site.again(host).seat == "green"


def test_without_a_name_one_can_only_look(site):
    stranger = site.connect(site.create()["room"])
    assert (stranger.me, stranger.seat, stranger.view["spectators"]) == (None, None, 1)
    assert stranger.attempt("chat", text="hi") == "not_allowed"


def test_a_position_decides_the_seats_and_who_starts(site):
    position = groove(4, turn="yellow", green1="f6")
    players = site.seated(position=position)
    players[2].do("start", first="red")
    view = players[0].sync().view
    assert (view["custom"], view["state"]["turn"]) == (True, "yellow")
    assert view["state"]["pawns"] == position["pawns"]


@pytest.mark.parametrize(
    "position",
    [{}, [], "e4", groove(green1="f1"), groove(green1="a5"), {**about_to_capture(), "die": 7}],
)
def test_an_impossible_position_is_refused(site, position):
    response = site.post("/api/rooms", game="groove", name="Zoé", position=position)
    assert (response.status_code, response.json()["code"]) == (422, "bad_position")
