"""What people tell the operator. A report holds only what its sender can see, and has chosen."""

from typing import NamedTuple

from app.admin.sql import AdminStore
from app.admin.values import Report
from app.platform import credentials
from app.platform.clean_text import clean_message
from app.platform.refusal import RefusalError, require
from app.rooms.live.room import LiveRoom
from app.rooms.views import messages

MOST_FOR_A_ROOM = 50


class Subject(NamedTuple):
    """What is reported: a room or another place, a name there, or a message."""

    room: str | None = None
    place: str | None = None
    person: str | None = None
    name: str | None = None
    quote: str | None = None
    circle: str | None = None


async def in_room(
    live: LiveRoom, reporter: str | None, person: str | None, seq: int | None
) -> Subject:
    """A message, or else a person's name, or else the room."""
    room, quote = live.room, None
    if seq is not None:
        readable = (await live.earlier_chat(reporter, seq + 1)).messages
        if not readable or readable[-1].seq != seq:
            raise RefusalError("not_found", "You can't read such a message.")
        said = messages.message(room, readable[-1])
        person, quote = said.person, said.text
    require(person is None or person in room.people, "not_found", "There is no such person here.")
    return Subject(room.id, None, person, room.people[person].name if person else None, quote)


async def report(
    store: AdminStore, subject: Subject, note: str, profile: str | None, now: int
) -> None:
    note = clean_message(note) if note.strip() else ""
    made = Report(credentials.new_id(), at=now, note=note, profile=profile, **subject._asdict())
    added = await store.add_report(made, MOST_FOR_A_ROOM)
    require(added, "limit_reached", "This has been reported many times already.")
