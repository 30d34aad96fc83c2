"""The `tablee` command. Bots' workers import this too, so the server is imported only to serve."""

from importlib import metadata
from typing import Annotated

import typer

from app.cli.admin import admin, check
from app.cli.arena import arena
from app.cli.data import backup, copy
from app.cli.doctor import doctor
from app.cli.serve import serve
from app.cli.verify import verify

cli = typer.Typer(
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
) -> None:
    """Groove and Loufok, online for a family or a club."""


for command in (serve, verify, arena, backup, copy, check, doctor):
    cli.command()(command)
cli.add_typer(admin, name="admin")
