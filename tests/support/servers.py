"""Real servers on the loopback: one in a thread with a clock to move, one in a process to kill."""

import asyncio
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
import uvicorn

from app import main
from app.notices.courier import Courier
from app.platform.clock import Clock, system_time
from app.platform.settings import Settings
from app.rooms.live.registry import Registry
from app.rooms.live.scheduler import Scheduler
from app.tournaments.service import Tournaments

ROOT = Path(__file__).parents[2]
PATIENCE = int(os.environ.get("PATIENCE", 60))
"""Seconds before a test gives up waiting."""
NEVER_AN_OUTAGE = 2**62


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, patience=PATIENCE):
    """For another thread or process to get somewhere. No test's result depends on how long."""
    deadline = time.monotonic() + patience
    pause = 0.005
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause := min(pause * 1.3, 0.25))  # Asking often would starve a niced worker.


def _defaults(tmp_path, url, settings):
    database = f"sqlite:///{tmp_path / 'tablee.db'}"
    usual = {"database_url": database, "bot_delay": 0, "bot_workers": 1, "rate_limits": False}
    return usual | ({"public_url": url} if settings.get("smtp_url") else {}) | settings


class FakeTime:
    """Runs beside the real time, or stands still if `frozen`, and jumps when told."""

    def __init__(self, frozen=False):
        self.origin = system_time() if frozen else None
        self.offset = 0
        self.error = 0
        """How far the system's clock is wrong."""

    def system(self):
        return self() + self.error

    def __call__(self):
        return (self.origin or system_time()) + self.offset


class ThreadServer:
    def __init__(self, tmp_path, seed=1, time=None, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = Settings(**_defaults(tmp_path, self.url, settings))
        self.database_url, self.time = self.settings.database_url, time or FakeTime()
        self._dice = random.Random(seed)
        self._thread = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        main.prepare(self.settings)
        self.app = main.create_app(
            self.settings, Clock(self.time.system, self.time), lambda: self._dice.randbytes(32)
        )
        options = main.server_options(self.settings)
        config = uvicorn.Config(self.app, port=self.port, log_config=None, **options)
        self._server = uvicorn.Server(config)

        def run():
            with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
                self.loop = runner.get_loop()
                runner.run(self._server.serve())

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started or not self._thread.is_alive(), "the server")
        assert self._server.started

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()

    def restart(self, outage=0):
        self.stop()
        self.time.offset += int(outage * 1000)
        self.start()

    @property
    def site(self):
        return self.app.state.site

    @property
    def registry(self):
        return self.site[Registry]

    def run(self, coroutine):
        """Run something on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def settle(self):
        """Return once it has seen the last socket close."""
        wait_until(lambda: not self.run(self._sockets()), "the sockets to close")

    async def _sockets(self):
        return self.registry.sockets()

    def advance(self, seconds):
        """Let time pass with the server up, and return once it has done what fell due."""
        self.run(self._advance(seconds))

    async def _advance(self, seconds):
        scheduler = self.site[Scheduler]
        async with scheduler.beating:
            self.time.offset += int(seconds * 1000)
            await scheduler.beat(NEVER_AN_OUTAGE)
        for job in (scheduler.sweep, scheduler.tick, scheduler.tick):
            await job()
            await scheduler.tasks.finish()

    def deliver(self, seconds=0):
        """Let time pass, and return once bots have played and the outbox has been tried."""
        self.advance(seconds)
        self.run(self._deliver())

    async def _deliver(self):
        courier = self.site[Courier]
        await self.registry.bots.tasks.finish()
        rounds = self.site[Tournaments].rounds
        for _ in range(2):
            await rounds.poll()
            await rounds.tasks.finish()
            await courier.drain()
            await courier.tasks.finish()


class ProcessServer:
    def __init__(self, tmp_path, *arguments, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = tmp_path / f"server-{self.port}.log"
        self.command = [sys.executable, "-m", "app.cli", "serve", "--port", str(self.port)]
        self.command += arguments
        self.folder = ROOT
        variables = _defaults(tmp_path, self.url, settings)
        self.database_url = variables["database_url"]
        self.environment = {
            **{name: value for name, value in os.environ.items() if "TABLEE_" not in name},
            **{f"TABLEE_{name.upper()}": str(value) for name, value in variables.items()},
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.terminate()

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )

    def start(self):
        self.launch()
        self.wait_ready()

    def wait_ready(self):
        with httpx.Client(trust_env=False, verify=False) as http:
            wait_until(lambda: self._ready(http), "the server")

    def _ready(self, http):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return http.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    stop = terminate
