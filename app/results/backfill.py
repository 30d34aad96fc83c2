"""Profiles and verdicts for the rooms of earlier releases.

Migration 0007 asks for this. It is not in the migration because it replays logs with today's code.
"""

import logging
from collections.abc import Callable

from sqlalchemy import Connection, delete, select, update

from app.people import owners
from app.people.tables import browsers
from app.platform.db.tables import facts
from app.platform.hooks import Hook
from app.results import rerating
from app.results import sql as result_queries
from app.results.tables import results
from app.rooms.live.writes import row_of, write_of
from app.rooms.model import journal, outcomes
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.account import AddKey, Erase, KeepKey
from app.rooms.model.commands.base import CheckContext, Command
from app.rooms.model.commands.entering import Entering
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.sql import commits
from app.rooms.sql.members import move
from app.rooms.tables import devices, entries, members, rooms

log = logging.getLogger(__name__)
WANTED = "backfill_people"


class Replayed:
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
        context = CheckContext(nobody, at - self.last.lost)
        entry, (room, _) = journal.decide(self.room, by, command, context, at, bytes)
        commits.store(self.db, [write_of(self.room, room, entry, nobody, None, False)])
        self.room = room


Mend = Callable[[str, dict[str, str]], Replayed | None]
"""Mends a room, given the profiles that some of its people are known to have."""
first: Hook[[Connection, Mend, int], None] = Hook()
"""For a feature that has rooms of its own to mend. It is also given the latest visit's time."""


def _owner(replayed: Replayed, person: str, visited: int) -> str:
    """A browser owns the first person that it held in a room, unless they shut its profile out."""
    db, browser = replayed.db, replayed.first_browser.get(person)
    if browser:
        profile = owners.visit(db, browser, "", visited)
        theirs = set(db.scalars(select(browsers.c.key).where(browsers.c.profile == profile)))
        if person not in replayed.revoked or theirs <= replayed.room.people[person].keys.keys():
            return profile
    return owners.new_profile(db, visited)


def _mend_room(db: Connection, room_id: str, visited: int, profiles: dict[str, str]) -> Replayed:
    replayed = Replayed(db, room_id)
    room = replayed.room
    known = set(db.scalars(select(members.c.person).where(members.c.room == room_id)))
    for person in room.people.values():
        if not (person.bot or person.id in known or (person.erased and person.gone)):
            profile = profiles.get(person.id) or _owner(replayed, person.id, visited)
            move(db, room_id, person.id, profile)
            nobodys = update(results).filter_by(room=room_id, person=person.id, profile=None)
            db.execute(nobodys.values(profile=profile))
    for outcome in replayed.ended:
        players = {seat: room.people[who.id] for seat, who in outcome.players.items()}
        result_queries.keep(db, outcome._replace(players=players))
    for person in room.people.values():
        if person.erased and person.id in replayed.titled:
            replayed.append(person.id, Erase())
    row = row_of(room, Attendance(0))
    db.execute(update(rooms).where(rooms.c.id == room_id).values(row._asdict()))
    return replayed


def run_if_wanted(db: Connection) -> None:
    if not db.execute(delete(facts).where(facts.c.name == WANTED)).rowcount:
        return
    visits = {row.id: row.visited for row in db.execute(select(rooms.c.id, rooms.c.visited))}
    now = max(visits.values(), default=0)

    def mended(room: str, profiles: dict[str, str]) -> Replayed | None:
        try:
            return _mend_room(db, room, visits.pop(room), profiles) if room in visits else None
        except journal.DAMAGE:
            log.warning("A damaged room is left as it is. `tablee check` names it.")
            return None

    first(db, mended, now)
    for room in list(visits):
        mended(room, {})
    db.execute(update(results).where(results.c.side.is_not(None)).values(stale=True))
    while rerating.rate_again(db):
        pass
