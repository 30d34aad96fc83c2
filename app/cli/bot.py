"""`tablee bot`."""

import re
from typing import Annotated

import typer

from app.cli.arena import player_named
from app.platform.numpy_threads import keep_to_one_thread


def bot(
    url: Annotated[str, typer.Argument(help="A room's link, or the private link of a bot's seat.")],
    player: Annotated[
        str, typer.Argument(help="As in the arena: FILE.py:NAME, MODULE:NAME, or a level.")
    ],
    name: Annotated[str | None, typer.Option(help="What the table calls it.")] = None,
    seat: Annotated[
        str | None, typer.Option(help="The seat to take, if not the first free.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="How many to play before it stops.")] = 1,
) -> None:
    """Seat a bot of your own in a real room, where it is shown as a program."""
    from app.cli.seated_bot import SeatedBot, StoppedError, join
    from app.platform.clean_text import MAX_NAME

    keep_to_one_thread()
    link = re.search(r"(?i)(https?://[^\s/]+)/r/([a-z0-9]+)(?:\S*#key=([\w-]+))?", url)
    if link is None:
        raise typer.BadParameter("give the whole link: http://HOST/r/ROOM.", param_hint="URL")
    chosen, (server, room, token) = player_named(player), link.groups()
    usual = re.split(r"[\\/]", player)[-1].partition(":")[0].removesuffix(".py")[:MAX_NAME]
    try:
        if token is None:
            token = join(server, room, name or usual, seat)
            typer.echo(f"Seated. To take this seat again, give {server}/r/{room}#key={token}")
        SeatedBot(chosen, games, typer.echo).play(server, room, token)
    except StoppedError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
