import contextlib
import sqlite3

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from app.cli import cli
from app.notices.tables import subscriptions
from app.platform.db import engines
from tests.support.clients import Browser
from tests.support.post import PushService
from tests.support.scenes import play
from tests.support.traffic import Traffic


def tablee(database_url, *arguments):
    environment = {"TABLEE_DATABASE_URL": database_url}
    return CliRunner().invoke(cli, map(str, arguments), env=environment, catch_exceptions=False)


def test_a_backup_of_a_live_database_and_its_copy_in_postgresql_both_play_on(
    own_site, postgres, tmp_path
):
    site = own_site()
    players = site.playing("loufok")
    play(players, 9)
    players[0].do("chat", text="psst", to="north")
    backup = tmp_path / "sauvegarde d'été.db"
    with Traffic(site) as traffic:
        traffic.go_on(70)
        assert tablee(site.server.settings.database_url, "backup", backup).exit_code == 0
    cluster = postgres.new_database()
    assert tablee(f"sqlite:///{backup}", "copy", cluster).exit_code == 0

    records = []
    for url in (f"sqlite:///{backup}", cluster):
        restored = own_site(database_url=url)
        back = [restored.again(player) for player in players]
        assert [(p.state, p.texts) for p in back] == [(p.state, ["psst"]) for p in players]
        assert all(restored.get(f"/api/rooms/{room}").is_success for room in traffic.acknowledged)
        play(back)
        records.append(restored.get(f"/api/rooms/{back[0].room}/games/1").json())
    assert records[0]["log"] == records[1]["log"]

    again = tablee("", "copy", f"sqlite:///{backup}", cluster)
    assert (again.exit_code, "Copy into an empty one" in again.stderr) == (1, True)


def test_a_backup_overwrites_nothing_and_invents_nothing(own_site, tmp_path):
    url = own_site().server.settings.database_url
    precious = tmp_path / "precious.db"
    precious.write_text("keep")
    assert "exists" in tablee(url, "backup", precious).stderr
    assert precious.read_text() == "keep"
    assert "folder.db failed: No such" in tablee(url, "backup", tmp_path / "no/folder.db").stderr
    assert "no database" in tablee(f"sqlite:///{tmp_path}/typo.db", "backup", tmp_path / "b").stderr
    assert "pg_dump" in tablee("postgresql://127.0.0.1:1/x", "backup", tmp_path / "b").stderr


def opened(file):
    return contextlib.closing(sqlite3.connect(file, isolation_level=None))


def rooms_in(file):
    with opened(file) as db:
        return db.execute("SELECT count(*) FROM rooms").fetchone()[0]


def test_a_backup_is_replaced_only_by_a_sound_one(own_site, tmp_path):
    site, backup = own_site(), tmp_path / "backups/Mon.db"
    url = site.server.settings.database_url
    backup.parent.mkdir()
    for count in (1, 2):
        site.create()
        assert tablee(url, "backup", "--replace", backup).exit_code == 0
        assert rooms_in(backup) == count
    good, damaged, empty = backup.read_bytes(), tmp_path / "damaged.db", tmp_path / "empty.db"
    damaged.write_bytes(good[:-8192] + bytes(8192))
    empty.touch()
    for source in (damaged, empty):
        assert tablee(f"sqlite:///{source}", "backup", "--replace", backup).exit_code == 1
    assert (backup.read_bytes(), list(backup.parent.iterdir())) == (good, [backup])

    letter, live = tmp_path / "letter.txt", engines.sqlite_file(url)
    letter.write_text("keep")
    for source, target in ((url, letter), (url, live), (f"sqlite:///{backup}", live)):
        assert "not replaced" in tablee(source, "backup", "--replace", target).stderr
    assert (letter.read_text(), rooms_in(live)) == ("keep", 2)


@pytest.mark.parametrize("holding", ["nothing", "a tournament", "a table of its own"])
def test_a_copy_goes_only_into_an_empty_database(own_site, tmp_path, holding):
    source, target = own_site(), tmp_path / "target.db"
    source.create()
    there = own_site(database_url=f"sqlite:///{target}")
    there.get("/api/push")
    if holding == "a tournament":
        there.post("/api/tournaments", title="Club", name="O", game="loufok", rounds=1)
    there.server.advance(7200)
    there.server.stop()
    with opened(target) as db:
        if holding == "a table of its own":
            db.execute("CREATE TABLE recipes AS SELECT 'soup' AS name")
        before = list(db.iterdump())
        result = tablee(source.server.settings.database_url, "copy", f"sqlite:///{target}")
        if holding == "nothing":
            assert (result.exit_code, rooms_in(target)) == (0, 1)
        else:
            assert "Copy into an empty one" in result.stderr
            assert list(db.iterdump()) == before


def test_a_push_key_with_a_nul_is_refused_and_an_old_one_blocks_no_copy(own_site, postgres):
    with PushService() as service:
        site, sound = own_site(push_origins=service.origin), service.subscription("li")
    li, url = Browser(site, "Li"), site.server.settings.database_url
    li.host()
    for name, key in sound["keys"].items():
        spoilt = {**sound, "keys": {**sound["keys"], name: f"{key[:4]}\0{key[4:]}"}}
        assert li.post("/api/me/push", **spoilt).json()["code"] == "bad_endpoint"
    assert li.post("/api/me/push", **sound).status_code == 201
    with opened(engines.sqlite_file(url)) as db:
        db.execute("UPDATE subscriptions SET auth = ?", [f"\0{sound['keys']['auth']}"])
    cluster = postgres.new_database()
    assert tablee(url, "copy", cluster).exit_code == 0
    engine = engines.connect(cluster)
    with engine.connect() as db:
        assert db.scalar(select(subscriptions.c.auth)) == sound["keys"]["auth"]
    engine.dispose()
