"""Reading a record that comes from anywhere."""

import json

from engine.game import Json

MOST_BYTES = 10_000_000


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
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise NotARecordError(
            f"it is not JSON (line {error.lineno}, column {error.colno}: {error.msg})"
        ) from error
    except (RecursionError, ValueError) as error:
        raise NotARecordError("its JSON nests too deeply, or has too long a number") from error
    if not isinstance(record, dict) or "log" not in record or "format" not in record:
        raise NotARecordError("it has no `format` and `log`")
    return record


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("latin-1")  # An 8-bit code page garbles names, which are not checked.
