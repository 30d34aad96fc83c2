"""`tablee arena`."""

import importlib
import json
import re
import runpy
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.platform.numpy_threads import keep_to_one_thread

if TYPE_CHECKING:
    from engine.bots.arena import Player
    from engine.game import Options


def arena(
    game: Annotated[str, typer.Argument(help="The game's name, as in the protocol.")],
    players: Annotated[
        list[str],
        typer.Argument(
            help="One for each seat: a level such as easy or hard, racer, or your own function as "
            "FILE.py:NAME or MODULE:NAME. It takes a Situation, and returns one of its `legal`."
        ),
    ],
    games: Annotated[int, typer.Option(min=1, max=10**9, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    rules: Annotated[
        str | None,
        typer.Option(metavar="PRESET_OR_JSON", help='House rules: quick, say, or {"goal": 3}.'),
    ] = None,
) -> None:
    """Pit bots against each other, with seats and starters alternated."""
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table
    from rich.text import Text

    from engine.bots.arena import FoulError, interval, match, winning_players
    from engine.registry import GAMES

    keep_to_one_thread()
    if game not in GAMES:
        raise typer.BadParameter(f"choose one of {', '.join(GAMES)}.", param_hint="GAME")
    sizes = sorted({len(seats) for seats in GAMES[game].seatings})
    if len(players) not in sizes:
        takes = " or ".join(map(str, sizes))
        raise typer.BadParameter(f"{game} takes {takes}.", param_hint="PLAYERS")
    results = match(
        game,
        [player_named(name) for name in players],
        games,
        seed,
        _rules(game, rules, len(players)),
    )
    try:
        shown = track(results, "Playing", total=games, console=Console(stderr=True))
        wins = Counter(index for result in shown for index in winning_players(*result))
    except FoulError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    table = Table("player", "wins", "share", "95% interval", box=None)
    for index, name in enumerate(players):
        won, (low, high) = wins[index], interval(wins[index], games)
        table.add_row(Text(name), str(won), f"{won / games:.1%}", f"{low:.1%} to {high:.1%}")
    Console().print(table)
    typer.echo(f"Games: {games}. Drawn: {wins[None]}.")


def _rules(game: str, given: str | None, players: int) -> "Options":
    from engine.core.options import BadRulesError
    from engine.registry import GAMES, load_game

    presets, text = GAMES[game].presets, (given or "{}").strip()
    preset = presets.get(re.sub("[ -]", "_", text.lower()))
    try:
        return load_game(
            game, preset.for_players(players) if preset else json.loads(text), players
        ).options
    except BadRulesError as error:
        why = str(error)
    except (ValueError, RecursionError):
        why = f"it is none of {', '.join(presets)}, and not JSON."
    raise typer.BadParameter(why, param_hint="--rules")


def player_named(name: str) -> "Player":
    from engine.bots.arena import BUILT_IN, Player

    if name in BUILT_IN:
        return BUILT_IN[name]
    where, _, function = name.rpartition(":")
    if not where or not function:
        raise _unusable(name, f"it is none of {', '.join(BUILT_IN)}, nor FILE.py:NAME")
    is_file = where.endswith(".py")
    sys.path.append(str(Path(where).resolve().parent if is_file else Path.cwd()))
    try:
        names = runpy.run_path(where) if is_file else vars(importlib.import_module(where))
    except (OSError, ImportError, SyntaxError, TypeError, ValueError) as error:
        raise _unusable(name, str(error)) from None
    if not callable(names.get(function)):
        raise _unusable(name, f"{where} has no function {function}")
    negotiate = names.get(f"{function}_alliances")
    return Player(name, names[function], negotiate if callable(negotiate) else None)


def _unusable(name: str, why: str) -> typer.BadParameter:
    return typer.BadParameter(f"{name} can't play: {why}.")
