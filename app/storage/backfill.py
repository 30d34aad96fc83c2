"""Profiles and verdicts for the rooms and tournaments of earlier releases.

Migration 0007 asks for this. It is not in the migration because it replays logs with today's code.
"""

import logging

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, select, update

from app.rooms.live.writes import card_of, write_of
from app.rooms.model import journal, outcomes
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.account import AddKey, Erase, KeepKey
from app.rooms.model.commands.base import SERVER, Command, Scene
from app.rooms.model.commands.entering import Entering
from app.rooms.model.commands.fixtures import Correct, Untitle
from app.rooms.model.commands.identity import GiveBack
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.storage import commits, owners, rating, schema
from app.storage import results as result_queries
from app.storage.database import put
from app.storage.schema import browsers, devices, entrants, entries, facts, members, results, rooms
from app.tournaments import model
from app.tournaments.model import Table, Tournament
from app.tournaments.standings import carried

log = logging.getLogger(__name__)
WANTED = "backfill_people"


class _Replayed:
    """A room, from its whole log. Raises one of `journal.DAMAGE`."""

    def __init__(self, db: Connection, room_id: str) -> None:
        self.db, self.room = db, Room(room_id)
        self.first_browser: dict[str, str] = {}
        """Of each person who was the first that a browser held here."""
        self.revoked: set[str] = set()
        self.titled: set[str] = set()
        self.ended: list[outcomes.Outcome] = []
        cookies = set(db.scalars(select(devices.c.key).where(devices.c.room == room_id)))
        bodies = select(entries.c.body).where(entries.c.room == room_id).order_by(entries.c.seq)
        for self.last in map(journal.load_entry, db.scalars(bodies).all()):
            self._note(self.last, cookies)
            before, self.room = self.room, journal.replay(self.room, self.last).room
            if self.room.results is not before.results:
                self.ended.append(outcomes.of_last_game(self.room, self.last.at))

    def _note(self, entry: Entry, cookies: set[str]) -> None:
        command = entry.command
        entering = command.keys if isinstance(command, Entering) and not command.guest else ()
        for key in cookies & {*entering, *([command.key] if isinstance(command, AddKey) else [])}:
            if not self.room.holding(key):
                self.first_browser.setdefault(entry.by, key)
        if isinstance(command, KeepKey):
            self.revoked.add(entry.by)
        if getattr(command, "title", None):
            self.titled.add(entry.by)

    def append(self, by: str, command: Command) -> None:
        at, nobody = self.last.at, Attendance(0)
        scene = Scene(nobody, at - self.last.lost)
        entry, (room, _) = journal.decide(self.room, by, command, scene, at, bytes)
        commits.store(self.db, [write_of(self.room, room, entry, nobody, None, False)])
        self.room = room


def _owner(replayed: _Replayed, person: str, visited: int) -> str:
    """A browser owns the first person that it held in a room, unless they shut its profile out."""
    db, browser = replayed.db, replayed.first_browser.get(person)
    if browser:
        profile = owners.visit(db, browser, "", visited)
        theirs = set(db.scalars(select(browsers.c.key).where(browsers.c.profile == profile)))
        if person not in replayed.revoked or theirs <= replayed.room.people[person].keys.keys():
            return profile
    return owners.new_profile(db, visited)


def _mend_room(db: Connection, room_id: str, visited: int) -> _Replayed:
    replayed = _Replayed(db, room_id)
    room = replayed.room
    known = set(db.scalars(select(members.c.person).where(members.c.room == room_id)))
    for person in room.people.values():
        if not (person.bot or person.id in known or (person.erased and person.gone)):
            entered = {"tournament": room.fixture and room.fixture.tournament, "entrant": person.id}
            profile = db.scalar(select(entrants.c.profile).filter_by(**entered))
            profile = profile or _owner(replayed, person.id, visited)
            owners.move(db, room_id, person.id, profile)
            nobodys = update(results).filter_by(room=room_id, person=person.id, profile=None)
            db.execute(nobodys.values(profile=profile))
    for outcome in replayed.ended:
        players = {seat: room.people[who.id] for seat, who in outcome.players.items()}
        result_queries.keep(db, outcome._replace(players=players))
    for person in room.people.values():
        if person.erased and person.id in replayed.titled:
            replayed.append(person.id, Erase())
    card = card_of(room, Attendance(0))
    db.execute(update(rooms).where(rooms.c.id == room_id).values(card._asdict()))
    return replayed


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


def _mend_table(replayed: _Replayed, tournament: Tournament, table: Table) -> Table:
    db, owned = replayed.db, _owners_in(replayed.db, tournament.id)
    for entrant in owned.keys() & replayed.room.people.keys():
        owners.move(db, table.room, entrant, owned[entrant])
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
    bodies = db.scalars(select(schema.tournaments.c.body))
    editions = [msgspec.json.decode(body, type=Tournament) for body in bodies]
    seasons: dict[str, list[Tournament]] = {}
    for edition in sorted(editions, key=lambda edition: edition.edition):
        seasons[edition.id] = [*seasons.pop(edition.previous or "", ()), edition]
    return list(seasons.values())


def run_if_wanted(db: Connection) -> None:
    if not db.execute(delete(facts).where(facts.c.name == WANTED)).rowcount:
        return
    visits = {row.id: row.visited for row in db.execute(select(rooms.c.id, rooms.c.visited))}
    now = max(visits.values(), default=0)

    def mended(room: str) -> _Replayed | None:
        try:
            return _mend_room(db, room, visits.pop(room)) if room in visits else None
        except journal.DAMAGE:
            log.warning("A damaged room is left as it is. `tablee check` names it.")
            return None

    for season in _seasons(db):
        previous = None
        for edition in _one_entrant_each(db, season, now):
            for table in [table for played in edition.rounds for table in played.tables]:
                if replayed := mended(table.room):
                    edition = edition.with_table(_mend_table(replayed, edition, table))
            previous = edition = carried(previous, edition) if previous else edition
            stored = update(schema.tournaments).filter_by(id=edition.id)
            db.execute(stored.values(body=msgspec.json.encode(edition).decode()))
    for room in list(visits):
        mended(room)
    db.execute(update(results).where(results.c.side.is_not(None)).values(stale=True))
    while rating.rate_again(db):
        pass
