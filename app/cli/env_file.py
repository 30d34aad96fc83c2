"""`tablee --env-file`."""

import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream

from app.platform.settings import SetupError

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def read(text: str) -> dict[str, str]:
    """Values are taken as written, `$` included. A line is never skipped, nor quoted back."""
    variables = {}
    for found in parse_stream(io.StringIO(text, newline=None)):
        if found.key is None and not found.error:
            continue
        if not _NAME.fullmatch(found.key or "") or found.value is None or "\0" in found.value:
            written = found.original.string
            line = found.original.line + written.removesuffix(written.lstrip()).count("\n")
            raise ValueError(f"line {line} is not NAME=value, or has a stray quote")
        variables[str(found.key).upper()] = found.value
    return variables


def load(file: Path) -> None:
    """Into the environment, which workers inherit. A variable that is already set there wins."""
    try:
        variables = read(file.expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SetupError(f"Can't read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"Can't read {file}: save it as UTF-8.") from None
    except ValueError as error:
        raise SetupError(f"Can't read {file}: {error}.") from None
    try:
        os.environ.update({name: v for name, v in variables.items() if not os.environ.get(name)})
    except UnicodeError:
        raise SetupError(f"{file} has letters that this locale lacks. Set PYTHONUTF8=1.") from None
