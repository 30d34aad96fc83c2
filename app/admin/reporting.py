"""What people tell the operator. A report holds only what its sender can see, and has chosen."""

from app.admin.ports import AdminStore, Report
from app.refusal import RefusalError, require
from app.rooms.live.room import LiveRoom
from app.rooms.model import credentials
from app.rooms.model.text import clean_message
from app.rooms.views import messages

MOST_FOR_A_ROOM = 50


async def report(
    store: AdminStore,
    live: LiveRoom,
    reporter: str | None,
    now: int,
    note: str,
    person: str | None = None,
    seq: int | None = None,
) -> None:
    """Of a message, or else of a person's name, or else of the room."""
    room, quote = live.room, None
    if seq is not None:
        readable = (await live.earlier_chat(reporter, seq + 1)).messages
        if not readable or readable[-1].seq != seq:
            raise RefusalError("not_found", "You can't read such a message.")
        said = messages.message(room, readable[-1])
        person, quote = said.person, said.text
    require(person is None or person in room.people, "not_found", "There is no such person here.")
    name = room.people[person].name if person else None
    note = clean_message(note) if note.strip() else ""
    made = Report(credentials.new_id(), room.id, now, person, name, quote, note)
    added = await store.add_report(made, MOST_FOR_A_ROOM)
    require(added, "limit_reached", "This room has been reported many times already.")
