import html
import json
import re

import pytest

from app.platform.pages.assets import Assets, assets
from app.platform.refusal import UnavailableError
from engine.registry import GAMES
from tests.support.clients import Browser, Site
from tests.support.servers import ThreadServer


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("pages")) as server, Site(server) as opened:
        yield opened


def preview(response):
    found = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', response.text)
    return {name: html.unescape(content) for name, content in found}


def language_of(response):
    return re.search(r'<html lang="([^"]+)">', response.text)[1]


def test_a_link_preview_has_a_title_and_a_picture_and_uses_up_nothing(site):
    host = site.host()
    before = site.get(f"/api/rooms/{host.room}").json()
    response = site.get(f"/r/{host.room}")
    assert preview(response)["title"] == "Zoé invites you to play Groove · Tablée"
    assert site.get(preview(response)["image"]).headers["content-type"] == "image/jpeg"
    assert "set-cookie" not in response.headers
    assert site.get(f"/api/rooms/{host.room}").json() == before


def test_the_preview_of_a_started_game_offers_to_watch_in_the_readers_language(site):
    south, _ = site.playing("loufok")
    response = site.get(f"/r/{south.room}", headers={"Accept-Language": "fr"})
    assert preview(response)["title"].startswith("Venez regarder une partie de Loufok")


def test_a_name_is_escaped_in_the_page(site):
    name = '"><script>{game}</script>'
    response = site.get(f"/r/{site.create(name=name)['room']}")
    assert preview(response)["title"].startswith(name)
    assert "<script>" not in response.text


@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_page_names_is_there_and_nothing_is_inline(site, game):
    for path in ("/", f"/r/{site.create(game)['room']}"):
        page = site.get(path).text
        for address in set(re.findall(r'(?:src|href)="(/static/[^"#]+)', page)):
            assert site.request("HEAD", address).status_code == 200, address
        assert not re.search(
            r"<style|\sstyle=|\son\w+=|<script>|(?:src|href)=\"(?:https?:)?//", page
        )


@pytest.mark.parametrize("path", ["/", "/favicon.ico", "/manifest.webmanifest", "/notifier.js"])
def test_head_answers_as_get_does(site, path):
    head, get = site.request("HEAD", path), site.get(path)
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-length"] == get.headers["content-length"]


@pytest.mark.parametrize("path", ["/nowhere", "/r/nowhere", "/r/%00", "/r/" + "a" * 16])
def test_a_wrong_address_gets_a_page_that_leads_home(site, path):
    response = site.get(path)
    assert response.status_code == 404
    assert 'href="/">Home page' in response.text


def test_a_room_is_not_declared_lost_while_the_database_is_away(site, monkeypatch):
    async def away(room):
        raise UnavailableError

    monkeypatch.setattr(site.server.registry, "open", away)
    response = site.get("/r/" + "a" * 16)
    assert (response.status_code, response.headers["retry-after"]) == (503, "5")
    assert "Nothing is lost" in response.text


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de, en;q=0.5, fr;q=0.7", "fr"),
        ("en-GB,fr", "en"),
        ("fr;q=0", "en"),
        ("fr;q=soon,;;,*", "en"),
        ("", "en"),
    ],
)
def test_the_language_follows_the_browser(site, header, language):
    response = site.get("/", headers={"Accept-Language": header})
    assert language_of(response) == response.headers["content-language"] == language
    assert "Accept-Language" in response.headers["vary"]


def test_a_chosen_language_is_kept_in_a_cookie(site):
    cookie = site.get("/?lang=fr").headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    headers = {"Cookie": cookie.partition(";")[0], "Accept-Language": "en"}
    assert language_of(site.get("/", headers=headers)) == "fr"
    assert "set-cookie" not in site.get("/?lang=xx").headers


def test_files_are_kept_for_ever_and_pages_are_not(site):
    assert "immutable" in site.get(assets().url("built/site/theme.js")).headers["cache-control"]
    assert site.get("/").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("gzip, br", "gzip"), ("identity", None), ("gzip;q=0", None)]
)
def test_text_is_compressed_for_those_who_accept_it(site, accepted, encoding):
    for path in ("/", assets().url("built/site/plain.page.css")):
        response = site.get(path, headers={"Accept-Encoding": accepted})
        assert response.headers.get("content-encoding") == encoding


def test_another_releases_address_gets_no_file_of_this_one(site):
    response = site.get("/static/000000000000/built/site/theme.js")
    assert (response.status_code, response.headers["cache-control"]) == (404, "no-store")


@pytest.mark.parametrize("path", ["..%2Fpyproject.toml", "src/platform/dom.js", "built"])
def test_only_assets_are_served(site, path):
    assert site.get(f"/static/{assets().fingerprint}/{path}").status_code == 404


def test_a_change_in_any_file_moves_every_address():
    before = Assets({"a.js": b"one();", "b.css": b"p {}"})
    after = Assets({"a.js": b"two();", "b.css": b"p {}"})
    assert before.url("b.css") != after.url("b.css")


def test_a_stranger_is_sent_the_doors_scripts_alone_and_a_member_the_tables_too(site):
    phone = Browser(site)
    path = f"/r/{phone.host().room}"
    door = set(assets().scripts("rooms/room.page.js"))
    table = {*assets().scripts("rooms/table.js"), *assets().scripts("games/groove/board.js")}
    for headers, expected in (({}, door), (phone.headers, door | table)):
        page = site.get(path, headers=headers).text
        assert set(re.findall(r'"modulepreload" href="(.*?)"', page)) == expected
    assert len(door) == 2


def test_only_a_stranger_who_is_welcome_gets_the_view_with_the_page(site):
    host = site.host()
    path = f"/r/{host.room}"
    assert '"view"' in site.get(path).text
    host.do("configure", closed=True)
    assert host.person in site.get(path).text, "A closed room still offers its free seat."
    host.do("bot", seat="yellow", level="easy")
    assert host.person not in site.get(path).text
    assert '"barred": "room_closed"' in site.get(path).text


def test_a_members_page_holds_their_own_snapshot_and_is_never_stored(site):
    zoe, li = Browser(site), Browser(site, "Li")
    south = zoe.host("loufok")
    north = li.join(south.room)
    south.do("start").do("chat", text="</script>")
    for browser, client in ((zoe, south), (li, north)):
        page = browser.request("GET", f"/r/{south.room}")
        data = json.loads(re.search('id="page-data">(.*?)</script>', page.text)[1])
        assert data["snapshot"]["view"]["state"] == client.sync().state
        assert data["snapshot"]["chat"] == client.chat
        assert page.headers["cache-control"] == "no-store"
    assert '"hand"' not in site.get(f"/r/{south.room}").text
