"""The `tablee` command. Bots' workers import this too, so the server is imported only to serve."""

import typer

from app.cli.arena import arena
from app.cli.data import backup, copy
from app.cli.serve import serve
from app.cli.verify import verify

cli = typer.Typer(
    help="Groove and Loufok, online for a family or a club.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, verify, arena, backup, copy):
    cli.command()(command)
