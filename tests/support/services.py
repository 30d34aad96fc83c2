"""A real PostgreSQL and a real Redis, each on its own loopback port and in its own folder."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.servers import PATIENCE, free_port, wait_until


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debian and debian[-1])
    assert found, f"{name} is not installed: `make test` installs it where apt can"
    return str(found)


def _memory():
    """Removing a hundred databases takes minutes on some disks."""
    shared = Path("/dev/shm")
    return shared if shared.is_dir() and shutil.disk_usage(shared).free > 4 * 2**30 else None


class Postgres:
    def __init__(self, on_disk=False):
        self.port, self._parent = free_port(), None if on_disk else _memory()
        self._names = itertools.count()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-postgres-", dir=self._parent))
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._as["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        options = [
            "--username=tablee",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(
            [_program("initdb"), *options, "data"], check=True, capture_output=True, **self._as
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, name="postgres"):
        return f"postgresql://tablee@127.0.0.1:{self.port}/{name}"

    def start(self):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen(
            [_program("postgres"), *where], stderr=subprocess.DEVNULL, **self._as
        )
        wait_until(self._answers, "PostgreSQL")

    def _answers(self):
        assert self.process.poll() is None, "PostgreSQL stopped"
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def crash(self):
        """An immediate shutdown: the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def new_database(self):
        name = f"tablee{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            [_program("redis-server"), *options],
            stdout=subprocess.DEVNULL,
            cwd=tempfile.gettempdir(),
        )
        wait_until(lambda: self.subscribers() is not None, "Redis")

    def subscribers(self, channel="tablee"):
        """None if Redis is not up."""
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.pubsub_numsub(channel)[0][1]
        except redis.ConnectionError:
            return None

    def crash(self):
        self.process.kill()
        self.process.wait(PATIENCE)
