"""What the operator does to someone reaches every place at once."""

import json

import pytest

from app.admin.tools import Tools
from app.platform.refusal import RefusalError
from tests.support.clients import Browser, bearer, close_code, open_socket
from tests.support.club import Club, give_address, sign_in
from tests.support.stored import everything_stored


def test_a_new_name_is_everywhere_at_once_and_cannot_be_undone(site, operate):
    club = Club(site, "Rudeword", "Bob")
    pest, bob = club.phones
    table = club.play(pest, bob)
    waiting = pest.host().do("chat", text="hello")
    reader = bob.join(waiting.room)
    operate("rename", club.id[:6], "Kitten", club.entrants[pest])
    assert reader.sync().chat[0]["name"] == "Kitten"
    shown = [club.view, site.get(f"/api/rooms/{table}").json(), reader.view, bob.games]
    assert "Rudeword" not in json.dumps(shown)
    assert waiting.attempt("rename", name="Rudeword") == "not_allowed"
    path = f"{club.path}/entrants/{club.entrants[pest]}"
    assert club.organiser.request("PATCH", path, json={"name": "Rudeword"}).status_code == 403
    waiting.do("leave")
    assert pest.join(waiting.room).me["name"] == "Kitten"
    assert pest.open(club.start()[0]).me["name"] == "Kitten"


def test_erasing_someone_at_a_table_erases_them_from_the_standings(site, operate):
    club = Club(site, "Vilename", "Bob")
    table = club.play(*club.phones)
    assert "profile" in operate("export", table, club.entrants[club.phones[0]])
    operate("erase", table, club.entrants[club.phones[0]])
    assert club.row(club.phones[0])["erased"] and "Vilename" not in everything_stored(site)
    with pytest.raises(RefusalError, match="erased"):
        operate("rename", table, "Back", club.entrants[club.phones[0]])


def test_a_block_holds_on_every_device_and_token_and_at_every_door(site, smtp, operate):
    club, pest = Club(site), Browser(site, "Pest")
    entry = pest.post(f"{club.path}/join", name="Pest").json()
    give_address(pest, smtp, "pest@example.org")
    laptop, room = pest.share_with(Browser(site)), site.host().room
    seat = laptop.host()
    operate("block_person", club.id, entry["entrant"], 1)
    assert close_code(seat.socket) == 4403
    assert site.get(f"{club.path}/me", headers=bearer(entry["token"])).json()["code"] == "blocked"
    assert (
        Browser(site).post(f"{club.path}/adopt", token=entry["token"]).json()["code"] == "blocked"
    )
    assert sign_in(Browser(site), smtp, "pest@example.org").json()["code"] == "blocked"
    for path in (f"/r/{room}", f"/r/{room}/tv", f"/t/{club.id}", f"/api/rooms/{room}"):
        page = laptop.request("GET", path)
        assert (page.status_code, "blocked" in page.text) == (403, True)
    assert laptop.request("GET", "/api/me/export").status_code == 200


def test_a_tournament_can_be_reported_and_retitled(site, operate):
    club = Club(site, "Badname", "Bob", title="Badtitle")
    (table,) = club.start()
    path = f"/t/{club.id}/report"
    assert "Badname" in site.get(path).text
    form = {"about": f"person:{club.entrants[club.phones[0]]}", "note": "look"}
    assert "has been sent" in site.request("POST", path, data=form).text
    report = site.server.run(site.server.site[Tools].store.reports())[0]
    assert (report.place, report.name, report.note) == (club.id, "Badname", "look")
    operate("rename", f"{site.url}/t/{club.id}", "Cup")
    assert club.view["title"] == site.get(f"/api/rooms/{table}").json()["title"] == "Cup"


def test_one_rule_says_who_may_read_a_room_and_every_route_asks_it(site):
    host, player, pest, stranger = (Browser(site, name) for name in ("Zoé", "Li", "Pest", "Sam"))
    green = host.host().do("chat", text="table talk")
    yellow = player.join(green.room)
    green.do("start")
    yellow.do("resign").do("leave")
    person = pest.post(f"/api/rooms/{green.room}/watch", name="Pest").json()["person"]
    pests_laptop = pest.share_with(Browser(site))
    green.do("remove", person=person)
    routes = site.get("/openapi.json").json()["paths"]
    paths = [
        path.format(room=green.room, number=1)
        for path, methods in routes.items()
        if "get" in methods
        and path.startswith("/api/rooms/{room}")
        and not path.endswith(("door", "me"))
    ]
    assert len(paths) >= 9

    def refusals(browser):
        return {path.rpartition(green.room)[2]: browser.get(path).get("code") for path in paths}

    assert set(refusals(pest).values()) == set(refusals(pests_laptop).values()) == {"removed"}
    assert (
        pests_laptop.post(f"/api/rooms/{green.room}/watch", name="Back").json()["code"] == "removed"
    )
    screens = [browser.open(green.room, nameless=True) for browser in (host, stranger)]
    green.do("configure", closed=True)
    assert set(refusals(stranger).values()) == {"room_closed"}
    own_game = {path for path, code in refusals(player).items() if code is None}
    assert own_game == {"/games/1", "/games/1/frames", "/games/1/analysis", "/games/1/talk"}
    for browser in (pest, stranger):
        for page in ("", "/tv", "/report", "/games/1"):
            text = browser.request("GET", f"/r/{green.room}{page}").text
            assert "table talk" not in text and "Zoé" not in text and "Zo\\u00e9" not in text
        report = f"/api/rooms/{green.room}/reports"
        assert browser.post(report, seq=green.chat[0]["seq"]).status_code == 403
        assert browser.post(report).status_code == 201

    assert close_code(screens[1].socket) == 4403
    assert screens[0].sync().view["closed"] and host.open(green.room, nameless=True).me is None
    nameless = open_socket(site.url, green.room)
    nameless.send('{"type": "hello", "nameless": true}')
    assert close_code(nameless) == 4403


def test_a_closed_room_still_offers_its_free_seat_at_the_door(site):
    host = site.host().do("configure", closed=True)
    door = site.get(f"/api/rooms/{host.room}/door").json()
    assert (door["barred"], door["seats"]["green"]["name"]) == ("room_closed", "Zoé")
    site.join(host.room)
    assert site.get(f"/api/rooms/{host.room}/door").json()["seats"] == {}
