"""`tablee board`: checking, drawing and rating a board of Groove."""

import json
import statistics
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from app.platform.numpy_threads import keep_to_one_thread

if TYPE_CHECKING:
    from engine.games.groove.ai.rating import Outcome
    from engine.games.groove.rules.board import Board

_MOST_BYTES = 200_000
_Z = 1.96

board = typer.Typer(no_args_is_help=True, help="Check, draw and rate a board of Groove.")
File = Annotated[str, typer.Argument(help="A board file, or the name of a built-in board.")]


@board.command()
def check(file: File) -> None:
    """Say whether a board can be played, or what is wrong with it."""
    found = _read(file)
    typer.echo(
        f"{found.file.name} can be played: {found.spots.bit_count()} spots, {len(found.zones)} "
        f"bombs, and {found.course} steps from start to finish."
    )


@board.command()
def show(file: File) -> None:
    """Print a board's file, to begin your own from."""
    typer.echo(json.dumps(_read(file).file.wire(), indent=2))


@board.command()
def draw(
    file: File,
    out: Annotated[Path | None, typer.Option(help="By default, FILE's name with .svg.")] = None,
) -> None:
    """Draw a board as an SVG picture, with the name of each spot."""
    from engine.games.groove.teaching.diagram import diagram

    picture = diagram(_read(file))
    out = out or Path(f"{file.removesuffix('.json')}.svg")
    try:
        out.write_text(picture, "utf-8")
    except OSError as error:
        _fail(f"{out} can't be written: {error.strerror}.")
    typer.echo(f"Drawn in {out}.")


@board.command()
def rate(
    file: File,
    games: Annotated[
        int, typer.Option(min=4, max=10**6, help="For two. Four play a quarter.")
    ] = 200,
    level: Annotated[
        str, typer.Option(help="network, which doesn't look ahead; or medium, hard or expert.")
    ] = "network",
    losses: Annotated[bool, typer.Option(help="Also play without bombs, and the GROOVE.")] = True,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
) -> None:
    """Have a bot play a board against itself by the standard rules, and print what it is like."""
    keep_to_one_thread()
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    from engine.bots.levels import BOTS
    from engine.core.strategy import Effort
    from engine.games.groove.ai.rating import outcomes
    from engine.games.groove.ai.strategy import GrooveStrategy
    from engine.games.groove.rules.options import PRESETS, rules_of

    rules = rules_of(PRESETS["standard"].options)._replace(board=_read(file))
    bot = (BOTS | {"network": BOTS["expert"]._replace(effort=Effort.QUICK)}).get(level)
    if bot is None or (effort := bot.effort) is None:
        raise typer.BadParameter("choose network, medium, hard or expert.", param_hint="--level")
    strategy = bot.strategy("groove")
    assert isinstance(strategy, GrooveStrategy)

    def played(what: str, players: int, total: int, banned: str | None = None) -> list["Outcome"]:
        some = islice(outcomes(rules, players, strategy, effort, seed, banned), total)
        return list(track(some, what, total=total, console=Console(stderr=True), transient=True))

    both = played("For two", 2, games), played("For four", 4, max(2, games // 4))
    table = Table("with 95% intervals", *(f"{n} players" for n in (2, 4)), box=None)
    table.add_row("games", *(str(len(each)) for each in both))
    table.add_row("median turns", *(_median([g.turns for g in each]) for each in both))
    table.add_row("at the round limit", *(_share([g.at_limit for g in each]) for each in both))
    for kind, name in (("bomb", "bombs"), ("groove", "GROOVEs")):
        table.add_row(name, *(_mean([getattr(g, f"{kind}s") for g in each]) for each in both))
        if losses:
            without = played(f"Without {name}", 2, games, kind)
            table.add_row("  their loss", _mean([50 - 100 * g.won for g in without], 1))
    table.add_row("the starter wins", *(_share([g.won for g in each]) for each in both))
    Console().print(table)
    if bot.learned and not rules.board.built_in:
        typer.echo("The network was trained on another board, so these figures are rough.")


def _median(values: list[int]) -> str:
    values, spread = sorted(values), round(_Z * len(values) ** 0.5 / 2)
    low, high = max(0, len(values) // 2 - spread), min(len(values) - 1, len(values) // 2 + spread)
    return f"{statistics.median(values):.0f} ({values[low]} to {values[high]})"


def _share(values: Sequence[float]) -> str:
    from engine.bots.arena import interval

    low, high = interval(sum(values), len(values))
    return f"{statistics.fmean(values):.1%} ({low:.1%} to {high:.1%})"


def _mean(values: Sequence[float], digits: int = 2) -> str:
    mean, error = statistics.fmean(values), _Z * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:.{digits}f} ({mean - error:.{digits}f} to {mean + error:.{digits}f})"


def _read(file: str) -> "Board":
    from engine.core.options import BadRulesError
    from engine.games.groove.rules.board import BUILT_IN, board_in, board_of

    if file in BUILT_IN:
        return board_of(file)
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            _fail(f"{file} is too large for a board.")
        return board_in(data)
    except OSError as error:
        _fail(f"{file} can't be read: {error.strerror}. Built in are {', '.join(BUILT_IN)}.")
    except BadRulesError as error:
        _fail(str(error))


def _fail(why: str) -> NoReturn:
    typer.echo(why, err=True)
    raise typer.Exit(1)
