"""The talk of a finished game."""

from msgspec.structs import replace

from app.rooms.model import chat, journal
from app.rooms.model.chat import Posted
from app.rooms.model.commands.assistance import TakeBack
from app.rooms.model.commands.turns import Act
from app.rooms.model.room import Result, Room
from app.rooms.views import messages, wire


def _revealed(room: Room, result: Result, posted: Posted) -> bool:
    """Someone whose seat was given back can't open the whispers from before."""
    said = posted.message
    people = [room.people[who] for who in (said.person, said.recipient or said.person)]
    willing = (
        who.bot
        or (
            (opened := result.revealed.get(who.id, 0)) > 0
            and not posted.seq <= who.whispers_after < opened
        )
        for who in people
    )
    return bool(said.recipient and result.revealed and all(willing))


def talk(
    room: Room, result: Result, bodies: list[str], reader: str | None
) -> list[wire.ChatMessage]:
    """`bodies` are the stored entries from `result.first` to `result.last`."""
    found, ply = [], 0
    for entry in map(journal.load_entry, bodies):
        ply += isinstance(entry.command, Act | TakeBack)
        if entry.message is None:
            continue
        posted = Posted(entry.seq, entry.at, entry.message)
        opened = _revealed(room, result, posted) and chat.heard(room, entry.message, reader)
        if opened or chat.readable(room, posted, reader):
            found.append(replace(messages.message(room, posted), ply=ply, revealed=opened))
    return found
