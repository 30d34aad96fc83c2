"""All that must be committed with an entry."""

from app.rooms.model import journal, notices, outcomes, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.account import Rename
from app.rooms.model.commands.identity import Renamed, Vanish
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room
from app.rooms.ports import Card, Letter, Write

SNAPSHOT_EVERY = 64


def _due(room: Room) -> int | None:
    if waiting.plays_unwatched(room) and waiting.left_to_bots(room):
        return 0
    grace = room.fixture.grace if room.fixture and waiting.expected(room) else None
    return min(filter(None, (waiting.deadline(room), grace)), default=None)


def card_of(room: Room, attendance: Attendance) -> Card:
    """It leaves out a connected player's turn, so that a live game seldom changes it."""
    person = waiting.awaited(room)
    return Card(
        started=room.play.first > 0,
        listed=room.hosting.listed,
        due=_due(room),
        running=room.status == "playing",
        awaited=person if room.slow or person not in attendance else None,
    )


def _letter(room: Room, entry: Entry, notice: notices.Notice) -> Letter:
    later = notices.reminder_time(room) if notice.kind == "reminder" else None
    due = entry.at if later is None else later + entry.lost
    keys = tuple(room.people[notice.person].keys)
    return Letter(notice, keys, due, by_mail=room.slow)


def write_of(
    before: Room, room: Room, entry: Entry, attendance: Attendance, card: Card | None, fresh: bool
) -> Write:
    """`card` is the new one, if it has changed. `fresh` asks for a snapshot."""
    command = entry.command
    erasing = command.scrubs
    renames = erasing or isinstance(command, Rename | Renamed)
    # A snapshot lists everyone, so a crowded room takes them less often.
    interval = SNAPSHOT_EVERY * (1 + len(room.people) // SNAPSHOT_EVERY)
    ended = room.results is not before.results
    return Write(
        room=room.id,
        seq=entry.seq,
        person=entry.by,
        command_id=command.id,
        channel=entry.message.channel if entry.message else None,
        personal=command.personal or entry.message is not None,
        body=journal.dump_entry(entry),
        at=entry.at,
        card=card,
        snapshot=journal.dump_room(room) if erasing or fresh or entry.seq % interval == 0 else None,
        scrub=journal.anonymous if erasing else None,
        renamed=room.people.get(entry.by) if renames else None,
        vanishes=isinstance(command, Vanish),
        outcome=outcomes.of_last_game(room, entry.at) if ended else None,
        letters=[_letter(room, entry, n) for n in notices.caused(before, room, entry, attendance)],
    )
