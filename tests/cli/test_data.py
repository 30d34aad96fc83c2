from typer.testing import CliRunner

from app.cli import cli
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
    assert (again.exit_code, "already has rooms" in again.stderr) == (1, True)


def test_a_backup_overwrites_nothing_and_invents_nothing(own_site, tmp_path):
    url = own_site().server.settings.database_url
    precious = tmp_path / "precious.db"
    precious.write_text("keep")
    assert "exists" in tablee(url, "backup", precious).stderr
    assert precious.read_text() == "keep"
    assert "folder.db failed: No such" in tablee(url, "backup", tmp_path / "no/folder.db").stderr
    assert "no database" in tablee(f"sqlite:///{tmp_path}/typo.db", "backup", tmp_path / "b").stderr
    assert "pg_dump" in tablee("postgresql://127.0.0.1:1/x", "backup", tmp_path / "b").stderr
