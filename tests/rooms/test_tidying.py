import pytest

from app.rooms.model import journal
from app.rooms.model.commands import talk
from tests.support.clients import cookie_of
from tests.support.scenes import ROLL, finished
from tests.support.servers import wait_until
from tests.support.stored import everything_stored

DAY = 24 * 3600


def leave_all(site, players):
    for player in players:
        player.close()
    table = site.server.registry.loaded[players[0].room]
    wait_until(lambda: not table.attendance.anyone_here, "the sockets to close")


def test_an_idle_room_leaves_memory_and_comes_back_whole(site):
    idle, attended = site.playing(), site.host()
    idle[0].act(ROLL)
    leave_all(site, idle)
    site.server.advance(121)
    assert set(site.server.registry.loaded) == {attended.room}
    assert site.again(idle[0]).state == idle[0].state


def test_abandoned_rooms_are_deleted_after_the_stated_time(site):
    unstarted, started, attended = site.create()["room"], site.playing(), site.host()
    leave_all(site, started)

    def kept():
        return [site.get(f"/api/rooms/{r}").is_success for r in (unstarted, started[0].room)]

    site.server.advance(7 * DAY - 7200)
    assert kept() == [True, True]
    site.server.advance(14_400)
    assert kept() == [False, True]
    site.server.advance(357 * DAY)
    assert kept() == [False, True]
    site.server.advance(2 * DAY)
    assert kept() == [False, False]
    assert started[0].room not in everything_stored(site)
    assert attended.do("chat", text="still here").texts == ["still here"]


def test_zero_days_keeps_rooms_for_ever(own_site):
    site = own_site(keep_unstarted_days=0, keep_days=0)
    room = site.create()["room"]
    site.server.advance(5000 * DAY)
    assert site.get(f"/api/rooms/{room}").is_success


def test_a_person_can_erase_their_name_and_messages(site):
    host = site.host(name="Marguerite").do("rename", name="Margot")
    guest = site.join(host.room).do("chat", text="kept")
    for n in range(70):
        host.do("chat", text=f"regret {n}", to="yellow" if n % 2 else "table")
    host.do("start").do("resign").do("erase")
    assert (guest.sync().texts, guest.view["seats"]["green"]["erased"]) == (["kept"], True)
    site.server.restart()
    shown = site.again(guest).frames[0] + site.get(f"/api/rooms/{host.room}/games/1").text
    for word in ("Marguerite", "Margot", "regret"):
        assert word not in shown + everything_stored(site)
    assert site.again(host).seat == "green"


def test_a_room_is_private_unless_its_host_lists_it(site):
    host = site.host()

    def listed():
        return host.room in [room["room"] for room in site.get("/api/rooms").json()["rooms"]]

    assert not listed()
    host.do("configure", listed=True)
    assert listed()
    host.do("configure", listed=False)
    assert not listed()


def test_a_browsers_rooms_come_with_those_that_wait_for_it_first(site):
    first = site.post("/api/rooms", game="groove", name="Zoé", bots="easy")
    cookie = cookie_of(first)
    site.connect(first.json()["room"], headers=cookie).do("start", first="green")
    site.server.advance(1)
    second = site.post("/api/rooms", headers=cookie, game="loufok", name="Zoé")
    rooms = site.get("/api/me/rooms", headers=cookie).json()["rooms"]
    assert [room["url"] for room in rooms] == [first.json()["url"], second.json()["url"]]
    assert [room.get("your_turn") for room in rooms] == [True, None]
    assert site.get("/api/me/rooms").json() == {"rooms": []}


def test_a_full_chat_stops_talk_but_not_play(site, monkeypatch):
    monkeypatch.setattr(talk, "MAX_PLAYER_MESSAGES", 2)
    green, _ = site.playing()
    assert [green.attempt("chat", text="hi") for _ in range(3)] == ["ack", "ack", "limit_reached"]
    assert green.act(ROLL).state["ply"] == 1


def test_spectators_cannot_use_up_the_players_room(site, monkeypatch):
    monkeypatch.setattr(journal, "MAX_SPECTATOR_COMMANDS", 1)
    green, _ = site.playing()
    pest = site.watch(green.room).do("chat", text="one")
    assert pest.attempt("chat", text="two") == "limit_reached"
    assert green.do("chat", text="hi").act(ROLL).state["ply"] == 1
    assert pest.do("erase").texts == ["hi"]


@pytest.mark.parametrize(("command", "outcome"), [("rematch", "limit_reached"), ("leave", "ack")])
def test_a_rooms_log_has_a_cap(site, monkeypatch, command, outcome):
    green, _ = finished(site)
    monkeypatch.setattr(journal, "MAX_COMMANDS", 4)
    assert green.attempt(command) == outcome
