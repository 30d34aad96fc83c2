"""All that must be committed with an entry."""

from functools import partial
from typing import NamedTuple

from app.platform.hooks import Hook
from app.rooms.model import journal, pool, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.rows import Also, DirectoryRow, Write
from app.rooms.sql.directory import note_listing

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


@committing.add
def _listing(change: Change) -> Also | None:
    """A listed room notes when it began to wait for players, and when one was seated."""
    before, room, entry, _ = change
    if not room.hosting.listed:
        return None
    times: dict[str, int | None] = {}
    now, pooled = entry.at - entry.lost, pool.pool_of(room)
    if pooled and pooled != pool.pool_of(before):
        times["pooled"] = entry.at
    seated = room.seats is not before.seats and {*pool.keepers(room)} - {*pool.keepers(before)}
    if seated or not before.hosting.listed or room.slow != before.slow:
        times["attended"] = None if room.slow else now
    return partial(note_listing, room.id, times) if times else None


def _due(room: Room) -> int | None:
    if waiting.plays_unwatched(room) and waiting.left_to_bots(room):
        return 0
    grace = room.fixture.grace if room.fixture and waiting.expected(room) else None
    returns = (holiday.ends for holiday in room.timing.holidays.values())
    return min(filter(None, (waiting.deadline(room), grace, *returns)), default=None)


def row_of(room: Room, attendance: Attendance) -> DirectoryRow:
    """It leaves out a connected player's turn, so that a live game seldom changes it."""
    person = waiting.awaited(room)
    return DirectoryRow(
        started=room.play.first > 0,
        listed=room.hosting.listed,
        due=_due(room),
        running=room.status == "playing",
        awaited=person if room.slow or person not in attendance else None,
        waiting=room.status == "waiting",
        pool=pool.pool_of(room),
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
