"""What everyone is shown of a tournament."""

import csv
import io

from app.platform.texts import Catalogue
from app.platform.wire import Wire
from app.rooms.model.parts import Pace
from app.tournaments.model import Act, Entrant, Status, Table, Tournament
from app.tournaments.standings import standings
from engine.game import Json


class Person(Wire, kw_only=True):
    entrant: str
    name: str
    tag: int = 0
    erased: bool = False


class Row(Person, kw_only=True):
    rank: int | None = None
    points: float
    opposition: float
    wins: int
    played: int
    season: float | None = None
    withdrawn: bool = False


class View(Wire, kw_only=True):
    tournament: str
    title: str
    organiser: Person
    game: str
    order: tuple[str, ...]
    rules: Json
    pace: Pace
    clock: int | None = None
    bots: str
    auto: bool = False
    status: Status
    round: int
    rounds: int
    open: bool = False
    ends: int | None = None
    next_round: int | None = None
    tables: tuple[Table, ...]
    standings: list[Row]
    acts: tuple[Act, ...] = ()
    edition: int
    previous: str | None = None
    next: str | None = None


def _number(points: float) -> float:
    return int(points) if points == int(points) else points


def _person(who: Entrant) -> Json:
    return {"entrant": who.id, "name": who.name, "tag": who.tag, "erased": who.erased}


def rows(tournament: Tournament) -> list[Row]:
    found = []
    for standing in standings(tournament):
        who = tournament.entrants[standing.entrant]
        season = _number(who.earlier + standing.points) if tournament.previous else None
        found.append(
            Row(
                **_person(who),
                rank=standing.rank,
                points=_number(standing.points),
                opposition=_number(standing.opposition),
                wins=standing.wins,
                played=standing.played,
                season=season,
                withdrawn=who.withdrawn,
            )
        )
    return found


def view(tournament: Tournament, lost: int) -> View:
    """`lost` turns play time into the time of day. A round shows once its rooms exist."""
    ends, starts = tournament.round_ends, tournament.next_round
    seated = [played for played in tournament.rounds if played.seated]
    return View(
        tournament=tournament.id,
        title=tournament.title,
        organiser=Person(**_person(tournament.organiser)),
        game=tournament.game,
        order=tournament.seats,
        rules=tournament.options,
        pace=tournament.pace,
        clock=tournament.clock,
        bots=tournament.bots,
        auto=tournament.auto,
        status=tournament.status if seated else "waiting",
        round=len(seated),
        rounds=tournament.planned,
        open=bool(seated) and seated[-1].ended is None,
        ends=ends and ends + lost,
        next_round=starts and starts + lost,
        tables=seated[-1].tables if seated else (),
        standings=rows(tournament),
        acts=tournament.acts,
        edition=tournament.edition,
        previous=tournament.previous,
        next=tournament.following,
    )


def line(tournament: Tournament) -> Json:
    """In a list of tournaments."""
    progress = {
        "status": tournament.status,
        "round": len(tournament.rounds),
        "rounds": tournament.planned,
    }
    return {
        "tournament": tournament.id,
        "title": tournament.title,
        "game": tournament.game,
    } | progress


def _as_text(name: str) -> str:
    """A spreadsheet would read this name as a formula, a number, a date or a truth value."""
    risky = (
        name[0] in "=+-@＝＋－＠.,"
        or name[0].isdigit()
        or name.lower() in ("true", "false", "vrai", "faux")
    )
    return f"'{name}" if risky else name


def spreadsheet(tournament: Tournament, texts: Catalogue) -> bytes:
    """The standings as CSV, with the separators that a spreadsheet in that language expects."""
    columns = ["rank", "name", "points", "opposition", "wins", "played"]
    columns += ["season"] if tournament.previous else []
    file, point = io.StringIO(), texts.say("sheet.decimal_point")
    writer = csv.writer(file, delimiter=texts.say("sheet.separator"))
    writer.writerow(texts.say(f"sheet.{column}") for column in (*columns, "status"))
    for row in rows(tournament):
        cells = {column: str(getattr(row, column)).replace(".", point) for column in columns}
        cells |= {"rank": str(row.rank or ""), "name": _as_text(texts.name(row))}
        writer.writerow([*cells.values(), texts.say("sheet.withdrawn") if row.withdrawn else ""])
    return file.getvalue().encode("utf-8-sig")
