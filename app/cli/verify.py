"""`tablee verify`."""

import json
import re
from http.client import HTTPException
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen

import typer

from engine.core.untrusted import fields
from engine.game import Json
from engine.records.reading import MOST_BYTES, NotARecordError, read_record

if TYPE_CHECKING:
    from engine.verify import Verified

FLAWED, UNREADABLE = 1, 2
_PATIENCE = 30
_REPLAY_PAGE = re.compile(r"/r/([^/]+)/games/(\d+)(?:/again)?$")
_ROOM_PAGE = re.compile(r"/r/[^/]+(?:/tv)?$")
_NO_SCHEME = re.compile(r"(?i)[^/\\]+/(?:r|api/rooms)/")
_AROUND = " \t\r\n<>\"'“”«»"
_UNPROVED = (
    "Not proved: who played, which legal actions they chose, and so who won. Nothing signs these, "
    "and a file can be cut short and given a resignation. To compare it with the server's copy, "
    "run: tablee verify FILE ADDRESS"
)
_UNPROVED_IF_SERVED = "Not proved: that the server kept the names and the players' choices truly."
_REFUSALS = {
    "not_over": "that game is not over, and its secret is told only then",
    "no_such_room": "the server has no such room",
    "no_such_game": "that room has no such game",
}


def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_URL", help="A saved record, its address, or that of its replay page."
        ),
    ],
    address: Annotated[
        str | None,
        typer.Argument(help="The game's address, to compare the file with the server's copy."),
    ] = None,
) -> None:
    """Replay a finished game's record, and check each draw against the commitment.

    Exits with 1 if the record is wrong or is not the server's, and with 2 if it can't be read.
    """
    from engine.verify import difference

    record, result = _checked(source, "This record")
    if address is not None:
        original, _ = _checked(address, "The server's copy")
        if found := difference(record, original):
            raise _failure(f"This record is not the server's copy: {found}.", FLAWED)
        if record["seats"] != original["seats"]:
            typer.echo("The server describes the players differently. Its names are used below.")
        record = original
    served = _is_address(address or source)
    lines = [
        f"This record of {result.game} is consistent.",
        f"Proved: its {result.actions} actions are legal, and its {result.draws} draws follow "
        "from the secret behind the commitment.",
        *(["It is the game that the server keeps."] if served else []),
        _UNPROVED_IF_SERVED if served else _UNPROVED,
        f"Winner: {_player(record, result.winner)}"
        + (", by a resignation" if record["log"][-1]["action"]["type"] == "resign" else ""),
        f"Commitment: {result.commitment}",
        "It should be the dice's seal, which the room's menu showed before the game.",
    ]
    typer.echo("\n".join(lines))


def _checked(source: str, subject: str) -> "tuple[Json, Verified]":
    from engine import verify as checker

    try:
        record = read_record(_load(source))
        return record, checker.verify(record)
    except NotARecordError as error:
        raise _failure(f"{source} can't be read as a game's record: {error}.", UNREADABLE) from None
    except checker.FlawError as error:
        flaw = re.sub(r"\w+", lambda word: _seat_as_written(word[0]), str(error))
        raise _failure(f"{subject} is wrong. {flaw}", FLAWED) from None


def _colour(seat: str) -> str:
    """What players call a seat. Any other word stays as it is."""
    from app.platform.texts import DEFAULT_LANGUAGE, catalogues

    name = catalogues()[DEFAULT_LANGUAGE].texts.get(f"ui.seat.{seat}")
    return name.lower() if isinstance(name, str) else seat


def _seat_as_written(word: str) -> str:
    return word if _colour(word) == word else f"{_colour(word)} (`{word}` in the file)"


def _player(record: Json, seat: str) -> str:
    player = fields(record["seats"].get(seat))
    name = "a bot" if "bot" in player else player.get("name")
    printable = "".join(filter(str.isprintable, name))[:40] if isinstance(name, str) else ""
    return f"{_colour(seat)} ({printable})" if printable else _colour(seat)


def _is_address(source: str) -> bool:
    return source.strip(_AROUND).lower().startswith(("http://", "https://"))


def _load(source: str) -> bytes:
    """One byte more than a record may have, at most."""
    from app.platform.http import addresses

    try:
        if not _is_address(source):
            if _NO_SCHEME.match(source) and not Path(source).exists():
                raise ValueError("it is no file, and an address begins with https:// or http://")
            with Path(source).open("rb") as file:
                return file.read(MOST_BYTES + 1)
        url = urlsplit(source.strip(_AROUND))
        page = urlsplit(addresses.clean(unquote(url.path))).path
        if _ROOM_PAGE.search(page):
            raise ValueError("that is a room's link; for its first game, add /games/1")
        path = _REPLAY_PAGE.sub(r"/api/rooms/\1/games/\2", page)
        if not path.startswith("/api/rooms/"):  # A record that is kept somewhere else.
            path = _REPLAY_PAGE.sub(r"/api/rooms/\1/games/\2", url.path)
        with urlopen(url._replace(path=path, fragment="").geturl(), timeout=_PATIENCE) as answer:
            return bytes(answer.read(MOST_BYTES + 1))
    except HTTPError as error:
        with error:
            why = _refusal(error)
    except (OSError, HTTPException, ValueError) as error:
        why = str(getattr(error, "strerror", None) or getattr(error, "reason", error))
    raise _failure(f"Can't read {source}: {why}.", UNREADABLE)


def _refusal(error: HTTPError) -> str:
    try:
        return _REFUSALS[json.loads(error.read(4096))["code"]]
    except (OSError, HTTPException, ValueError, LookupError, TypeError, RecursionError):
        return f"the server answered {error.code}"


def _failure(message: str, status: int) -> typer.Exit:
    typer.echo(message, err=True)
    return typer.Exit(status)
