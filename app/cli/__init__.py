"""The `tablee` command. Bots' workers import this too, so the server is imported only to serve."""

import io
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from app.cli.admin import admin, check
from app.cli.arena import arena
from app.cli.board import board
from app.cli.bot import bot
from app.cli.data import backup, copy
from app.cli.doctor import doctor
from app.cli.errors import refusing
from app.cli.serve import serve
from app.cli.verify import verify


class _AnyTerminal(TyperGroup):
    """A character that the terminal's encoding lacks is written as its escape."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)


cli = typer.Typer(
    cls=_AnyTerminal,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _tell_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tablee {metadata.version('tablee')}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_tell_version, help="Show the version and exit.")
    ] = False,
    env_file: Annotated[
        Path | None, typer.Option(help="Read settings from this file of NAME=value lines.")
    ] = None,
) -> None:
    """Groove and Loufok, online for a family or a club."""
    if env_file is not None:
        from app.cli.env_file import load

        with refusing():
            load(env_file)


for command in (serve, verify, arena, bot, backup, copy, check, doctor):
    cli.command()(command)
cli.add_typer(admin, name="admin")
cli.add_typer(board, name="board")
