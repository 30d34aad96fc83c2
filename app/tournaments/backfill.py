"""The tournaments' part of `app.results.backfill`."""

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from app.people import owners
from app.platform.db.database import put
from app.results import backfill
from app.results.backfill import Replayed
from app.rooms.model.commands.base import SERVER
from app.rooms.model.commands.identity import GiveBack
from app.rooms.model.commands.tournament_table import Correct, Untitle
from app.rooms.sql.members import move
from app.tournaments import model
from app.tournaments.model import Table, Tournament
from app.tournaments.standings import carried
from app.tournaments.tables import entrants, tournaments


def _owners_in(db: Connection, tournament: str) -> dict[str, str]:
    found = db.execute(select(entrants).where(entrants.c.tournament == tournament))
    return {row.entrant: row.profile for row in found}


def _one_entrant_each(db: Connection, season: list[Tournament], now: int) -> list[Tournament]:
    """An entrant has one profile through a season. The latest giving back holds for all of it."""
    profiles: dict[str, str] = {}
    keys: dict[str, tuple[str, ...]] = {}
    for edition in season:
        owned = _owners_in(db, edition.id)
        for entrant in {act.entrant or "" for act in edition.acts if act.act == "give_back"}:
            keys[entrant] = edition.entrants[entrant].keys
            profiles.pop(entrant, None)
        profiles = owned | profiles
    mended = []
    for edition in season:
        for who in edition.people:
            if not who.erased:
                profiles[who.id] = profiles.get(who.id) or owners.new_profile(db, now)
                row = {"tournament": edition.id, "entrant": who.id, "profile": profiles[who.id]}
                put(db, entrants, [row])
                edition = edition.with_entrant(replace(who, keys=keys.get(who.id, who.keys)))
        mended.append(replace(edition, title="") if edition.organiser.erased else edition)
    return mended


def _mend_table(replayed: Replayed, tournament: Tournament, table: Table) -> Table:
    db, owned = replayed.db, _owners_in(replayed.db, tournament.id)
    for entrant in owned.keys() & replayed.room.people.keys():
        move(db, table.room, entrant, owned[entrant])
        keys, person = tournament.entrants[entrant].keys, replayed.room.people[entrant]
        if keys and keys[0] not in person.keys and entrant not in replayed.revoked:
            replayed.append(entrant, GiveBack(keys=keys))
    if tournament.organiser.erased:
        replayed.append(SERVER, Untitle(id="untitle"))
    if not table.places or not replayed.room.results:
        return table
    if table.corrected:
        replayed.append(SERVER, Correct(places=table.places))
    return model.judged(table, replayed.room.results[0].verdict)


def _seasons(db: Connection) -> list[list[Tournament]]:
    bodies = db.scalars(select(tournaments.c.body))
    editions = [msgspec.json.decode(body, type=Tournament) for body in bodies]
    seasons: dict[str, list[Tournament]] = {}
    for edition in sorted(editions, key=lambda edition: edition.edition):
        seasons[edition.id] = [*seasons.pop(edition.previous or "", ()), edition]
    return list(seasons.values())


@backfill.first.add
def _mend_seasons(db: Connection, mended: backfill.Mend, now: int) -> None:
    for season in _seasons(db):
        previous = None
        for edition in _one_entrant_each(db, season, now):
            for table in edition.tables:
                if replayed := mended(table.room, _owners_in(db, edition.id)):
                    edition = edition.with_table(_mend_table(replayed, edition, table))
            previous = edition = carried(previous, edition) if previous else edition
            stored = update(tournaments).filter_by(id=edition.id)
            db.execute(stored.values(body=msgspec.json.encode(edition).decode()))
