"""Kill servers again and again while games run, then audit all that the players were told.

python -m bench.soak [--kills 1000] [--cluster]

A SIGINT to this process alone ends the killing early, and still audits.
"""

import argparse
import contextlib
import random
import signal
import tempfile
import threading
from pathlib import Path

from rich.progress import track

from tests.support.clients import Site
from tests.support.forked import ForkedServer
from tests.support.services import Postgres, Redis
from tests.support.traffic import EVERY_KIND, Traffic


def soak(kills: int, cluster: bool, seed: int) -> tuple[int, int]:
    """Gives the kills and the acknowledged commands. Raises `AssertionError` if one is missing."""
    chance = random.Random(seed)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"database_url": f"sqlite:///{folder / 'soak.db'}"}
        if cluster:
            settings["database_url"] = stack.enter_context(Postgres(on_disk=True)).new_database()
            settings["redis_url"] = stack.enter_context(Redis()).url
        servers = [
            stack.enter_context(ForkedServer(folder, **settings)) for _ in range(1 + cluster)
        ]
        site = stack.enter_context(Site(servers[0]))
        traffic = stack.enter_context(
            Traffic(site, [server.url for server in servers], seed, EVERY_KIND)
        )
        stopped, done = threading.Event(), 0
        signal.signal(signal.SIGINT, lambda *_: stopped.set())
        for _ in track(range(kills), "Killing"):
            if stopped.is_set():
                break
            done += 1
            # A room whose bots thought on the killed process waits until it is taken for dead.
            traffic.go_on(chance.randrange(1, 12), any if cluster and done % 25 else all)
            victim = chance.choice(servers)
            victim.kill()
            victim.start()
        traffic.audit(settings["database_url"])
        for server in servers:
            _, found, rest = server.log.read_text().partition("Traceback")
            assert not found, rest[:3000]
        return done, int(traffic.acknowledged.total())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.soak")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument(
        "--cluster", action="store_true", help="two processes, PostgreSQL and Redis"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    kills, commands = soak(options.kills, options.cluster, options.seed)
    print(f"After {kills} kills, each of {commands:,} acknowledged commands is stored once.")
