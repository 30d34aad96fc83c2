"""What each release wrote still opens, whole."""

import copy
import json
import shutil
from itertools import pairwise
from typing import get_args

import pytest
from sqlalchemy import delete

from app import copy_database
from app.platform.db import engines
from app.rooms.model.commands import Logged
from engine.records.reading import read_record
from engine.teaching.analysis import MODEL
from engine.verify import verify
from tests.fixtures import playthrough
from tests.support import schema
from tests.support.clients import synced
from tests.support.scenes import play
from tests.support.servers import ROOT, FakeTime, wait_until

RELEASES = sorted(file.parent for file in (ROOT / "tests" / "fixtures").glob("*/shown.json"))
PLAYTHROUGHS = [release for release in RELEASES if (release / "playthrough.jsonl").exists()]


def mended(then):
    """What releases up to 2.0 showed, with their wrong results put right.

    They called a no-show a resignation or a forfeit, and named a winner when all four had resigned.
    """
    public = then["public"] = copy.deepcopy(then["public"])
    for game in public.get("games", ()):
        for seat in public.get("tournament", {}).get("absent", ()):
            if game["seats"][seat].pop("resigned", False):
                game["seats"][seat]["absent"] = True
        gone = [who.get("resigned") or who.get("replaced") for who in game["seats"].values()]
        if all(gone) and game.get("winners"):
            public["seats"][game["winner"]].pop("wins", None)
            game |= {"winner": "draw", "winners": []}
    for event in then.get("events", ()):
        if event["type"] == "forfeit" and "count" not in event:  # The room's, and not Loufok's.
            event["type"] = "no_show"
    return then


def shape(path):
    """Its ends, length, loops and bends. Of two paths that are as plain, either may be shown."""
    cells = [(ord(spot[0]), int(spot[1:])) for spot in path if spot != "rescue"]
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    return path[0], path[-1], len(path), len({*path}), sum(a != b for a, b in pairwise(headings))


MEANT = {"path": shape, "legal": lambda actions: sorted(actions, key=lambda a: sorted(a.items()))}


def holds(new, old):
    """`new` has all that `old` had. A release may add fields, and list actions in any order."""
    if isinstance(old, dict):
        meant = {key: MEANT.get(key, lambda same: same) for key in old}
        return all(key in new and holds(meant[key](new[key]), meant[key](old[key])) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_first_release_is_among_the_fixtures():
    assert "1.0" in [release.name for release in RELEASES]


@pytest.mark.parametrize("release", PLAYTHROUGHS, ids=lambda release: release.name)
def test_a_released_log_shows_the_same_after_each_entry(release):
    expected = playthrough.read(release / "playthrough.jsonl")
    logs = playthrough.logs_in(release / "tablee.sqlite")
    assert logs.keys() == expected.keys()
    for room, log in logs.items():
        steps = zip(playthrough.playthrough(room, log), expected[room], strict=True)
        for seq, (shown, then) in enumerate(steps, 1):
            assert holds(shown, mended(then)), (seq, shown, then)


def test_the_fixtures_hold_every_command():
    logs = [playthrough.logs_in(release / "tablee.sqlite") for release in PLAYTHROUGHS]
    stored = {type(entry.command) for rooms in logs for log in rooms.values() for entry in log}
    # Checks turn the first two into other commands. The third follows only a log of format 1.
    never_stored = {"rematch", "revoke", "wind_up"}
    missing = {kind.__struct_config__.tag for kind in set(get_args(Logged)) - stored}
    assert missing == never_stored


@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_opens_and_plays_on(
    release, snapshots, own_site, new_database, tmp_path
):
    shown = json.loads((release / "shown.json").read_text())
    url = new_database()
    source = shutil.copy(release / "tablee.sqlite", tmp_path / "released.db")
    copy_database.copy(f"sqlite:///{source}", url, lambda *_: None)
    if snapshots == "dropped":  # So that every entry is replayed.
        engine = engines.connect(url)
        with engine.begin() as db:
            assert db.execute(delete(schema.snapshots)).rowcount
        engine.dispose()
    time = FakeTime(frozen=True)
    time.origin = shown["time"]
    site = own_site(database_url=url, time=time)

    for path, headers, then in shown.get("answers", ()):
        if release.name in ("1.1", "2.0") and "standings" in then:
            then["standings"][0]["opposition"] += then["standings"][0]["points"]  # Two bots, of 2.
        assert holds(site.get(path, headers=headers).json(), then)

    for table in shown["tables"]:
        players = synced([site.connect(then["view"]["room"], then["token"]) for then in table])
        for player, then in zip(players, table, strict=True):
            assert [k for k, old in then["view"].items() if not holds(player.view[k], old)] == []
            assert holds(player.chat, then["chat"])
        if "state" in players[0].view:
            play(players, 30)
            for player in players:
                player.attempt("resign")
            path = f"/api/rooms/{players[0].room}/games/{players[0].view['number']}"
            verify(site.get(path).json())

    for game in ("groove", "loufok"):
        record = read_record((release / f"{game}.json").read_bytes())
        verify(record)
        path = f"/api/rooms/{record['room']}/games/{record['number']}"
        assert holds(site.get(path).json(), record)


def test_an_analysis_by_an_earlier_model_is_made_again(own_site, tmp_path):
    release = RELEASES[0]
    site = own_site(database_url=f"sqlite:///{shutil.copy(release / 'tablee.sqlite', tmp_path)}")
    record = read_record((release / "loufok.json").read_bytes())
    path = f"/api/rooms/{record['room']}/games/{record['number']}/analysis"
    wait_until(lambda: site.get(path).status_code == 200, "the analysis")
    assert site.get(path).json()["model"] == MODEL
