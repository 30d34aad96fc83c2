"""Someone who uses a feature over and over while the servers are killed."""

import random
import threading
from collections.abc import Sequence

import httpx
from websockets.exceptions import WebSocketException

from tests.support.clients import Site

PAUSE = 0.2


class Errand(threading.Thread):
    """Takes one step after another, each on any of the servers. A step that is cut is repeated."""

    def __init__(self, sites: Sequence[Site], seed: int) -> None:
        super().__init__(daemon=True)
        self.sites, self.random = sites, random.Random(seed)
        self.stopping = threading.Event()
        self.failure: Exception | None = None

    def finished(self) -> int:
        """How often it has done the whole of its errand."""
        raise NotImplementedError

    def step(self, site: Site) -> None:
        raise NotImplementedError

    def audit(self, database_url: str) -> str:
        """Once the killing has ended, stop and check. Gives what was done, in a few words."""
        raise NotImplementedError

    def run(self) -> None:
        while not self.stopping.wait(PAUSE):
            try:
                self.step(self.random.choice(self.sites))
            except (OSError, EOFError, WebSocketException, httpx.TransportError):
                continue
            except Exception as error:
                self.failure = error
                return

    def check(self) -> None:
        """Raise what ended the thread, if anything did."""
        if self.failure:
            raise self.failure

    def stop(self) -> None:
        self.stopping.set()
        self.join()
        self.check()
