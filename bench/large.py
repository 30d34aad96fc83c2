"""How long periodic jobs and a merge hold the writer and the event loop, in a large database.

python -m bench.large [RESULTS] [DATABASE_URL]
"""

import asyncio
import contextlib
import random
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, insert

from app import main
from app.people.service import People
from app.people.values import Asker
from app.platform import gc_tuning
from app.platform.clock import Clock, system_time
from app.platform.db import engines
from app.platform.durations import DAY
from app.platform.settings import Settings
from app.platform.site import Site
from app.results.service import Results
from app.rooms.live.scheduler import Scheduler
from tests.support import schema

GAMES_OF_EACH = 10_000
"""Of the two profiles that merge."""
ROOMS, ENTRIES = 300, 400
"""Old rooms to delete, and the length of each one's log."""


def _fill(db: Connection, size: int, now: int) -> None:
    """Games of two over three years. A tenth of the profiles have been away for too long."""
    chance, people = random.Random(1), [f"p{n:07}" for n in range(size // 20)]
    seen = {who: now - (2000 * DAY if n % 10 == 9 else DAY) for n, who in enumerate(people)}
    db.execute(
        insert(schema.profiles), [{"id": p, "created": 0, "seen": at} for p, at in seen.items()]
    )
    db.execute(
        insert(schema.browsers),
        [{"key": p, "profile": p, "label": "", "seen": now} for p in people],
    )
    same = {"number": 1, "game": "groove", "rules": "{}", "name": "Zoé", "tag": 0, "erased": False}
    same |= {"stood_in": 0, "prior_mu": 25, "prior_sigma": 8, "mu": 25, "sigma": 8, "decisions": 0}
    rows: list[dict[str, Any]] = []
    for game in range(size // 2):
        pair = chance.sample(people[2:200] if game < 2 * GAMES_OF_EACH else people[200:], 2)
        pair[0] = people[game % 2] if game < 2 * GAMES_OF_EACH else pair[0]
        when = {"room": f"r{game}", "ended": now - chance.randrange(1000 * DAY)}
        for place, (seat, who) in enumerate(zip(("green", "yellow"), pair, strict=True), 1):
            own = {"seat": seat, "side": seat, "person": seat, "profile": who}
            rows.append(same | when | own | {"place": place, "won": place == 1})
        if len(rows) >= 20_000 or game == size // 2 - 1:
            db.execute(insert(schema.results), rows)
            rows = []
    for room in (f"old{n}" for n in range(ROOMS)):
        db.execute(
            insert(schema.rooms), {"id": room, "visited": 0, "started": True, "listed": False}
        )
        entry = {"room": room, "person": "", "personal": False, "body": "x" * 250}
        db.execute(insert(schema.entries), [entry | {"seq": n + 1} for n in range(ENTRIES)])


@contextlib.contextmanager
def _holds(site: Site) -> Iterator[list[float]]:
    """The length of each of the writer's transactions."""
    database: Any = site.database
    submit, holds = database._writer.submit, []

    def timed(work: Callable[[], object]) -> object:
        began = time.perf_counter()
        try:
            return work()
        finally:
            holds.append(time.perf_counter() - began)

    database._writer.submit = lambda work: submit(timed, work)
    yield holds
    database._writer.submit = submit


async def _measure(site: Site, name: str, work: Awaitable[object]) -> None:
    with _holds(site) as holds:
        began, task, lag = time.perf_counter(), asyncio.ensure_future(work), 0.0
        while not task.done():
            before = time.perf_counter()
            await asyncio.sleep(0.002)
            lag = max(lag, time.perf_counter() - before - 0.002)
    await task
    holds.sort()
    usual, p99, longest = (1000 * holds[int(share * (len(holds) - 1))] for share in (0.5, 0.99, 1))
    print(
        f"| {name} | {time.perf_counter() - began:.1f} s | {len(holds):,} | {usual:.0f} ms "
        f"| {p99:.0f} ms | {longest:.0f} ms | {1000 * lag:.0f} ms |"
    )


async def _run(settings: Settings) -> None:
    clock = Clock()
    async with main.opened(settings, clock) as site:
        main.tune_process()
        collecting = asyncio.ensure_future(gc_tuning.collect(lambda: 0))
        print("| job | in all | steps | median | p99 | longest | event loop's longest pause |")
        token = await site[People].link("p0000000")
        await _measure(site, "merging", site[People].sign_in(token, Asker(None, "p0000001")))
        await _measure(site, "rating again", site[Results].poll())
        await _measure(site, "the hourly tidying", site[Scheduler].tidy(clock.wall()))
        collecting.cancel()


def bench(size: int, url: str | None) -> None:
    # Beside the checkout, because the usual temporary folder may be in memory.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        settings = Settings(database_url=url or f"sqlite:///{Path(folder).resolve()}/tablee.db")
        main.prepare(settings)
        engine = engines.connect(settings.database_url)
        with engine.begin() as db:
            _fill(db, size, system_time())
        with engine.connect() as db:
            engines.compact(db)
        engine.dispose()
        asyncio.run(_run(settings))


if __name__ == "__main__":
    bench(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, sys.argv[2] if sys.argv[2:] else None)
