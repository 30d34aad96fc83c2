"""A season is a circle's tournaments. One that is run again outside any circle founds its own."""

import contextlib
from collections import defaultdict
from typing import NamedTuple

import msgspec
from fastapi import Request
from sqlalchemy import Connection, insert, select

from app.circles import games, members
from app.circles.service import Circles
from app.circles.values import Member, Season
from app.notices.values import Headline, News
from app.platform import credentials
from app.platform.db.database import Queries, reading
from app.platform.texts import Catalogue
from app.tournaments import views
from app.tournaments.ledger import Ledger, NoSuchTournamentError
from app.tournaments.model import ORGANISER, Tournament
from app.tournaments.sql import profile_of
from app.tournaments.standings import standings
from app.tournaments.tables import circle_tournaments, entrants, tournaments
from engine.game import Json

SEASON = 20
"""The latest tournaments of a circle, whose points are added up."""
_REMEMBERED = 500


class Home(NamedTuple):
    """Where a tournament is held."""

    tournament: str
    circle: str
    founding: bool
    held: int


def _home(db: Connection, tournament: str) -> Home | None:
    row = db.execute(select(circle_tournaments).filter_by(tournament=tournament)).first()
    return None if row is None else Home(*row)


def hold(
    organiser: Member, tournament: str, now: int, db: Connection, founding: bool = False
) -> None:
    """With the tournament's first row."""
    db.execute(
        insert(circle_tournaments), Home(tournament, organiser.circle, founding, now)._asdict()
    )
    news = News("tournament", tournament, organiser.circle, organiser.member)
    games.tell_members(db, organiser, news, now)


def _found(db: Connection, fresh: Tournament, profile: str, now: int) -> Home:
    """A circle with the earlier editions and their results. Each entrant chooses to join it."""
    circle, previous = credentials.new_room_id(), fresh.previous
    members.found(db, circle, fresh.title, profile, fresh.organiser.name, now)
    if fresh.organiser.locked:
        members.rename(db, profile, fresh.organiser.name)
    while body := db.scalar(select(tournaments.c.body).filter_by(id=previous)):
        edition = msgspec.json.decode(body, type=Tournament)
        if _home(db, edition.id) is None:
            held = now - (fresh.edition - edition.edition)
            db.execute(insert(circle_tournaments), Home(edition.id, circle, True, held)._asdict())
        for room in edition.rooms_of(None):
            games.hold(db, circle, room)
        previous = edition.previous
    return Home(fresh.id, circle, True, now)


def carry_on(asker: Member | None, now: int, fresh: Tournament, db: Connection) -> None:
    """With the first row of a next edition."""
    home, profile = _home(db, fresh.previous or ""), profile_of(db, fresh.id, ORGANISER)
    if home is None and profile and members.may_join_one_more(members.of_profile(db, profile)):
        home = _found(db, fresh, profile, now)
    if home and (organiser := asker or members.member_in(db, home.circle, profile)):
        hold(organiser, fresh.id, now, db, home.founding)


def _latest(db: Connection, circle: str) -> dict[str, int]:
    """Each with its version."""
    query = select(tournaments.c.id, tournaments.c.version).join(circle_tournaments)
    query = query.where(circle_tournaments.c.circle == circle)
    rows = db.execute(query.order_by(circle_tournaments.c.held.desc()).limit(SEASON))
    return {row.id: row.version for row in rows}


def _owners(db: Connection, names: list[str]) -> dict[tuple[str, str], str]:
    rows = db.execute(select(entrants).where(entrants.c.tournament.in_(names)))
    return {(row.tournament, row.entrant): row.profile for row in rows}


class Seasons(Queries):
    def __init__(self, ledger: Ledger, circles: Circles) -> None:
        super().__init__(ledger.store.database)
        self._ledger, self._circles = ledger, circles
        self._known: dict[str, tuple[int, Json, dict[str, float]]] = {}

    home = reading(_home)
    _latest = reading(_latest)
    _owners = reading(_owners)

    async def member(self, request: Request, tournament: str) -> Member | None:
        """Who the cookie is in that tournament's circle."""
        home = await self.home(tournament)
        return home and await self._circles.member_if_any(request, home.circle)

    async def _summed(self, name: str, version: int) -> tuple[Json, dict[str, float]]:
        if (known := self._known.get(name)) is None or known[0] != version:
            tournament = await self._ledger.get(name)
            points = {row.entrant: row.points for row in standings(tournament) if row.played}
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            known = self._known[name] = tournament.version, views.line(tournament), points
        return known[1:]

    async def of_circle(self, circle: str) -> Season:
        latest, lines, total = await self._latest(circle), [], defaultdict[str, float](float)
        owners = await self._owners(list(latest)) if latest else {}
        for name, version in latest.items():
            with contextlib.suppress(NoSuchTournamentError):
                line, points = await self._summed(name, version)
                lines.append(line)
                for entrant, earned in points.items():
                    total[owners.get((name, entrant), "")] += earned
        return Season(lines, total)

    async def headline(self, news: News, reader: str, texts: Catalogue) -> Headline | None:
        names = await self._circles.parties(news, reader, texts)
        with contextlib.suppress(NoSuchTournamentError):
            tournament = await self._ledger.get(news.place)
            if names and len(tournament.rounds) < tournament.planned:
                game = texts.say(f"ui.game.{tournament.game}")
                title = texts.say("notice.title.tournament", **names)
                body = texts.say("notice.circle", game=game, **names)
                return Headline(title, body, f"/t/{tournament.id}", True)
        return None
