import pytest

from app.admin.tools import Tools
from app.learning import progress
from app.learning.progress import Progress
from app.replays.reviews import Reviews
from tests.engine.playing import case
from tests.support import schema
from tests.support.clients import Browser, synced
from tests.support.servers import wait_until
from tests.support.stored import DAMAGED, rewrite

BLUNDER = {"type": "bomb", "pawn": "green1", "to": "e8"}


def near_the_end():
    position = case("groove", "the win")
    position["pawns"] |= {"yellow1": "f4", "yellow2": "e2", "yellow3": "f2", "yellow4": "g2"}
    return position


def table(site, **body):
    zoe, li = Browser(site), Browser(site, "Li")
    green = zoe.host(position=near_the_end(), **body)
    yellow = li.join(green.room)
    green.do("start")
    return zoe, li, *synced([green, yellow])


def settled(browser):
    wait_until(lambda: "pending" not in browser.get("/api/me/progress"), "the analysis")
    return browser.get("/api/me/progress")["games"]


def test_accuracy_and_mistakes_are_ones_own_exported_and_erased(site):
    zoe, li, green, _ = table(site)
    green.act(BLUNDER).do("resign")
    found = settled(zoe)["groove"]
    assert ([point[1:] for point in found["points"]], found["mistakes"]) == ([[0, 1]], {"win": 1})
    assert settled(li) == {}
    (row,) = zoe.get("/api/me/export")["results"]
    assert (row["decisions"], row["best"], row["mistakes"]) == (1, 0, '{"win": 1}')
    green.do("erase")
    assert zoe.get("/api/me/progress") == {"games": {}}
    assert "mistakes" not in zoe.get("/api/me/export")["results"][0]
    assert Browser(site).get("/api/me/progress") == {"games": {}}


def test_a_stand_ins_choice_is_not_counted(site):
    zoe, _, green, _ = table(site, clock=30)
    site.server.advance(30)
    green.until(lambda p: p.view["status"] == "over")
    assert settled(zoe) == {}


def test_whoever_takes_over_a_seat_is_not_given_its_earlier_mistakes(site):
    zoe, _, green, yellow = table(site)
    green.act(BLUNDER).close()
    yellow.until(lambda p: not p.view["seats"]["green"]["online"])
    site.server.advance(60)
    sam = Browser(site, "Sam")
    sam.post(f"/api/rooms/{green.room}/watch", name="Sam")
    heir = sam.open(green.room).do("claim", seat="green")
    yellow.do("vote", agree=True)
    heir.do("resign")
    assert (len(sam.games), settled(sam), settled(zoe)) == (1, {}, {})
    assert site.get(f"/api/rooms/{green.room}/games/1/analysis").json()["mistakes"]


def test_a_game_that_nobody_opened_is_reviewed_later_and_outlasts_its_room(own_site):
    site = own_site(keep_days=1)
    zoe, _, green, _ = table(site)
    green.act(BLUNDER).do("resign")
    site.close_sockets()
    parts = site.server.site
    stored = parts[Reviews]._stored

    site.server.run(parts[Progress].sweep())
    assert site.server.run(stored((green.room, 1))) is None
    site.server.advance(progress.LEFT_ALONE / 1000)
    site.server.run(parts[Progress].sweep())
    site.server.run(parts[Tools].delete(green.room))
    assert "replay" not in zoe.games[0]
    assert zoe.get("/api/me/progress")["games"]["groove"]["mistakes"] == {"win": 1}


@pytest.mark.parametrize(
    ("frame", "body", "status"),
    [(1, {}, 200), (0, {}, 404), (10**30, {}, 404), (1, {"actions": [{"type": [{}]}]}, 422)],
)
def test_a_mistake_is_tried_again_over_http(site, frame, body, status):
    *_, green, _ = table(site)
    path = f"/api/rooms/{green.room}/games/1/retry/{frame}"
    assert site.post(path, **body).status_code == 409
    green.act(BLUNDER).do("resign")
    assert site.post(path, **body).status_code == status


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_game_is_not_counted_while_its_log_is_damaged_and_is_once_it_is_mended(
    own_site, caplog, in_memory
):
    site = own_site()
    zoe, _, green, _ = table(site)
    green.act(BLUNDER).do("resign")
    seq = site.server.registry.loaded[green.room].room.seq
    if not in_memory:
        site.server.restart()
    sound = rewrite(site, schema.entries, green.room, DAMAGED, seq=seq)
    assert settled(zoe) == {}
    site.server.advance(progress.LEFT_ALONE / 1000)
    site.server.run(site.server.site[Progress].sweep())  # It ends.
    rewrite(site, schema.entries, green.room, sound, seq=seq)
    site.server.advance(progress.PUT_OFF / 1000)
    assert settled(zoe)["groove"]["mistakes"] == {"win": 1}
    caplog.get_records("call").clear()
