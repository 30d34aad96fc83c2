"""What a server with nobody on it writes to its disk: python -m bench.idle [MINUTES]"""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.servers import ProcessServer

SETTLING = 10


def main(minutes: float) -> None:
    # Beside the checkout, because the usual temporary folder may be in memory.
    with (
        tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder,
        ProcessServer(Path(folder).resolve()) as server,
    ):
        process = psutil.Process(server.process.pid)
        time.sleep(SETTLING)
        before = process.io_counters().write_bytes
        time.sleep(minutes * 60)
        written = process.io_counters().write_bytes - before
    daily = written * 24 * 60 / minutes / 1e6
    print(f"Idle for {minutes:g} minutes, it wrote {written:,} bytes: {daily:.1f} MB a day.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 6)
