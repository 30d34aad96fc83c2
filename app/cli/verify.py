"""`tablee verify`."""

import json
import re
from http.client import HTTPException
from pathlib import Path
from typing import Annotated
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import typer

from engine.record import MOST_BYTES, NotARecordError, read_record

FLAWED, UNREADABLE = 1, 2
_PATIENCE = 30
_REPLAY_PAGE = re.compile(r"/r/([^/]+)/games/(\d+)/?$")
_ROOM_PAGE = re.compile(r"/r/[^/]+/?$")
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
) -> None:
    """Replay a finished game's record, and check each draw against the commitment.

    Exits with 1 if the record is wrong, and with 2 if it can't be read.
    """
    from engine import verify as checker

    try:
        result = checker.verify(read_record(_load(source)))
    except NotARecordError as error:
        raise _failure(f"{source} is not a game's record: {error}.", UNREADABLE) from None
    except checker.FlawError as error:
        raise _failure(f"This record is wrong. {error}", FLAWED) from None
    typer.echo(
        f"This record of {result.game} is sound: {result.actions} legal actions, "
        f"and {result.draws} draws that follow from the secret.\n"
        f"Winner: {result.winner}\n"
        f"Commitment: {result.commitment}\n"
        "It should be the dice's seal, which the room's menu showed before the game."
    )


def _load(source: str) -> bytes:
    """One byte more than a record may have, at most."""
    try:
        if not source.lower().startswith(("http://", "https://")):
            with Path(source).open("rb") as file:
                return file.read(MOST_BYTES + 1)
        url = urlsplit(source)
        if _ROOM_PAGE.search(url.path):
            raise ValueError("that is a room's link; for its first game, add /games/1")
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
