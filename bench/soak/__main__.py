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

from bench.soak.erasures import Erasures
from bench.soak.letters import Letters
from bench.soak.season import Season
from tests.support.clients import Site
from tests.support.forked import ForkedServer
from tests.support.post import MailServer, PushService
from tests.support.services import Postgres, Redis
from tests.support.traffic import EVERY_KIND, Traffic

_ENOUGH = 100
"""In the course of so many kills, every feature must have been used."""


def soak(kills: int, cluster: bool, seed: int) -> list[str]:
    """Gives what the audits found. Raises `AssertionError` if anything is lost or doubled."""
    chance = random.Random(seed)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        service, smtp = stack.enter_context(PushService()), stack.enter_context(MailServer())
        settings = {"database_url": f"sqlite:///{folder / 'soak.db'}", **smtp.settings}
        settings["push_origins"] = service.origin
        if cluster:
            settings["database_url"] = stack.enter_context(Postgres(on_disk=True)).new_database()
            settings["redis_url"] = stack.enter_context(Redis()).url
        servers = [
            stack.enter_context(ForkedServer(folder, **settings)) for _ in range(1 + cluster)
        ]
        sites = [stack.enter_context(Site(server)) for server in servers]
        traffic = stack.enter_context(
            Traffic(sites[0], [server.url for server in servers], seed, EVERY_KIND)
        )
        errands = [
            Season(sites, seed),
            Letters(sites, seed, service, smtp),
            Erasures(sites, seed, traffic.players[0].place["room"]),
        ]
        for errand in errands:
            errand.start()
        stopped, done = threading.Event(), 0
        signal.signal(signal.SIGINT, lambda *_: stopped.set())
        for _ in track(range(kills), "Killing"):
            if stopped.is_set():
                break
            done += 1
            # A room whose bots thought on the killed process waits until it is taken for dead.
            traffic.go_on(chance.randrange(1, 12), any if done % (25 if cluster else 5) else all)
            for errand in errands:
                errand.check()
            victim = chance.choice(servers)
            victim.kill()
            victim.start()
        if done >= _ENOUGH:
            kinds = set().union(*(player.kinds for player in traffic.players))
            assert kinds >= {"act", "chat", "alliance", "rematch", "take_back"}, kinds
            assert all(errand.finished() > 1 for errand in errands), "a feature stood still"
        traffic.audit(settings["database_url"])
        commands = f"{traffic.acknowledged.total():,} acknowledged commands are stored once"
        audits = [errand.audit(settings["database_url"]) for errand in errands]
        for server in servers:
            _, found, rest = server.log.read_text().partition("Traceback")
            assert not found, rest[:3000]
        return [f"After {done} kills:", commands, *audits]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.soak")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument(
        "--cluster", action="store_true", help="two processes, PostgreSQL and Redis"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(*soak(options.kills, options.cluster, options.seed), sep="\n  ")
