"""How well typed deals are read, and how fast.

    python -m bench.deals [FILE...] [--wrong]

A file has one JSON object a line: `text`, `to` (a seat, or `table`), `meaning` or null, and
optionally `ally` and `open`. Green writes. A `.txt` file is lines that are no deal.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path

from engine.chat.deals.meaning import Setting
from engine.chat.deals.reader import read
from engine.game import Json

NAMES = {"green": "Zoé", "red": "Léa", "yellow": "Karim", "blue": "Tom"}
UNSEEN = Path(__file__).with_name("deals.jsonl")
"""Model-written and model-labelled lines, which the reader was not tuned on."""
OPPOSITES = ({"accept", "decline"}, {"hit", "spare"}, {"ally", "break"}, {"ally", "decline"})


def cases(file: Path) -> Iterator[Json]:
    for line in file.read_text("utf-8").splitlines():
        yield {"text": line, "to": "red"} if file.suffix == ".txt" else json.loads(line)


def meaning_of(case: Json) -> Json | None:
    to = None if case["to"] == "table" else case["to"]
    setting = Setting("green", to, NAMES, case.get("ally"), case.get("open") or {})
    meaning = read(case["text"], setting).meaning
    return meaning.wire() if meaning else None


def is_false(wanted: Json | None, found: Json | None) -> bool:
    """A deal where there is none, or the opposite one."""
    return bool(found and (not wanted or {wanted["intent"], found["intent"]} in OPPOSITES))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reading of typed deals.")
    parser.add_argument("files", nargs="*", type=Path, default=[UNSEEN])
    parser.add_argument("--wrong", action="store_true", help="print each line that is misread")
    args = parser.parse_args()
    for file in args.files:
        deals, right, false, times = 0, 0, 0, []
        for case in cases(file):
            began = time.process_time()
            wanted, found = case.get("meaning"), meaning_of(case)
            times.append(1000 * (time.process_time() - began))
            deals += bool(wanted)
            right += bool(wanted) and found == wanted
            false += is_false(wanted, found)
            if args.wrong and found != wanted:
                print(json.dumps(case, ensure_ascii=False), "gives", found)
        print(
            f"{file.name}: {right} of {deals} deals wholly right; {false} of {len(times)} lines "
            f"false; {sum(times) / len(times):.2f} ms a line, {max(times):.2f} at worst"
        )


if __name__ == "__main__":
    main()
