"""python -m bench.load [SCENARIO...] [--seconds 15]"""

import argparse
import tempfile
from pathlib import Path

import uvloop

from app.cli.serve import allow_many_sockets
from bench.load.scenarios import ALL

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.load")
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(ALL)}; all by default")
    parser.add_argument("--seconds", type=float, default=15, help="of each measure")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - ALL.keys():
        parser.error(f"no such scenario: {', '.join(unknown)}")
    allow_many_sockets()
    for name in options.scenarios or ALL:
        # Beside the checkout, because the usual temporary folder may be in memory.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
            uvloop.run(ALL[name](Path(folder).resolve(), options.seconds))
