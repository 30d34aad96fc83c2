"""A set-up that can't work ends in advice, not a traceback."""

import contextlib
from collections.abc import Iterator

import typer


@contextlib.contextmanager
def refusing() -> Iterator[None]:
    from app.platform.settings import SetupError

    try:
        yield
    except SetupError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
