"""All that must be committed with an entry."""

from typing import NamedTuple

from app.platform.hooks import Hook
from app.rooms.model import journal, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.rows import Also, DirectoryRow, Write

SNAPSHOT_EVERY = 64


class Change(NamedTuple):
    before: Room
    room: Room
    entry: Entry
    attendance: Attendance

    @property
    def decides_a_game(self) -> bool:
        """It ends one, or corrects its verdict."""
        return self.room.results is not self.before.results


committing: Hook[[Change], Also | None] = Hook()
"""How a feature stores something of its own with an entry. It is asked for every move."""


def _due(room: Room) -> int | None:
    if waiting.plays_unwatched(room) and waiting.left_to_bots(room):
        return 0
    grace = room.fixture.grace if room.fixture and waiting.expected(room) else None
    return min(filter(None, (waiting.deadline(room), grace)), default=None)


def row_of(room: Room, attendance: Attendance) -> DirectoryRow:
    """It leaves out a connected player's turn, so that a live game seldom changes it."""
    person = waiting.awaited(room)
    return DirectoryRow(
        started=room.play.first > 0,
        listed=room.hosting.listed,
        due=_due(room),
        running=room.status == "playing",
        awaited=person if room.slow or person not in attendance else None,
    )


def write_of(
    before: Room,
    room: Room,
    entry: Entry,
    attendance: Attendance,
    row: DirectoryRow | None,
    fresh: bool,
) -> Write:
    """`row` is the new one, if it has changed. `fresh` asks for a snapshot."""
    command = entry.command
    erasing = command.scrubs
    # A snapshot lists everyone, so a crowded room takes them less often.
    interval = SNAPSHOT_EVERY * (1 + len(room.people) // SNAPSHOT_EVERY)
    return Write(
        room=room.id,
        seq=entry.seq,
        person=entry.by,
        command_id=command.id,
        channel=entry.message.channel if entry.message else None,
        personal=command.personal or entry.message is not None,
        body=journal.dump_entry(entry),
        at=entry.at,
        row=row,
        snapshot=journal.dump_room(room) if erasing or fresh or entry.seq % interval == 0 else None,
        scrub=journal.anonymous if erasing else None,
        vanishes=isinstance(command, Vanish),
        also=[also for also in committing(Change(before, room, entry, attendance)) if also],
    )
