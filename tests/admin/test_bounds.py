"""One visitor, or one accident, hurts nobody else."""

import asyncio
import operator
import socket

import pytest

from app.admin.tools import Tools
from app.platform.http import head_limits
from app.platform.refusal import UnavailableError
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import TooSlowError, Workers
from app.rooms.live.scheduler import Scheduler
from app.rooms.model.commands import entering
from engine import bots
from tests.support import schema
from tests.support.clients import Browser
from tests.support.scenes import ROLL, finished
from tests.support.servers import PATIENCE
from tests.support.stored import damage, everything_stored

DAY = 24 * 3600


def raw(site):
    return socket.create_connection(("127.0.0.1", site.server.port), PATIENCE)


def test_an_endless_header_is_refused(own_site):
    with raw(own_site()) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX: ".ljust(head_limits.MAX_HEAD, b"x"))
        answer = connection.recv(1000)
    assert answer.startswith(b"HTTP/1.1 431") and b'"too_long"' in answer


def test_connections_that_never_finish_make_way_and_are_logged(own_site, monkeypatch, caplog):
    monkeypatch.setattr(head_limits, "MAX_WAITING", 3)
    site = own_site()
    idle = [raw(site) for _ in range(5)]
    assert (idle[0].recv(1), idle[1].recv(1)) == (b"", b"")
    assert site.playing()[0].act(ROLL).state["ply"] == 1
    assert "have not finished a request" in caplog.text
    for connection in idle:
        connection.close()


def test_a_cookie_holds_only_so_many_people(own_site, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ON_A_BROWSER", 2)
    browser = Browser(own_site())
    path = f"/api/rooms/{browser.host().room}/watch"
    assert [browser.post(path, name="X").json().get("code") for _ in "ab"] == [
        None,
        "limit_reached",
    ]


def test_places_that_were_never_used_keep_no_friend_out(own_site, monkeypatch):
    monkeypatch.setattr(entering, "MAX_SPECTATORS", 2)
    site = own_site()
    room = site.playing()[0].room
    for _ in range(5):
        assert site.post(f"/api/rooms/{room}/watch", name="Idle").is_success
    friend = site.watch(room, "Friend").do("chat", text="hello")
    site.server.restart()
    assert site.again(friend).texts == ["hello"]


def test_one_address_stores_only_so_much_and_its_games_go_on(own_site):
    site = own_site(rate_limits=True)
    green = site.playing()[0].do("hold")
    site.server.advance(1)
    site.server.site.limits.stored.spend("127.0.0.1", 1_999_900)
    assert green.attempt("chat", text="hi") == "rate_limited"
    assert green.attempt("resume") == green.attempt("hold") == "rate_limited"
    assert green.do("hold", held=False).act(ROLL).do("resign").view["status"] == "over"


def test_one_address_cannot_fill_the_list(own_site):
    site = own_site(trusted_proxies="127.0.0.1")
    for address, name in [(1, "Friend"), *[(2, "Spam")] * 8]:
        headers = {"X-Forwarded-For": f"203.0.113.{address}"}
        site.post("/api/rooms", headers, game="groove", name=name, listed=True)
    names = [room["seats"]["green"]["name"] for room in site.get("/api/rooms").json()["rooms"]]
    assert sorted(names) == ["Friend", *["Spam"] * 5]


def test_frames_are_worked_out_once_and_served_packed_or_plain(own_site, monkeypatch):
    site = own_site()
    path = f"/api/rooms/{finished(site)[0].room}/games/1/frames"
    packed = site.get(path)
    monkeypatch.setattr(Workers, "run", None)
    plain = site.get(path, headers={"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], len(plain.json()["frames"])) == ("gzip", 2)
    assert packed.json() == plain.json()


async def test_shared_work_is_bounded_and_stops_when_its_last_asker_leaves():
    shared, started, stopped = Shared(pending=1, kept_bytes=10), asyncio.Event(), asyncio.Event()

    async def endless(askers):
        started.set()
        try:
            await asyncio.Future()
        finally:
            stopped.set()

    first, second = (asyncio.create_task(shared.get("a", endless)) for _ in range(2))
    await started.wait()
    with pytest.raises(UnavailableError):
        await shared.get("b", endless)
    first.cancel()
    await asyncio.wait([first])
    assert not stopped.is_set()
    second.cancel()
    await stopped.wait()


async def test_a_move_goes_before_a_hint_and_no_job_runs_for_ever():
    workers, order = Workers(1, niceness=0, seconds=0.05), []

    async def job(name, rank):
        order.append(await workers.run(operator.add, name, "", rank=rank))

    try:
        await asyncio.gather(job("first", 1), job("hint", 1), job("move", 0))
        with pytest.raises(TooSlowError):
            await workers.run(exec, "while True: pass")
    finally:
        workers.close()
    assert order == ["first", "move", "hint"]


@pytest.mark.parametrize("error", [400 * DAY, 3600, -30])
def test_a_clock_that_is_wrong_for_a_moment_changes_nothing(own_site, error):
    site = own_site(rate_limits=True)
    waiting, (green, _) = site.create()["room"], site.playing(clock=7200)
    deadline = green.view["clock"]["deadline"]
    site.server.time.error = error * 1000
    site.server.advance(3)
    assert green.do("chat", text="hi").view["clock"]["deadline"] == deadline
    site.server.time.error = 0
    site.server.advance(3600)
    assert site.get(f"/api/rooms/{waiting}").is_success
    assert green.sync().view["clock"]["deadline"] == deadline


@pytest.mark.parametrize("error", [400 * DAY, -3600])
def test_a_correction_that_lasts_is_followed_at_no_cost_to_any_clock(own_site, caplog, error):
    site = own_site()
    waiting, (green, _) = site.create()["room"], site.playing(clock=3000)
    site.server.time.error = error * 1000
    site.server.advance(0)
    site.server.advance(600)
    site.server.advance(0)
    assert green.sync().view["clock"]["deadline"] - site.server.time.system() == 2400_000
    assert any(f'"now":{site.server.time.system()}' in frame for frame in green.frames[1:])
    assert site.get(f"/api/rooms/{waiting}").is_success and "is followed" in caplog.text


def test_an_idle_server_beats_seldom(own_site):
    site = own_site()
    clock, scheduler = site.server.registry.clock, site.server.site[Scheduler]
    beats = set()
    for _ in range(240):
        site.server.time.offset += 1000
        site.server.run(scheduler._beat_in_turn())
        beats.add(clock.checked)
    assert (len(beats) <= 4, clock.lost, site.get("/healthz").status_code) == (True, 0, 200)


def test_a_damaged_room_is_rebuilt_or_set_aside_and_named(own_site, caplog):
    site = own_site()
    host, other = site.host(listed=True), site.host(listed=True)
    for number in range(64):
        host.do("chat", text=str(number))
    damage(site, schema.snapshots, host.room)
    assert len(site.again(host).chat) == 64
    damage(site, schema.entries, host.room, seq=65)
    assert [room["room"] for room in site.get("/api/rooms").json()["rooms"]] == [other.room]
    assert site.get(f"/api/rooms/{host.room}").json()["code"] == "unavailable"
    assert caplog.text.count(f"{host.room[:6]}… is damaged") == 1 and host.room not in caplog.text
    faults = site.server.run(site.server.site[Tools].check())
    assert [room for room, _ in faults] == [host.room]


def test_erased_words_leave_the_files_of_sqlite(own_site, tmp_path):
    own_site().host().do("chat", text="a regrettable thing").do("erase")
    assert not any(b"regrettable" in file.read_bytes() for file in tmp_path.glob("tablee.db*"))


def test_erasing_a_profile_says_so_if_a_damaged_room_still_holds_its_name(own_site):
    site = own_site()
    browser = Browser(site, "Marguerite")
    broken, sound = browser.host().room, browser.host().room
    browser.open(broken).do("chat", text="hello")
    damage(site, schema.entries, broken, seq=2)
    assert {"room": broken, "damaged": True} in browser.get("/api/me/export")["rooms"]
    assert browser.request("DELETE", "/api/me").json()["code"] == "unavailable"
    assert "Marguerite" not in site.get(f"/api/rooms/{sound}").text
    site.server.run(site.server.site[Tools].delete(broken))
    assert browser.request("DELETE", "/api/me").status_code == 204
    assert "Marguerite" not in everything_stored(site)


def test_a_bot_that_fails_plays_a_legal_action_and_is_logged(own_site, monkeypatch, caplog):
    monkeypatch.setattr(bots, "decide", operator.truediv)
    green = own_site().host(bots="hard").do("start", first="yellow")
    green.until(lambda p: p.view["legal"])
    assert green.state["turn"] == "green" and "A bot failed" in caplog.text
    caplog.get_records("call").clear()  # That error was the point.
