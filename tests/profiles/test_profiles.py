import json
import shutil

import pytest
from sqlalchemy import event, insert, select

from app.admin.tools import Tools
from app.platform import credentials
from app.platform.db import engines
from app.results.history import _history
from tests.support import schema
from tests.support.clients import Browser, close_code, cookie_of
from tests.support.scenes import ROLL, play_two_turns_each
from tests.support.servers import ROOT
from tests.support.stored import everything_stored

DAY = 24 * 3600


def game_between(winner, loser, **body):
    host = winner.host(**body)
    guest = loser.join(host.room)
    host.do("start")
    play_two_turns_each([host, guest.sync()])
    guest.do("resign")
    winner.site.server.time.offset += 1000
    return host.sync(), guest


def test_one_link_moves_every_room_now_and_later_and_merges_what_the_browser_had(site):
    phone, laptop = Browser(site), Browser(site)
    old, own = phone.host(), laptop.host("loufok")
    link = phone.post("/api/me/link").json()
    assert link["url"] == f"{site.url}/me#link={link['token']}"
    assert laptop.post("/api/me/adopt", token=f" {link['token']}\n").status_code == 200
    assert Browser(site).post("/api/me/adopt", token=link["token"]).json()["code"] == "bad_token"
    later = phone.host()
    assert set(phone.rooms) == set(laptop.rooms) == {old.room, own.room, later.room}
    assert (laptop.open(later.room).person, phone.open(own.room).seat) == (later.person, "south")


def test_a_link_lasts_ten_minutes(site):
    phone = Browser(site)
    phone.host()
    token = phone.post("/api/me/link").json()["token"]
    site.server.advance(600)
    assert Browser(site).post("/api/me/adopt", token=token).status_code == 401


def test_a_guest_on_a_shared_tablet_is_not_its_owner_until_they_take_their_seat_away(site):
    tablet, guests_phone = Browser(site), Browser(site)
    host = tablet.host()
    guest = tablet.join(host.room, "Guest")
    host.do("start").do("resign")
    assert [(game["seat"], "rated" in game) for game in tablet.games] == [("green", False)]
    laptop = tablet.share_with(Browser(site))
    assert [who["name"] for who in laptop.open(host.room).me["device"]] == ["Zoé"]
    token = tablet.post(f"/api/rooms/{host.room}/link?person={guest.person}").json()["token"]
    guests_phone.post(f"/api/rooms/{host.room}/adopt", token=token)
    assert [(game["seat"], game["won"]) for game in guests_phone.games] == [("yellow", True)]


def test_a_device_that_is_signed_out_loses_every_room_at_once(site):
    lost = Browser(site, **{"User-Agent": "Mozilla/5.0 (Android 14) Gecko/130.0 Firefox/130.0"})
    seat = lost.host()
    laptop = lost.share_with(Browser(site))
    (other,) = (d for d in laptop.get("/api/me")["devices"] if "current" not in d)
    assert other["label"] == "Firefox · Android"
    stranger = Browser(site)
    stranger.host()
    assert stranger.request("DELETE", f"/api/me/devices/{other['id']}").status_code == 404
    assert laptop.request("DELETE", f"/api/me/devices/{other['id']}").status_code == 204
    assert (close_code(seat.socket), lost.rooms, lost.open(seat.room).me) == (4401, [], None)
    assert laptop.open(seat.room).seat == "green"


def test_revoking_in_a_room_signs_out_the_profiles_other_browsers(site):
    phone = Browser(site)
    seat = phone.host()
    laptop = phone.share_with(Browser(site))
    seat.do("revoke")
    assert (laptop.open(seat.room).me, phone.rooms) == (None, [seat.room])


def test_a_retry_whose_cookie_was_lost_keeps_the_person_in_the_profile(site):
    request = {"Idempotency-Key": "lost cookie"}
    site.post("/api/rooms", request, game="groove", name="Zoé")
    again = site.post("/api/rooms", request, game="groove", name="Zoé")
    laptop = Browser(site, **cookie_of(again)).share_with(Browser(site))
    assert laptop.rooms == [again.json()["room"]]


def test_a_history_has_pages_places_and_ratings_and_keeps_its_replays(own_site, new_database):
    site = own_site(database_url=new_database())
    zoe, li = Browser(site), Browser(site, "Li")
    rooms = [game_between(zoe, li)[0].room for _ in range(3)]
    alone = zoe.host(bots="hard").do("start", first="green")
    assert site.get(f"/api/rooms/{alone.room}/hint", headers=zoe.headers).is_success
    alone.do("resign").do("chat", text="farewell")
    first = zoe.get("/api/me/games?limit=3")
    games = first["games"] + zoe.get(f"/api/me/games?after={first['next']}")["games"]
    assert [game["room"] for game in games] == [alone.room, *reversed(rooms)]
    assert [(g["place"], "won" in g, "rated" in g) for g in games[:2]] == [(2, 0, 0), (1, 1, 1)]
    assert games[1]["seats"]["yellow"]["name"] == "Li"
    assert games[1]["rating"] > games[2]["rating"] > 1500 > li.games[0]["rating"]
    record = zoe.get("/api/me/record")
    assert [point[1] for point in record["ratings"]["groove"]["points"]] == [
        game["rating"] for game in reversed(games[1:])
    ]
    assert [
        (t.get("name"), t.get("bot"), t["ahead"], t["behind"]) for t in record["opponents"]
    ] == [
        ("Li", None, 3, 0),
        (None, "hard", 0, 1),
    ]
    site.server.restart()
    site.server.advance(366 * DAY)
    assert (zoe.rooms, zoe.games, "farewell" in everything_stored(site)) == ([], games, False)
    assert site.get(f"/api/rooms/{alone.room}/games/1/frames").json()["frames"]
    site.server.run(site.server.site[Tools].delete(alone.room))
    assert zoe.games[0] == {k: v for k, v in games[0].items() if k != "replay"}
    site.server.advance(1826 * DAY)
    assert "Zoé" not in everything_stored(site)


@pytest.mark.parametrize("query", ["limit=0", "limit=x", "after=nonsense"])
def test_a_bad_page_is_refused(site, query):
    browser = Browser(site)
    browser.host()
    assert browser.get(f"/api/me/games?{query}")["code"] == "bad_request"


def test_merged_profiles_are_rated_as_one_player(site):
    phone, laptop, single = Browser(site), Browser(site), Browser(site)
    for browser in (phone, laptop, phone, single, single, single):
        game_between(browser, Browser(site, "Li"))
    phone.share_with(laptop)
    assert [g["rating"] for g in laptop.games] == [g["rating"] for g in single.games]


def test_the_first_page_reads_as_little_with_10000_games_as_with_100(own_site):
    site = own_site()
    engine, steps = engines.connect(site.server.settings.database_url), []
    event.listen(
        engine, "connect", lambda db, _: db.set_progress_handler(lambda: steps.append(1), 10)
    )
    costs = []
    for size in (100, 10_000):
        browser = Browser(site)
        room = game_between(browser, Browser(site))[0].room
        with engine.begin() as db:
            rows = (
                db.execute(select(schema.results).where(schema.results.c.room == room))
                .mappings()
                .all()
            )
            copies = [
                {**row, "room": f"{room}{n}", "ended": n} for n in range(size) for row in rows
            ]
            db.execute(insert(schema.results), copies)
            steps.clear()
            profile = next(row["profile"] for row in rows if row["won"])
            assert len(_history(db, profile, None, 20)) == 20
            costs.append(len(steps))
    engine.dispose()
    assert 0 < costs[1] <= costs[0] * 1.1


def test_the_room_that_waits_comes_first_among_many(site):
    browser = Browser(site)
    waiting = browser.host(bots="easy").do("start", first="green")
    waiting.close()
    site.connect(waiting.room).until(lambda v: not v.view["seats"]["green"]["online"]).close()
    site.server.advance(7200)
    for _ in range(55):
        browser.post("/api/rooms", game="groove", name="Zoé")
    assert browser.rooms[0] == waiting.room


def test_an_export_has_ones_own_words_and_no_secret(site):
    zoe, li = Browser(site), Browser(site, "Li")
    host, guest = game_between(zoe, li, game="loufok")
    host.do("chat", text="mine")
    guest.do("chat", text="theirs")
    exported = zoe.get("/api/me/export")
    assert [m["text"] for m in exported["rooms"][0]["messages"]] == ["mine"]
    assert (exported["results"][0]["won"], len(exported["browsers"])) == (True, 1)
    key = credentials.cookie_key(zoe.headers["Cookie"].partition("=")[2])
    assert not any(secret in json.dumps(exported) for secret in (key, "theirs", "draws", "secret"))


def test_erasing_leaves_no_trace_in_any_table_and_signs_out_everywhere(own_site, new_database):
    site = own_site(database_url=new_database())
    phone, li = Browser(site, "Xaviera"), Browser(site, "Li")
    game_between(phone, li)[0].do("chat", text="my secret words").do("leave")
    running = phone.host()
    other = li.join(running.room)
    running.do("start", first="green").act(ROLL)
    laptop = phone.share_with(Browser(site))
    assert laptop.request("DELETE", "/api/me").status_code == 204
    assert (close_code(running.socket), other.sync().state["winner"]) == (4401, "yellow")
    assert (phone.rooms, phone.games, phone.post("/api/me/link").status_code) == ([], [], 401)
    assert [game["seats"]["green"]["erased"] for game in li.games] == [True, True]
    stored = everything_stored(site)
    assert "Xaviera" not in stored and "my secret words" not in stored


def test_the_cookies_of_the_first_release_become_profiles_with_their_results(own_site, tmp_path):
    database = shutil.copy(ROOT / "tests/fixtures/1.0/tablee.sqlite", tmp_path)
    record = json.loads((ROOT / "tests/fixtures/1.0/loufok.json").read_text())
    person, cookie = record["seats"]["north"]["person"], credentials.new_token()
    engine = engines.connect(f"sqlite:///{database}")
    with engine.begin() as db:  # The fixture has only the hashes of its cookies.
        query = "SELECT body FROM entries WHERE person = ? ORDER BY seq"
        old = json.loads(db.exec_driver_sql(query, (person,)).scalar())["command"]["keys"][1]
        for table, column in (("entries", "body"), ("snapshots", "body"), ("devices", "key")):
            change = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
            db.exec_driver_sql(change, (old, credentials.cookie_key(cookie)))
    engine.dispose()
    site = own_site(database_url=f"sqlite:///{database}", keep_days=0, keep_profile_days=0)
    new_phone = Browser(site, Cookie=f"tablee={cookie}").share_with(Browser(site))
    assert new_phone.open(record["room"]).person == person
    (game,) = (game for game in new_phone.games if game["number"] == record["number"])
    assert (game["seat"], "won" in game) == ("north", record["winner"] == "north")
