"""The `tablee` command, with a system clock that jumps at each SIGUSR1."""

import itertools
import signal
import time

from app.cli import cli

ERRORS = itertools.cycle((400 * 24 * 3600, 0, 3600, 0, -30, 0))
"""Seconds."""
_true_time = time.time_ns


def _jump(*_: object) -> None:
    error = next(ERRORS) * 10**9
    time.time_ns = lambda: _true_time() + error


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _jump)
    cli()
