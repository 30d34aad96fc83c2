"""Several processes on one PostgreSQL, with and without Redis."""

import contextlib
import random

import psutil
import pytest

from app.rooms.live.scheduler import Scheduler
from tests.support.clients import Site, bearer, close_code, synced
from tests.support.scenes import ROLL, play_against_bots
from tests.support.servers import NEVER_AN_OUTAGE, FakeTime, ProcessServer, wait_until
from tests.support.services import Postgres, Redis
from tests.support.traffic import Traffic


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["redis", "polling"])
def pair(request, own_site, postgres):
    """Two servers of the same rooms, on one frozen clock."""
    settings = {"database_url": postgres.new_database(), "time": FakeTime(frozen=True)}
    if request.param == "redis":
        settings["redis_url"] = request.getfixturevalue("redis").url
    return own_site(**settings), own_site(seed=2, **settings)


def advance(pair, seconds):
    """Both servers find at the same instant that the time has passed."""
    one, other = (site.server for site in pair)
    other.run(other.site[Scheduler].beating.acquire())
    one.advance(seconds)
    other.run(other.site[Scheduler].beat(NEVER_AN_OUTAGE))
    other.loop.call_soon_threadsafe(other.site[Scheduler].beating.release)
    other.advance(0)


def across(pair, **options):
    green = pair[0].host(**options)
    yellow = pair[1].join(green.room)
    green.do("start", first="green")
    return green, yellow.until(lambda p: "state" in p.view)


def test_moves_chat_and_presence_cross_processes(pair):
    green, yellow = across(pair)
    spectator = pair[1].connect(green.room)
    green.act(ROLL).do("chat", text="psst", to="yellow")
    yellow.until(lambda p: p.chat and p.view["seats"]["green"]["online"])
    assert (yellow.texts, yellow.state, spectator.sync().chat) == (["psst"], green.state, [])
    green.until(lambda p: p.view["seats"]["yellow"]["online"] and p.view["spectators"] == 1)
    yellow.close()
    green.until(lambda p: not p.view["seats"]["yellow"]["online"])


def test_a_race_between_processes_has_one_winner_and_an_id_counts_once(pair):
    green, _ = across(pair)
    tabs = [green, pair[1].again(green)]
    for tab in tabs:
        tab.post("act", ply=0, action=ROLL)
    assert sorted(tab.answer().get("code", "ack") for tab in tabs) == ["ack", "stale"]
    for tab in tabs:
        tab.post("chat", id="same", text="once")
    assert [tab.answer()["type"] for tab in tabs] == ["ack", "ack"]
    assert [tab.texts for tab in synced(tabs)] == [["once"], ["once"]]


def test_revoking_and_erasing_reach_the_other_process(pair):
    green, yellow = across(pair)
    link = pair[0].post(f"/api/rooms/{green.room}/link", headers=bearer(green.token)).json()
    lost_phone = pair[1].connect(green.room, link["token"]).do("chat", text="regret")
    green.do("revoke").do("erase")
    assert close_code(lost_phone.socket) == 4401
    yellow.until(lambda p: "erased" in p.view["seats"]["green"])
    assert yellow.sync().texts == []


def test_a_timeout_happens_once(pair):
    green, yellow = across(pair, clock=30)
    advance(pair, 30)
    for player in (green, yellow):
        player.until(lambda p: p.state["turn"] == "yellow")
        types = [event["type"] for event in player.events]
        assert (types.count("timeout"), types.count("roll")) == (1, 1)


def test_a_bot_acts_once_with_viewers_on_both_processes(pair):
    player = pair[0].host("loufok", bots="medium")
    spectator = pair[1].connect(player.room)
    play_against_bots(player.do("start"), lambda p: p.state["ply"] >= 16)
    player.do("resign")
    spectator.until(lambda p: p.view["status"] == "over")
    assert spectator.events == player.events
    log = pair[1].get(f"/api/rooms/{player.room}/games/1").json()["log"]
    assert len(log) == player.state["ply"] + 1


@contextlib.contextmanager
def processes(tmp_path, count, **settings):
    """They start together, and so migrate together."""
    servers = [ProcessServer(tmp_path, **settings) for _ in range(count)]
    with contextlib.ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.push(server)
        for server in servers:
            server.wait_ready()
        site = stack.enter_context(Site(servers[0]))
        traffic = stack.enter_context(Traffic(site, [server.url for server in servers]))
        traffic.go_on(10)
        yield servers, traffic
        traffic.audit(settings["database_url"])
    assert not any("Traceback" in server.log.read_text() for server in servers)


def test_any_process_can_be_killed(tmp_path, postgres, redis):
    settings = {"database_url": postgres.new_database(), "redis_url": redis.url}
    chance = random.Random(1)
    with processes(tmp_path, 3, **settings) as (servers, traffic):
        for victim in servers[:2]:
            victim.kill()
            traffic.go_on(chance.randrange(10, 40))
        servers[2].kill()
        servers[0].start()
        traffic.go_on(10)


def test_play_resumes_after_postgresql_crashes(tmp_path, redis):
    with Postgres() as own:
        settings = {"database_url": own.new_database(), "redis_url": redis.url}
        with processes(tmp_path, 2, **settings) as (_, traffic):
            own.crash()
            assert traffic.site.get("/healthz").json()["code"] == "unavailable"
            assert traffic.site.post("/api/rooms", game="groove", name="Z").status_code == 503
            own.start()
            traffic.go_on(30)


def test_play_goes_on_without_redis_and_finds_it_again(tmp_path, postgres, redis):
    settings = {"database_url": postgres.new_database(), "redis_url": redis.url}
    with processes(tmp_path, 2, **settings) as (_, traffic):
        assert redis.subscribers() == 2
        redis.crash()
        traffic.go_on(10)
        redis.start()
        wait_until(lambda: redis.subscribers() == 2, "both processes to subscribe")
        traffic.go_on(20)


def test_workers_share_a_port_and_their_metrics(tmp_path, postgres, redis):
    settings = {"database_url": postgres.new_database(), "redis_url": redis.url}
    with ProcessServer(tmp_path, "--workers", "2", **settings) as server, Site(server) as site:
        wait_until(lambda: redis.subscribers() == 2, "both workers")
        with Traffic(site) as traffic:
            traffic.go_on(20)
            assert "tablee_sockets 8.0" in site.get("/metrics").text
            children = psutil.Process(server.process.pid).children()
            next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
            traffic.go_on(20)
            traffic.audit(settings["database_url"])


def test_a_process_hears_only_of_the_rooms_that_it_shows(own_site, postgres, redis):
    settings = {"database_url": postgres.new_database(), "redis_url": redis.url}
    time = FakeTime(frozen=True)
    one, other = (own_site(**settings, time=time) for _ in range(2))
    green, _ = one.playing()
    channel = f"tablee:{green.room}"
    wait_until(lambda: redis.subscribers(channel) == 1, "its own process alone")
    spectator = other.connect(green.room)
    wait_until(lambda: redis.subscribers(channel) == 2, "the spectator's process")
    green.act(ROLL)
    spectator.until(lambda p: p.state["ply"] == 1).close()
    wait_until(lambda: redis.subscribers(channel) == 1, "that process to leave")

    def let_go():
        advance((one, other), 1)
        return green.room not in other.server.registry.loaded

    wait_until(let_go, "it to let the room go")
