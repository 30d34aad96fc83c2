"""Mine a game's puzzles from self-play, and add them to its file in `app/learning/puzzles/`.

An id follows from the position. Never delete a puzzle, since its link must work: one that proves
doubtful moves to `retired.jsonl` and loses its `answer`.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from importlib import import_module
from pathlib import Path

from engine.game import Json
from engine.registry import GAMES

FOLDER = Path(__file__).parents[2] / "app" / "learning" / "puzzles"
_LARGEST_GRADE = 0.45
"""The share of the puzzles that one grade may have."""


def _named(puzzle: Json) -> Json:
    """A puzzle's id follows from its position, so that a link never leads to another."""
    position = json.dumps(puzzle["position"] | puzzle.get("rules", {}), sort_keys=True)
    return {"id": hashlib.sha256(position.encode()).hexdigest()[:6], **puzzle}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--count", type=int, default=210, help="how many puzzles to add")
    parser.add_argument("--daily", action="store_true", help="add puzzles of the day")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="another file to add to")
    asked = parser.parse_args()
    kept, tally, began = dict[str, Json](), Counter[object](), time.process_time()
    lines = (line for file in FOLDER.glob("*.jsonl") for line in file.read_text().splitlines())
    released = {json.loads(line)["id"] for line in lines}
    miner = import_module(f"training.puzzles.{asked.game}")
    themes = set(miner.SHARES)
    for found in map(_named, miner.mine(asked.seed, themes)):
        grade, theme = found["grade"], found["theme"]
        wanted = theme in themes and (
            len(themes) == 1 or tally[grade] < _LARGEST_GRADE * asked.count
        )
        if wanted and found["id"] not in {*kept, *released} and (puzzle := miner.confirmed(found)):
            kept[puzzle["id"]] = puzzle
            tally.update((grade, theme))
            if tally[theme] >= miner.SHARES[theme] * asked.count:
                themes.remove(theme)
            print(f"{len(kept)} in {time.process_time() - began:.0f} s: {dict(tally)}", flush=True)
        if len(kept) >= asked.count:
            break
    path = asked.out or FOLDER / f"{asked.game}{'.daily' * asked.daily}.jsonl"
    with path.open("a") as file:
        file.writelines(json.dumps(kept[n], separators=(",", ":")) + "\n" for n in sorted(kept))


if __name__ == "__main__":
    main()
