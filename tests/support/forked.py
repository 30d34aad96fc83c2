"""Servers and workers that start quickly: each is forked from a process that has its imports."""

import multiprocessing
import os
import socket

from app.platform.numpy_threads import keep_to_one_thread
from app.platform.workers import pool
from tests.support.servers import ProcessServer, wait_until

keep_to_one_thread()  # The experts below load NumPy, for the soak as for the tests.
_CONTEXT = multiprocessing.get_context("forkserver")
_EXPERTS = ["engine.games.groove.ai.expert", "engine.games.loufok.ai.expert"]
_CONTEXT.set_forkserver_preload(
    ["__main__", "app.cli", "app.main", "psycopg", "redis.asyncio", *_EXPERTS]
)


def fork_workers():
    """For the servers of this process. A spawned worker spends two seconds on its imports."""
    pool.START_METHOD = "forkserver"


def _serve(arguments, environment, log):
    from app.cli import cli

    os.environ.update(environment)
    pool.START_METHOD = "fork"
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    cli(arguments)


class _Process:
    """As much of `Popen` as a `ProcessServer` uses."""

    def __init__(self, *arguments):
        self._process = _CONTEXT.Process(target=_serve, args=arguments)
        self._process.start()
        self.terminate = self._process.terminate

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


class ForkedServer(ProcessServer):
    def launch(self):
        wait_until(self._port_is_free, "the last server's workers to end")
        self.process = _Process(self.command[3:], self.environment, self.log)

    def _port_is_free(self):
        """Unlike a spawned worker, a forked one holds its server's socket until it ends."""
        try:
            socket.create_server(("127.0.0.1", self.port)).close()
        except OSError:
            return False
        return True
