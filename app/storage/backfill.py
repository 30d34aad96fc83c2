"""Profiles and results for the rooms of a release that had neither.

Migration 0003 asks for this. It is not in the migration because it replays logs with today's code.
"""

import logging

from sqlalchemy import Connection, delete, select, update

from app.rooms.live.writes import card_of
from app.rooms.model import journal, outcomes
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.account import AddKey, KeepKey
from app.rooms.model.commands.entering import Entering
from app.rooms.model.journal import Entry
from app.rooms.model.outcomes import Outcome
from app.rooms.model.room import Room
from app.rooms.ports import Arrival
from app.storage import profiles, results
from app.storage.schema import devices, entries, facts, rooms

log = logging.getLogger(__name__)
WANTED = "backfill_profiles"


def _arrival(room: Room, entry: Entry, cookies: set[str]) -> Arrival | None:
    """A browser owns the first person that it held in a room. The others were its guests."""
    command = entry.command
    if isinstance(command, Entering) and len(command.keys) == 2:
        anchor, browser = command.keys
    elif isinstance(command, AddKey) and command.key in cookies:
        anchor, browser = next(iter(room.people[entry.by].keys)), command.key
    else:
        return None
    return Arrival(browser, "", None if room.holding(browser) else anchor)


def _backfill(db: Connection, room_id: str, visited: int) -> list[Outcome]:
    cookies = set(db.scalars(select(devices.c.key).where(devices.c.room == room_id)))
    bodies = db.scalars(
        select(entries.c.body).where(entries.c.room == room_id).order_by(entries.c.seq)
    )
    room, ended = Room(room_id), []
    for entry in map(journal.load_entry, bodies.all()):
        if arrival := _arrival(room, entry, cookies):
            profiles.arrive(db, room_id, entry.by, arrival, visited)
        if isinstance(entry.command, KeepKey):
            profiles.unanchor(db, room_id, entry.by)
        before, room = room, journal.replay(room, entry).room
        if room.results is not before.results:
            ended.append(outcomes.of_last_game(room, entry.at))
    card = card_of(room, Attendance(0))
    db.execute(update(rooms).where(rooms.c.id == room_id).values(card._asdict()))
    erased = {person.id: person for person in room.people.values() if person.erased}
    for outcome in ended:
        outcome.placings[:] = [p._replace(erased=p.person in erased) for p in outcome.placings]
    return ended


def run_if_wanted(db: Connection) -> None:
    if not db.execute(delete(facts).where(facts.c.name == WANTED)).rowcount:
        return
    ended: list[Outcome] = []
    for room_id, visited in db.execute(select(rooms.c.id, rooms.c.visited)).all():
        try:
            ended += _backfill(db, room_id, visited)
        except (ValueError, LookupError, AssertionError):
            log.warning("A damaged room has no results. `tablee check` names it.")
    for outcome in sorted(ended, key=lambda outcome: outcome.ended):
        results.keep(db, outcome)
