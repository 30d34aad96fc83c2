"""Slow work is shared between askers, so that a greedy one slows only themselves."""

import asyncio
import itertools
from collections import Counter
from functools import partial

import pytest

from app.platform.refusal import UnavailableError
from app.platform.workers import pool as workers
from app.platform.workers.fair_queue import Turns
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import Workers
from app.replays import reviews
from tests.engine.playing import groove
from tests.support.clients import bearer
from tests.support.scenes import finished, sensible
from tests.support.servers import wait_until

ANN, BOB = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in (1, 2))


class Queue:
    """One worker, and the order in which it is given to jobs."""

    def __init__(self):
        self.turns, self.served, self.jobs = Turns(1), [], []

    def add(self, name, askers=None, cost=1, rank=0):
        async def job():
            payer = await self.turns.take(askers or {name}, rank)
            self.served.append(name)
            await asyncio.sleep(0)
            self.turns.give_back(payer, cost)

        self.jobs.append(asyncio.create_task(job()))

    async def until(self, count):
        await asyncio.wait(self.jobs[:count])

    async def order(self):
        await asyncio.gather(*self.jobs, return_exceptions=True)
        return self.served


async def test_a_newcomer_goes_next_however_many_jobs_another_has_waiting():
    queue = Queue()
    for _ in range(100):
        queue.add("greedy")
    await queue.until(10)
    begun = len(queue.served)
    queue.add("calm", rank=2)
    assert (await queue.order()).index("calm") <= begun + 1


async def test_time_is_shared_and_not_the_number_of_jobs():
    queue = Queue()
    for _ in range(50):
        queue.add("long", cost=4)
        queue.add("short")
    assert Counter((await queue.order())[:50]) == {"long": 10, "short": 40}


async def test_what_was_had_while_nobody_else_asked_is_not_held_against_anyone():
    queue = Queue()
    for _ in range(60):
        queue.add("early")
    await queue.until(40)
    for _ in range(20):
        queue.add("late")
    assert 9 <= (await queue.order())[40:60].count("early") <= 11


async def test_a_job_that_a_greedy_asker_began_goes_on_the_share_of_whoever_joins_it():
    queue, askers = Queue(), {"greedy"}
    for _ in range(30):
        queue.add("greedy")
    queue.add("shared", askers)
    await queue.until(5)
    begun = len(queue.served)
    askers.add("calm")
    assert (await queue.order()).index("shared") <= begun + 1


async def test_endless_moves_do_not_starve_a_hint_from_the_same_address():
    queue = Queue()
    queue.add("move", {"school"})
    queue.add("hint", {"school"}, rank=1)
    for _ in range(100):
        queue.add("move", {"school"})
    assert 1 < (await queue.order()).index("hint") < 20


async def test_a_job_that_is_given_up_frees_its_turn():
    queue = Queue()
    for name in "abc":
        queue.add(name)
    await asyncio.sleep(0)
    queue.jobs[1].cancel()
    assert await queue.order() == ["a", "c"]


@pytest.mark.parametrize(("tick", "done"), [(0, [7, 7]), (2 * workers.PATIENCE, [3, 7])])
async def test_a_job_that_waited_long_is_hurried_if_it_can_be(monkeypatch, tick, done):
    monkeypatch.setattr(workers, "monotonic", partial(next, itertools.count(0, tick)))
    pool = Workers(1, niceness=0)
    try:
        assert [await pool.run(max, 3, 7, hurried=min), await pool.run(max, 3, 7)] == done
    finally:
        pool.close()


async def test_one_asker_takes_half_of_the_places_at_most():
    shared, gate = Shared(pending=8, kept_bytes=0), asyncio.Event()

    async def work(askers):
        await gate.wait()
        return b"done"

    asked = [asyncio.create_task(shared.get(n, work, "greedy")) for n in range(8)]
    asked.append(asyncio.create_task(shared.get("own", work, "calm")))
    await asyncio.sleep(0)
    gate.set()
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert [type(each) for each in answers] == [*[bytes] * 4, *[UnavailableError] * 4, bytes]


def test_one_address_cannot_shut_analysis_for_the_others(own_site, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_ANALYSES", 4)
    monkeypatch.setattr(Workers, "run", lambda *_, **__: asyncio.Future())
    site = own_site(trusted_proxies="127.0.0.1")
    paths = [f"/api/rooms/{finished(site)[0].room}/games/1/analysis" for _ in range(4)]
    assert [site.get(path, headers=ANN).status_code for path in paths] == [202, 202, 503, 503]
    assert site.get(paths[-1], headers=BOB).status_code == 202


@pytest.fixture
def payers(monkeypatch):
    """Who has paid for the workers' time."""
    paid, give_back = set(), Turns.give_back

    def noting(turns, payer, cost):
        paid.add(payer)
        give_back(turns, payer, cost)

    monkeypatch.setattr(Turns, "give_back", noting)
    return paid


def test_a_tables_bots_think_on_the_share_of_its_player_and_not_of_a_spectator(own_site, payers):
    site = own_site(trusted_proxies="127.0.0.1")
    place = site.create(bots="medium", position=groove(3))
    site.connect(place["room"], headers=BOB)
    player = site.connect(place["room"], place["token"], headers=ANN).do("start")
    player.do("act", **sensible(player.view)).until(lambda p: p.view["legal"])
    assert payers == {"203.0.113.1"}


def test_exercises_replays_and_analyses_go_on_the_share_of_their_asker(own_site, payers):
    site = own_site(trusted_proxies="127.0.0.1")
    game = f"/api/rooms/{finished(site)[0].room}/games/1"
    puzzle = site.get("/api/puzzles/groove").json()["daily"]
    for path in (f"/api/puzzles/groove/{puzzle}", f"{game}/retry/1"):
        assert site.post(path, ANN).is_success
    assert site.get(f"{game}/frames", headers=ANN).is_success
    wait_until(lambda: site.get(f"{game}/analysis", headers=ANN).status_code == 200, "the analysis")
    assert payers == {"203.0.113.1"}


def test_hints_and_earlier_steps_go_on_the_share_of_their_asker(own_site, payers):
    site = own_site(trusted_proxies="127.0.0.1")
    player = site.host(bots="easy", position=groove(3)).do("start")
    for part in ("hint", "log"):
        path = f"/api/rooms/{player.room}/{part}"
        assert site.get(path, headers=ANN | bearer(player.token)).is_success
    assert payers == {"203.0.113.1"}
