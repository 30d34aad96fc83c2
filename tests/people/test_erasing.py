"""Erasing reaches everything, and wins every race."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.platform.db import engines
from app.tournaments.rounds import Rounds
from app.tournaments.service import Tournaments
from tests.support import schema
from tests.support.clients import Browser, Site, close_code
from tests.support.club import Club, give_address
from tests.support.servers import FakeTime, ThreadServer
from tests.support.stored import everything_stored


def test_every_table_says_what_it_holds_about_people():
    unclaimed = [
        t.name
        for t in schema.metadata.sorted_tables
        if t not in schema.owned() and not t.info.get("people")
    ]
    assert unclaimed == []


def test_none_of_a_persons_text_is_left_in_any_table_nor_in_the_file(site, smtp, pushes):
    club = Club(site, "Li", "Bob", title="Quetzal cup", organiser="Xaviera")
    phone, bystander = club.organiser, Browser(site)
    (table,) = club.start()
    seat = phone.host(title="Quokka room")
    bystander.join(seat.room)
    seat.do("configure", title="Quagga room").do("chat", text="quince words")
    phone.post(f"/api/rooms/{seat.room}/reports", note="quartz note")
    phone.post(f"{club.path}/reports", note="quiver note")
    bystander.post(f"{club.path}/reports", person="organiser")
    phone.post("/api/me/push", **pushes.subscription("quasar"))
    give_address(phone, smtp, "quixote@example.org")
    bystander.post("/api/me/email", address="quixote@example.org")
    site.server.deliver()
    words = (
        "Xaviera",
        "Quetzal",
        "Quokka",
        "Quagga",
        "quince",
        "quartz",
        "quiver",
        "quasar",
        "quixote",
    )
    exported = json.dumps(phone.get("/api/me/export"))
    assert [word for word in words if word not in exported] == []

    assert phone.request("DELETE", "/api/me").status_code == 204
    stored = everything_stored(site)
    if file := engines.sqlite_file(site.server.database_url):
        stored += str([each.read_bytes() for each in file.parent.glob(f"{file.name}*")])
    assert [word for word in words if word in stored] == []
    site.server.restart()
    assert ["title" in site.get(f"/api/rooms/{room}").json() for room in (table, seat.room)] == [
        False
    ] * 2
    assert "Tournament" in site.get(f"/t/{club.id}").text


def test_erasing_on_a_tablet_reaches_the_seat_of_a_private_link_and_no_guest(site):
    phone, tablet = Browser(site, "Wilhelmina"), Browser(site)
    seat, other = phone.host().do("chat", text="wombat words"), phone.host()
    tablet.post(
        f"/api/rooms/{seat.room}/adopt",
        token=phone.post(f"/api/rooms/{seat.room}/link").json()["token"],
    )
    guest = tablet.join(site.host().room, "Guest", guest=True)
    assert tablet.get("/api/me")["linked"] == 1
    assert tablet.request("DELETE", "/api/me").status_code == 204
    assert (close_code(seat.socket), phone.rooms) == (4401, [other.room])
    assert "wombat" not in everything_stored(site)
    assert guest.sync().me["name"] == "Guest"


def test_the_tables_lines_about_an_alliance_stay_without_the_name(site):
    green, red, yellow, _ = site.playing(players=4)
    green.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="green").do("chat", text="mine").do("erase")
    site.server.restart()
    (line,) = site.again(yellow).chat
    assert (line["line"], line["name"], line["erased"]) == ("accept", "Anonymous", True)


@pytest.fixture
def two_sites(postgres, tmp_path):
    settings = {"database_url": postgres.new_database(), "time": FakeTime(frozen=True)}
    with (
        ThreadServer(tmp_path, **settings) as first,
        ThreadServer(tmp_path, **settings) as second,
        Site(first) as one,
        Site(second) as other,
    ):
        yield one, other


@pytest.mark.parametrize("who", ["entrant", "organiser"])
def test_erasing_wins_against_a_seating_that_has_read_the_name(two_sites, monkeypatch, who):
    one, other = two_sites
    club, opening = Club(one, "Yseult", "Bob", title="Yak cup", organiser="Yorick"), Rounds._open
    erasing = [club.phones[0] if who == "entrant" else club.organiser]

    async def overtaken(self, tournament, number, table):
        if erasing:
            assert (
                other.request("DELETE", "/api/me", headers=erasing.pop().headers).status_code == 204
            )
        await opening(self, tournament, number, table)

    monkeypatch.setattr(Rounds, "_open", overtaken)
    other.server.run(other.server.site[Tournaments].rounds.tasks.close())
    assert len(club.start()) == 1
    stored = everything_stored(one)
    assert not any(
        word in stored for word in (["Yseult"] if who == "entrant" else ["Yorick", "Yak"])
    )


def test_erasing_wins_against_a_merge_and_against_a_new_room(two_sites):
    one, other = two_sites
    for attempt in range(12):
        name = f"Zebulon{attempt}x"
        doomed, kept = Browser(one, name), Browser(one, "Kept")
        for browser in (doomed, doomed, kept):
            browser.post("/api/rooms", game="groove", name=browser.name)
        giver, taker = (doomed, kept) if attempt % 2 else (kept, doomed)
        token = giver.post("/api/me/link").json()["token"]
        with ThreadPoolExecutor(3) as pool:
            erased = pool.submit(other.request, "DELETE", "/api/me", headers=doomed.headers)
            merged = pool.submit(one.post, "/api/me/adopt", taker.headers, token=token)
            made = pool.submit(one.post, "/api/rooms", doomed.headers, game="groove", name="Later")
        assert (erased.result().status_code, made.result().status_code) == (204, 201)
        assert merged.result().status_code in (200, 401)
        assert name not in everything_stored(one)
