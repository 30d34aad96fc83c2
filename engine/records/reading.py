"""Reading a record that comes from anywhere."""

import json
from collections.abc import Mapping
from typing import Any

from engine.game import Json

MOST_BYTES = 10_000_000
FORMATS = (1, 2, 3, 4)
"""Those that this release reads.

Format 2 adds house rules, 3 take-backs, and 4 promises, or winners who are not the board's.
"""


class NotARecordError(ValueError):
    """These bytes are no game's record. The message says why."""


def read_record(data: bytes) -> Json:
    """The record in a file, however an editor saved it. `engine.verify` checks what it holds."""
    if len(data) > MOST_BYTES:
        raise NotARecordError("it is over 10 MB")
    text = _decode(data)
    if not text.strip():
        raise NotARecordError("it is empty")
    try:
        record = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise NotARecordError(
            f"it is not JSON (line {error.lineno}, column {error.colno}: {error.msg})"
        ) from error
    except (RecursionError, ValueError) as error:
        raise NotARecordError("its JSON nests too deeply, or has too long a number") from error
    if not isinstance(record, dict) or "log" not in record or "format" not in record:
        raise NotARecordError("it has no `format` and `log`")
    if (known := format_of(record)) is None:
        raise NotARecordError(
            f"its `format` is {json.dumps(record['format'])[:20]}, which this release can't read"
        )
    return record | {"format": known}


def format_of(record: Mapping[str, Any]) -> int | None:
    """A record's format, also when it is written `"1"` or `1.0`; None if it is unknown."""
    given = record.get("format")
    text = str(given).strip() if isinstance(given, str | int | float) else ""
    return next((known for known in FORMATS if text in (f"{known}", f"{known}.0")), None)


def _number(text: str) -> float:
    """Some tools write every whole number as `6.0`."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("latin-1")  # An 8-bit code page garbles names, which are not checked.
