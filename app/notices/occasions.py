"""Whom an entry concerns who is not there to see it, and until when it is news."""

from typing import Literal, NamedTuple

from msgspec import Struct

from app.platform.durations import HOUR, MINUTE, SECOND
from app.rooms.model import chat, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.journal import Entry
from app.rooms.model.room import Room

Kind = Literal["turn", "reminder", "offer", "whisper", "full", "start", "end", "rematch"]
REMINDER_AT_MOST = 12 * HOUR
"""A reminder comes with a quarter of the clock left, or this much."""
REMINDED_FROM = 2 * MINUTE
"""In a live room, a shorter clock has no reminder."""


class Notice(Struct, frozen=True, omit_defaults=True):
    """It holds no text: that is made when it is sent, in its reader's language."""

    kind: Kind
    person: str
    number: int
    ply: int = 0
    """At which the turn began."""
    sender: str | None = None


def reminder_time(room: Room) -> int | None:
    """When to remind the actor, in play time."""
    deadline, allowed = waiting.deadline(room), (room.timing.clock or 0) * SECOND
    if deadline is None or (allowed < REMINDED_FROM and not room.slow):
        return None
    return deadline - min(allowed // 4, REMINDER_AT_MOST)


def _turn(room: Room) -> Notice | None:
    person = waiting.chooser(room)
    return (
        None if person is None else Notice("turn", person, room.play.number, room.timing.timer.ply)
    )


def _whispered(room: Room, entry: Entry) -> Notice | None:
    said = entry.message
    if said is None or said.recipient is None or said.line not in (None, "offer", "promise"):
        return None
    if not chat.readable(room, chat.Posted(entry.seq, entry.at, said), said.recipient):
        return None
    if said.line != "offer" and room.people[said.person].bot:
        return None
    return Notice(
        "offer" if said.line == "offer" else "whisper",
        said.recipient,
        room.play.number,
        0,
        said.person,
    )


def _starters(room: Room) -> set[str]:
    """The hosts for whose word a full table waits."""
    if room.status != "waiting" or room.fixture or room.hosting.matched or not room.seats:
        return set()
    full = all(
        who and (who == room.hosting.host or who in room.seating.ready)
        for who in room.seats.values()
    )
    return {who for who in (room.hosting.host, room.hosting.absent_host) if who} if full else set()


def caused(before: Room, room: Room, entry: Entry, attendance: Attendance) -> list[Notice]:
    """The notices of one entry. In a slow room, a turn's wait for a player who is looking."""
    found = []
    if before.status == "waiting" and not _starters(before):
        hosts = (who for who in _starters(room) - {entry.by} if not attendance.looking(who))
        found += [Notice("full", who, room.play.number) for who in hosts]
    absent = [person for person in room.humans().values() if not attendance.looking(person)]
    if not absent and not room.slow:
        return found
    turn = _turn(room)
    if turn and turn != _turn(before) and (turn.person in absent or room.slow):
        found.append(turn)
        if reminder_time(room) is not None:
            found.append(Notice("reminder", turn.person, turn.number, turn.ply))
    if (whispered := _whispered(room, entry)) and whispered.person in absent:
        found.append(whispered)
    if room.status != before.status:
        kinds: dict[str, Kind] = {"playing": "start", "over": "end", "waiting": "rematch"}
        # Whoever starts is told that it is their turn instead.
        told = (who for who in absent if who not in (entry.by, waiting.awaited(room)))
        found += [
            Notice(kinds[room.status], who, room.play.number, 0, entry.by or None) for who in told
        ]
    return found


def still_true(room: Room, notice: Notice) -> bool:
    if notice.kind == "full":  # A host may have no seat.
        return notice.number == room.play.number and notice.person in _starters(room)
    seat = room.seat_of(notice.person)
    if seat is None or notice.number != room.play.number:
        return False
    if notice.kind in ("turn", "reminder"):
        return _turn(room) == Notice("turn", notice.person, notice.number, notice.ply)
    if notice.kind == "offer":
        return room.alliances.diplomacy.offer(room.seat_of(notice.sender) or "", seat) is not None
    if notice.kind == "whisper":
        return not room.people[notice.sender or ""].erased
    if notice.kind == "rematch":
        return room.status == "waiting" and notice.person not in room.seating.ready
    return room.status == ("playing" if notice.kind == "start" else "over")


class PendingNotice(NamedTuple):
    """A notice for the outbox."""

    notice: Notice
    keys: tuple[str, ...]
    """Its person's credentials, which tell the browsers that may be sent it."""
    due: int
    by_mail: bool


def pending(room: Room, entry: Entry, notice: Notice) -> PendingNotice:
    later = reminder_time(room) if notice.kind == "reminder" else None
    due = entry.at if later is None else later + entry.lost
    keys = tuple(room.people[notice.person].keys)
    return PendingNotice(notice, keys, due, by_mail=room.slow)
