"""`tablee backup` and `tablee copy`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.errors import refusing


def backup(
    target: Annotated[Path, typer.Argument(help="The new file.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace an older backup, once this one is checked.")
    ] = False,
) -> None:
    """Copy the SQLite database to a file, safely, even while the server runs."""
    from app import copy_database
    from app.platform.settings import from_environment

    with refusing():
        source = copy_database.backup(from_environment().database_url, target, replace)
    typer.echo(f"Saved {source} to {target}")


def copy(
    databases: Annotated[
        list[str],
        typer.Argument(
            metavar="[SOURCE] TARGET",
            help="URLs. SOURCE is TABLEE_DATABASE_URL unless given; TARGET must be empty.",
        ),
    ],
) -> None:
    """Copy everything to another database, such as from SQLite to PostgreSQL."""
    from app import copy_database
    from app.platform.settings import from_environment

    if len(databases) > 2:
        raise typer.BadParameter("Give a target, or a source and a target.")
    with refusing():
        source = databases[0] if len(databases) == 2 else from_environment().database_url
        copy_database.copy(
            source, databases[-1], lambda table, rows: typer.echo(f"{table}: {rows}")
        )
    typer.echo("Copied. Set TABLEE_DATABASE_URL to the target, and start the server.")
