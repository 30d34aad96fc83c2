"""Play now: one pool with the listed rooms, and nobody waits for someone who has gone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from app.admin.tools import Tools
from app.platform.db import engines
from app.rooms.tables import rooms
from tests.support.clients import Browser
from tests.support.servers import FakeTime


@pytest.fixture
def site(site):
    """With an empty pool."""
    site.server.settle()
    site.server.advance(61)
    return site


def ask(asker, game="groove", **body):
    answer = asker.post("/api/play", game=game, name="Ann", **body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def connect(site, place):
    return site.connect(place["room"], place["token"])


def listed(site):
    return [room["room"] for room in site.get("/api/rooms").json()["rooms"]]


def test_two_who_ask_meet_with_a_clock_and_start_once_both_are_connected(site):
    first, second = ask(site), ask(site)
    assert first.keys() == {"room", "url", "token", "seat", "person"}
    assert (first["room"], {first["seat"], second["seat"]}) == (second["room"], {"green", "yellow"})
    ann = connect(site, first)
    site.server.advance(1)
    assert (ann.sync().view["status"], ann.view["clock"]["seconds"]) == ("waiting", 60)
    assert ann.attempt("configure", clock=0) == "not_allowed"
    connect(site, second)
    ann.until(lambda p: p.view["status"] == "playing")
    assert ask(site)["room"] != first["room"]


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_a_game_that_started_by_itself_has_a_true_record_and_a_replay(site, game):
    ann, other = connect(site, ask(site, game)), connect(site, ask(site, game))
    ann.until(lambda p: p.view["status"] == "playing").do("resign")
    path = f"/api/rooms/{ann.room}/games/1"
    record = site.get(path).json()
    assert [line["action"]["type"] for line in record["log"]] == ["start", "resign"]
    assert site.get(f"{path}/frames").json()["frames"][-1]["state"]["winner"] == other.seat


def test_the_listed_room_that_has_waited_longest_is_filled_first_and_gets_a_clock(site):
    unfit = [{}, {"pace": "slow"}, {"rules": {"goal": 2}}, {"players": 4}, {"game": "loufok"}]
    for body in unfit:
        site.host(listed=bool(body), **body)
    hosts = []
    for clock in (None, 30):
        site.server.advance(20)
        hosts.append(site.host(listed=True, clock=clock))
    assert [ask(site)["room"] for _ in hosts] == [host.room for host in hosts]
    assert [host.sync().view["clock"]["seconds"] for host in hosts] == [60, 30]
    assert ask(site)["room"] in listed(site)


def test_a_room_that_all_have_left_is_neither_listed_nor_filled_until_one_is_back(site):
    host, slow = site.host(listed=True), site.host(listed=True, pace="slow")
    site.server.advance(300)
    site.close_sockets()
    site.server.settle()
    site.server.advance(9)
    assert host.room in listed(site)
    site.server.advance(1)
    assert host.room not in listed(site) and slow.room in listed(site)
    assert ask(site)["room"] != host.room
    site.server.advance(60)
    site.again(host)
    assert ask(site)["room"] == host.room


def test_a_room_listed_before_there_was_a_pool_joins_it_or_leaves_the_list(own_site, new_database):
    site = own_site(database_url=new_database())
    asked_for, seen, abandoned = (site.host(listed=True) for _ in range(3))
    slow = site.host(listed=True, pace="slow")
    site.close_sockets()
    site.server.stop()
    engine = engines.connect(site.server.database_url)
    with engine.begin() as db:
        db.execute(update(rooms).values(pool=None, pooled=None, attended=None))
    engine.dispose()
    site.server.start()
    site.again(asked_for)
    assert ask(site)["room"] == asked_for.room
    assert set(listed(site)) == {asked_for.room, slow.room}
    site.again(seen)
    assert ask(site)["room"] == seen.room
    assert abandoned.room not in listed(site)


def test_the_seat_of_someone_absent_is_freed_and_they_can_ask_again_as_themselves(site):
    ann, bob = connect(site, ask(site, players=4)), Browser(site)
    site.server.advance(100)
    place = ask(bob, players=4)
    site.server.advance(9)
    assert ann.sync().view["seats"][place["seat"]]["person"] == place["person"]
    site.server.advance(1)
    assert ann.sync().view["seats"][place["seat"]] == {}
    again = ask(bob, players=4)
    assert (again["person"], connect(site, again).seat) == (place["person"], place["seat"])


def test_the_same_cookie_gets_the_seat_that_it_has_until_its_game_is_over(site):
    ann = Browser(site)
    first = ask(ann)
    assert ask(ann) | {"token": ""} == first | {"token": ""}
    players = [connect(site, ask(ann)), connect(site, ask(site))]
    players[0].until(lambda p: p.view["status"] == "playing")
    assert ask(ann)["person"] == first["person"]
    players[0].do("resign")
    assert ask(ann)["room"] != first["room"]


def test_a_bot_in_the_last_seat_starts_the_game(site):
    ann = connect(site, ask(site, "loufok"))
    ann.do("bot", seat="north", level="easy").until(lambda p: p.view["status"] == "playing")


def test_nobody_is_seated_where_they_were_removed_or_the_operator_has_forbidden(site):
    host, ann = site.host(listed=True), Browser(site)
    host.do("remove", person=ask(ann)["person"])
    own = ask(ann)["room"]
    site.server.run(site.server.site[Tools].unlist(host.room))
    assert ask(site)["room"] == own != host.do("configure", listed=True).room


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "bad_request"),
        ({"players": 3}, "bad_request"),
        ({"name": " "}, "bad_name"),
    ],
)
def test_a_bad_wish_is_refused(site, body, code):
    assert (
        site.post("/api/play", **{"game": "groove", "name": "Ann", **body}).json()["code"] == code
    )


def test_where_rooms_need_approval_or_a_password_so_does_play_now(own_site):
    site = own_site(listing="approved", creation_password="sesame")
    site.host(listed=True, password="sesame")
    assert site.post("/api/play", game="groove", name="Ann").json()["code"] == "bad_password"
    assert ask(site, password="sesame")["room"] == ask(site)["room"]


def test_over_two_processes_each_is_seated_once_and_no_two_wait_apart(own_site, postgres):
    settings = {"database_url": postgres.new_database(), "time": FakeTime(frozen=True)}
    sites = own_site(**settings), own_site(seed=2, **settings)
    cookies = [{"Cookie": f"tablee={number:043}"} for number in range(12)]
    with ThreadPoolExecutor(8) as threads:
        asking = [threads.submit(ask, Browser(s, **each)) for each in cookies for s in sites]
    places = [(p["room"], p["seat"], p["person"]) for p in (each.result() for each in asking)]
    assert places[::2] == places[1::2]
    assert (len({p[:2] for p in places}), len({p[0] for p in places})) == (12, 6)
