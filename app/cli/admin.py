"""`tablee admin` and `tablee check`. They work beside a running server."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from app.cli.errors import refusing

if TYPE_CHECKING:
    from app.admin.tools import Tools

T = TypeVar("T")
Room = Annotated[
    str, typer.Argument(help="A room or a tournament: its link, or the start of its id.")
]
Person = Annotated[str, typer.Argument(help="An id that `tablee admin rooms` lists.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Hours = Annotated[float, typer.Option(help="0 lifts the block.")]

admin = typer.Typer(no_args_is_help=True, help="Look after a server, even while it runs.")


def _run(work: Callable[["Tools"], Awaitable[T]]) -> T:
    from app import main
    from app.admin.tools import Tools
    from app.copy_database import existing
    from app.platform.clock import Clock
    from app.platform.refusal import RefusalError
    from app.platform.settings import SetupError, from_environment
    from app.rooms.live.registry import Registry

    async def run() -> T:
        async with main.opened(settings, Clock()) as site:
            await site[Registry].bots.tasks.close()  # The server plays for them.
            site.clock.lost = await site[Registry].store.processes.lost()
            try:
                return await work(site[Tools])
            except RefusalError as refusal:
                raise SetupError(refusal.detail) from None

    with refusing():
        settings = from_environment().model_copy(update={"redis_url": None})
        existing(settings.database_url)
        main.prepare(settings)
        return asyncio.run(run())


def _shown(text: object) -> str:
    """People's text can't move a terminal's cursor."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def _when(at: int) -> str:
    return datetime.fromtimestamp(at // 1000, UTC).strftime("%Y-%m-%d %H:%M")


def _tell(as_json: bool, answer: Any, *lines: str) -> None:
    import msgspec

    typer.echo(
        json.dumps(msgspec.to_builtins(answer)) if as_json else "\n".join(map(_shown, lines))
    )


def _do(as_json: bool, work: Callable[["Tools"], Awaitable[None]]) -> None:
    _run(work)
    _tell(as_json, {"done": True}, "Done.")


@admin.command()
def rooms(
    listed: Annotated[bool, typer.Option(help="Only those on the home page.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=10**9)] = 100,
    as_json: AsJson = False,
) -> None:
    """List rooms with their people, the latest visited first."""
    found, lines = _run(lambda tools: tools.rooms(listed=listed, limit=limit)), []
    for room in found:
        about = [room.get(field) for field in ("game", "status", "title")]
        flags = [flag for flag in ("listed", "approved", "damaged") if room.get(flag)]
        lines.append(
            "  ".join([room["room"], _when(room["visited"]), *filter(None, about), *flags])
        )
        lines += [f"    {who['person']}  {who['name']}" for who in room["people"]]
    _tell(as_json, {"rooms": found}, *lines or ["No room."])


@admin.command()
def reports(as_json: AsJson = False) -> None:
    """List what people have reported."""
    found = _run(lambda tools: tools.store.reports())
    told = (
        (r.id, _when(r.at), r.room, r.place or r.circle, r.person, r.name, r.quote, r.note)
        for r in found
    )
    lines = ["  ".join(filter(None, line)) for line in told]
    shown = [{k: v for k, v in report._asdict().items() if k != "profile"} for report in found]
    _tell(as_json, {"reports": shown}, *lines or ["No report."])


@admin.command()
def dismiss(report: str, as_json: AsJson = False) -> None:
    """Close a report."""
    _do(as_json, lambda tools: tools.dismiss(report))


@admin.command()
def unlist(room: Room, as_json: AsJson = False) -> None:
    """Take a room off the home page, for good."""
    _do(as_json, lambda tools: tools.unlist(room))


@admin.command()
def approve(room: Room, as_json: AsJson = False) -> None:
    """Let a room be listed."""
    _do(as_json, lambda tools: tools.approve(room))


@admin.command()
def rename(
    room: Room,
    name: str,
    person: Annotated[str | None, typer.Option(help="Rename this person, not the room.")] = None,
    as_json: AsJson = False,
) -> None:
    """Change a title, or a person's name everywhere. They can't change it back."""
    _do(as_json, lambda tools: tools.rename(room, name, person))


@admin.command()
def delete(room: Room, as_json: AsJson = False) -> None:
    """Delete a room or a tournament."""
    _do(as_json, lambda tools: tools.delete(room))


@admin.command()
def erase(room: Room, person: Person, as_json: AsJson = False) -> None:
    """Erase a person from every room and tournament, with their profile."""
    _do(as_json, lambda tools: tools.erase(room, person))


@admin.command()
def export(room: Room, person: Person, as_json: AsJson = True) -> None:
    """Print all that is stored about a person, as JSON."""
    _tell(as_json, _run(lambda tools: tools.export(room, person)))


@admin.command()
def block(room: Room, person: Person, hours: Hours = 24, as_json: AsJson = False) -> None:
    """Keep a person out of every room and tournament for a time, on all their devices."""
    _do(as_json, lambda tools: tools.block_person(room, person, hours))


@admin.command()
def block_address(address: str, hours: Hours = 24, as_json: AsJson = False) -> None:
    """Keep an IP address out of every room for a time."""
    _do(as_json, lambda tools: tools.block_address(address, hours))


@admin.command()
def announce(minutes: Annotated[float, typer.Argument()] = 5, as_json: AsJson = False) -> None:
    """Tell every room that the server will restart in so many minutes."""
    _do(as_json, lambda tools: tools.announce(minutes))


@admin.command()
def stats(as_json: AsJson = False) -> None:
    """Count what is stored, and the games and players of each day."""

    async def count(tools: "Tools") -> tuple[dict[str, int], list[dict[str, Any]]]:
        days = [d._asdict() | {"day": _when(d.day * 86_400_000)[:10]} for d in await tools.days()]
        return await tools.store.totals(), days

    totals, days = _run(count)
    lines = [f"{name}: {value}" for name, value in totals.items()]
    lines += [
        "{day}  {games} games  {players} players  {bytes} bytes".format(**day) for day in days
    ]
    _tell(as_json, {**totals, "days": days}, *lines)


@admin.command()
def link(as_json: AsJson = False) -> None:
    """Print a link to the admin page, good once and for ten minutes."""
    from app.platform.settings import from_environment

    token = _run(lambda tools: tools.link())
    base = from_environment().public_url or _run(lambda tools: tools.store.address())
    url = f"{base}/admin/enter/{token}"
    _tell(as_json, {"url": url}, url)


def check() -> None:
    """Replay every room's log, and name the rooms that are damaged. Exits with 1 if any is."""
    faults = _run(lambda tools: tools.check())
    for room, fault in faults:
        typer.echo(f"{room}: {fault}")
    typer.echo(f"Damaged rooms: {len(faults)}.")
    raise typer.Exit(bool(faults))
