"""What `/metrics` reports. With several workers, `prometheus_client` adds up their files."""

import asyncio
import os
import time
from pathlib import Path

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_own = CollectorRegistry()

ROOMS = Gauge("tablee_rooms", "Rooms in memory", registry=_own, multiprocess_mode="livesum")
SOCKETS = Gauge("tablee_sockets", "Open sockets", registry=_own, multiprocess_mode="livesum")
COMMANDS = Counter("tablee_commands", "Commands stored", registry=_own)
REFUSALS = Counter("tablee_refusals", "Refused commands and requests", ["code"], registry=_own)
NOTICES = Counter("tablee_notices", "Pushes and mails", ["outcome"], registry=_own)
TODAY = Gauge(
    "tablee_today",
    "Games finished today, their players, and the database's bytes",
    ["what"],
    registry=_own,
    multiprocess_mode="mostrecent",
)
COMMIT = Histogram("tablee_commit_seconds", "Time of a commit", registry=_own, buckets=_SECONDS)
LAG = Histogram(
    "tablee_event_loop_lag_seconds", "How late a timer fires", registry=_own, buckets=_SECONDS
)


async def measure_lag(every: float = 0.25) -> None:
    while True:
        began = time.perf_counter()
        await asyncio.sleep(every)
        LAG.observe(max(0, time.perf_counter() - began - every))


def report() -> bytes:
    folder = os.environ.get(SHARED_FOLDER)
    if folder is None:
        return generate_latest(_own)
    for file in Path(folder).glob("gauge_livesum_*.db"):
        if not _alive(int(file.stem.rpartition("_")[2])):
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _alive(pid: int) -> bool:
    try:
        if os.name == "posix":  # Elsewhere, any signal ends the process.
            os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
