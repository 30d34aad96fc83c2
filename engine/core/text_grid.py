"""Drawing a board in text."""

from collections.abc import Callable


def grid(files: int, ranks: int, cell: Callable[[int, int], str]) -> list[str]:
    """The ranks from the north, then the files' letters. `cell(x, y)` is two characters at most."""
    rows = [(str(y + 1), [cell(x, y) for x in range(files)]) for y in reversed(range(ranks))]
    rows.append(("", [chr(ord("a") + x) for x in range(files)]))
    return [(f"{name:>2} " + "".join(f" {c:2}" for c in cells)).rstrip() for name, cells in rows]
