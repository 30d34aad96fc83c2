import json
import re
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner

from app.admin.orders import Orders
from app.admin.tools import Tools
from app.cli import cli
from tests.support.clients import Browser, bearer, close_code, cookie_of
from tests.support.servers import FakeTime, ThreadServer


@pytest.fixture(scope="module")
def protocol_server(new_database, tmp_path_factory):
    """Its time runs, since the commands read the real one."""
    with ThreadServer(
        tmp_path_factory.mktemp("server"), time=FakeTime(), database_url=new_database()
    ) as up:
        yield up


def tablee(site, *arguments, status=0):
    variables = {"TABLEE_DATABASE_URL": site.server.settings.database_url}
    result = CliRunner().invoke(cli, arguments, env=variables)
    assert result.exit_code == status, result.output
    return result.output


def listed(site):
    return [room["room"] for room in site.get("/api/rooms").json()["rooms"]]


def signed_in(site):
    path = urlsplit(tablee(site, "admin", "link").strip()).path
    assert site.get(path).status_code == 200
    session = cookie_of(site.request("POST", path))
    assert site.request("POST", path).status_code == 404
    return session


def test_a_running_server_obeys_the_commands(site):
    host = site.host(name="Spam \U0001f600", listed=True)
    guest = site.join(host.room)
    host.do("chat", text="buy now")
    (row,) = (
        r
        for r in json.loads(tablee(site, "admin", "rooms", "--json"))["rooms"]
        if r["room"] == host.room
    )
    assert [who["name"] for who in row["people"]] == ["Spam \U0001f600", "Li"]
    tablee(site, "admin", "unlist", f"{site.url}/r/{host.room}")
    host.until(lambda p: "listed" not in p.view).do("configure", listed=True)
    assert host.room not in listed(site)
    assert "buy now" in tablee(site, "admin", "export", host.room[:6], host.person)
    tablee(site, "admin", "erase", host.room, host.person)
    assert (close_code(host.socket), guest.sync().texts) == (4401, [])
    tablee(site, "admin", "announce", "5")
    guest.until(lambda p: '"restart"' in p.frames[-1])
    assert "no such person" in tablee(site, "admin", "erase", host.room, "nobody", status=1)
    for report in ("nonesuch", "\udcff"):
        assert "no such report" in tablee(site, "admin", "dismiss", report, status=1)
    tablee(site, "admin", "delete", host.room)
    assert close_code(guest.socket) == 4404
    assert "no such room" in tablee(site, "admin", "delete", host.room, status=1)
    assert json.loads(tablee(site, "admin", "stats", "--json"))["bytes"] > 0
    assert tablee(site, "check") == "Damaged rooms: 0.\n"


def test_a_blocked_browser_stays_out_of_every_room_until_it_is_lifted(site):
    pest = Browser(site, "Pest")
    seat = pest.host()
    tablee(site, "admin", "block", seat.room, seat.person)
    assert close_code(seat.socket) == 4403
    assert pest.post("/api/rooms", game="groove", name="Again").json()["code"] == "blocked"
    assert site.create()["room"]
    tablee(site, "admin", "block", seat.room, seat.person, "--hours", "0")
    site.server.run(site.server.site[Orders].poll())
    assert pest.open(seat.room).seat == "green"


def test_the_page_is_closed_until_a_link_and_shows_only_the_whisper_that_was_reported(site):
    green, red, yellow, _ = site.playing(players=4)
    green.do("chat", text="<b>a threat</b>", to="red").do("chat", text="a secret", to="red")
    path, seq = f"/api/rooms/{green.room}/reports", green.chat[0]["seq"]
    assert site.post(path, bearer(yellow.token), seq=seq).status_code == 404
    assert site.post(path, bearer(red.token), seq=seq, note="Please look").status_code == 201
    assert site.get("/admin").status_code == 404
    session = signed_in(site)
    page = site.get("/admin?lang=fr", headers=session).text
    assert "&lt;b&gt;a threat" in page and "Please look" in page and "a secret" not in page
    assert "Noor" in site.get(f"/admin?room={green.room}", headers=session).text

    form = {"act": "rename", "room": green.room, "person": green.person, "value": "Renamed"}
    assert site.request("POST", "/admin", data=form).status_code == 404
    foreign = session | {"Origin": "https://other.example"}
    assert site.request("POST", "/admin", data=form, headers=foreign).status_code == 403
    assert site.request("POST", "/admin", data=form, headers=session).status_code == 303
    assert red.sync().view["seats"]["green"]["name"] == "Renamed"
    green.do("erase")
    assert "a threat" not in site.get("/admin", headers=session).text


def test_the_form_reports_what_its_reader_can_see(site):
    green, yellow = site.playing()
    green.do("chat", text="rude words").do("chat", text="psst", to="yellow")
    path = f"/r/{green.room}/report"
    page = site.get(path).text
    assert "rude words" in page and "psst" not in page
    form = {"about": f"seq:{yellow.sync().chat[0]['seq']}", "note": "=note"}
    assert "has been sent" in site.request("POST", path, data=form).text
    assert "rude words" in tablee(site, "admin", "reports")


def test_a_session_lasts_an_hour(own_site):
    site = own_site(time=FakeTime())
    session = signed_in(site)
    site.server.advance(3600)
    assert site.get("/admin", headers=session).status_code == 404


@pytest.mark.parametrize(("listing", "shown"), [("off", [0, 0]), ("Approved ", [0, 1])])
def test_listing_can_be_off_or_need_approval(own_site, listing, shown):
    site = own_site(listing=listing)
    room = site.create(listed=True)["room"]
    before = len(listed(site))
    tablee(site, "admin", "approve", room)
    assert [before, len(listed(site))] == shown


def test_a_password_is_needed_to_create_and_never_to_join(own_site):
    site = own_site(creation_password="crème brûlée")
    bodies = {"/api/rooms": {}, "/api/tournaments": {"title": "Cup", "rounds": 1}}
    for path, body in bodies.items():
        refusal = site.post(path, game="groove", name="Li", password="guess", **body)
        assert (refusal.status_code, refusal.json()["code"]) == (403, "bad_password")
    assert site.join(site.create(password=" cre\u0300me brûlée ")["room"]).seat == "yellow"


def test_the_privacy_page_follows_the_settings(own_site):
    page = (
        own_site(keep_days=0, keep_unstarted_days=3, contact="me@example.org").get("/privacy").text
    )
    assert "3 days after its last visit" in page and "tournaments: with no limit" in page
    assert "mailto:me@example.org" in page and "e-mail address" not in page


def test_the_pages_export_holds_no_whisper_and_no_move(site):
    south, north = site.playing("loufok")
    south.do("chat", text="for all").do("chat", text="for one", to=north.seat)
    south.act(south.view["legal"][0])
    form = {"act": "export", "room": south.room, "person": south.person}
    assert site.request("POST", "/admin", data=form).status_code == 404
    file = site.request("POST", "/admin", data=form, headers=signed_in(site))
    assert [said["text"] for said in file.json()["messages"]] == ["for all"]
    assert file.json()["commands"][-1].keys() == {"at", "type"} and "for one" not in file.text
    assert "for one" in tablee(site, "admin", "export", south.room, south.person)


def test_the_log_tells_every_act_in_words(site):
    host = site.host(listed=True)
    room, who = host.room[:6], site.join(host.room).person
    tools, run = site.server.site[Tools], site.server.run
    cookie = signed_in(site)
    run(tools.approve(room))
    run(tools.unlist(room))
    run(tools.rename(room, "Club"))
    run(tools.rename(room, "Guest", who))
    run(tools.export(room, who))
    for hours in (1.5, 0):
        run(tools.block_person(room, who, hours))
        run(tools.block_address("2001:db8::1", hours))
    run(tools.erase(room, who))
    site.post(f"/api/rooms/{host.room}/reports")
    run(tools.dismiss(run(tools.store.reports())[0].id))
    run(tools.delete(room))
    run(tools.store.note(0, "novelty", None, "as stored"))
    run(tools.store.note(0, "announce", None, "300000"))

    def log(language):
        page = site.get(f"/admin?lang={language}", headers=cookie).text
        return re.findall("</small> <span>(.*?)</span>", page.replace("\xa0", " "))[:16][::-1]

    assert log("en") == [
        "Made a link to this page",
        "Opened this page with a link",
        f"Approved the listing of room {room}",
        f"Unlisted room {room}",
        f"Renamed room {room}",
        f"Renamed person {who} in room {room}",
        f"Exported person {who} from room {room}",
        f"Blocked person {who} of room {room} for 1.5 h",
        "Blocked address 2001:db8:: for 1.5 h",
        f"Unblocked person {who} of room {room}",
        "Unblocked address 2001:db8::",
        f"Erased person {who} from room {room}",
        "Closed a report",
        f"Deleted room or tournament {room}",
        "novelty as stored",
        "Announced a restart for 1970-01-01 00:05 UTC",
    ]
    assert log("fr")[7] == f"Personne {who} de la table {room} bloquée pour 1,5 h"
