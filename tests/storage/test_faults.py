"""Games run while something breaks. Afterwards, `Traffic.audit` finds all that was acknowledged."""

import contextlib
import itertools
import json
import random
import sqlite3
import threading

import psutil
import pytest
from sqlalchemy import event

from app.platform.db import database, engines
from app.rooms.sql import commits
from tests.support.clients import Site, close_code
from tests.support.scenes import ROLL, play_against_bots
from tests.support.servers import FakeTime, ProcessServer, wait_until
from tests.support.traffic import Traffic


def test_sigkill_while_games_run_loses_nothing(tmp_path, new_database):
    url, chance = new_database(), random.Random(1)
    with ProcessServer(tmp_path, database_url=url) as server, Site(server) as site:
        with Traffic(site) as traffic:
            for _ in range(3):
                traffic.go_on(chance.randrange(20, 60))
                server.kill()
                server.start()
            traffic.go_on(20)
            traffic.audit(url)
        assert "Traceback" not in server.log.read_text()


def test_a_killed_server_leaves_no_worker_behind(tmp_path):
    with ProcessServer(tmp_path) as server, Site(server) as site:
        play_against_bots(site.host(bots="medium").do("start"), lambda p: p.state["ply"] > 8)
        workers = psutil.Process(server.process.pid).children()
        assert workers
        server.kill()

        def ended(worker):
            with contextlib.suppress(psutil.NoSuchProcess):
                return worker.status() == psutil.STATUS_ZOMBIE
            return True

        wait_until(lambda: all(map(ended, workers)), "the workers to end")


def test_sigterm_drains_and_the_log_is_structured_and_discreet(tmp_path):
    with ProcessServer(tmp_path) as server, Site(server) as site:
        green, _ = site.playing()
        green.do("chat", text="confidential").do("resign")
        play_against_bots(site.host(bots="medium").do("start"), lambda p: p.state["ply"] > 8)
        secret = site.get(f"/api/rooms/{green.room}/games/1").json()["fair"]["secret"]
        with Traffic(site) as traffic:
            traffic.go_on(20)
            server.terminate()
            assert close_code(green.socket) == 1012
            server.start()
            traffic.go_on(10)
            traffic.audit(server.environment["TABLEE_DATABASE_URL"])
    text = server.log.read_text()
    lines = [json.loads(line) for line in text.splitlines() if not line.startswith("Open ")]
    assert [line["message"] for line in lines] == ["Serving from sqlite", "Stopped"] * 2
    assert not any(word in text for word in ("confidential", green.token, green.room, secret))


def engine_of(site):
    return site.server.registry.store.logs.database.engine


@contextlib.contextmanager
def locked_file(site):
    file = engines.sqlite_file(site.server.settings.database_url)
    with contextlib.closing(sqlite3.connect(file, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def full_disk(site):
    """SQLite gives the error of a full disk when a file can't grow past `max_page_count`."""
    pages = [1]

    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")

    event.listen(engine_of(site), "checkout", limit)
    yield
    pages[0] = 2**30


@pytest.mark.parametrize("fault", [locked_file, full_disk])
def test_while_sqlite_cannot_write_commands_are_unavailable_and_then_play_resumes(
    own_site, monkeypatch, fault
):
    monkeypatch.setattr(engines, "LOCK_WAIT", 0.05)
    site = own_site()
    with Traffic(site) as traffic:
        traffic.go_on(10)
        with fault(site):
            traffic.meet_unavailable()
        traffic.go_on(30)
        traffic.audit(site.server.settings.database_url)


def test_nothing_unstored_is_shown_and_health_tells(own_site, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT", 0.05)
    site = own_site(time=FakeTime())
    green, yellow = site.playing()
    with locked_file(site):
        assert green.attempt("act", id="a", ply=0, action=ROLL) == "unavailable"
        assert site.post("/api/rooms", game="groove", name="Z").status_code == 503
        assert green.sync().state["ply"] == yellow.sync().state["ply"] == 0
        wait_until(lambda: site.get("/healthz").status_code == 503, "/healthz to fail")
    wait_until(lambda: site.get("/healthz").is_success, "/healthz to recover")
    assert green.do("act", id="a", ply=0, action=ROLL).state["ply"] == 1


def test_a_commit_whose_answer_is_lost_counts_once(own_site, new_database, monkeypatch):
    site = own_site(database_url=new_database())
    dialect, chance, lost = engine_of(site).dialect, random.Random(1), itertools.count()
    commit = dialect.do_commit

    def commit_and_fail(connection):
        commit(connection)
        if chance.random() < 0.1:
            next(lost)
            raise dialect.loaded_dbapi.OperationalError("the answer was lost")

    with Traffic(site) as traffic:
        with monkeypatch.context() as patch:
            patch.setattr(dialect, "do_commit", commit_and_fail)
            traffic.go_on(100)
        traffic.audit(site.server.settings.database_url)
    assert next(lost) > 5


def test_a_commit_that_ends_after_its_sender_gave_up_is_shown_to_all(own_site, monkeypatch):
    site = own_site(time=FakeTime())
    green, yellow = site.playing()
    store, stuck = commits.store, threading.Event()
    monkeypatch.setattr(commits, "store", lambda *args: stuck.wait() and store(*args))
    with monkeypatch.context() as patch:
        patch.setattr(database, "PATIENCE", 0.5)
        outcome = green.attempt("act", id="a", ply=0, action=ROLL)
    stuck.set()
    assert outcome == "unavailable"
    yellow.until(lambda p: p.state["ply"] == 1)
    assert green.do("act", id="a", ply=0, action=ROLL).state["ply"] == 1


def test_the_audit_notices_a_lost_command(own_site):
    site = own_site()
    with Traffic(site) as traffic:
        traffic.go_on(5)
        traffic.players[0].acknowledged.insert(0, "never stored")
        with pytest.raises(AssertionError, match="lost or doubled"):
            traffic.audit(site.server.settings.database_url)
