"""Messages, and who may read them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import Struct

from app.rooms.model.room import Person, Room
from engine.game import Json
from engine.phrases import PHRASES

KEPT = 200
TABLE = "table"
SPECTATORS = "spectators"

_LINES = {
    "offer": "offers {about} an alliance",
    "withdraw": "withdraws the offer to {about}",
    "accept": "makes an alliance with {about}",
    "decline": "declines the offer of {about}",
    "break": "ends the alliance with {about}",
    "betray": "betrays {about}",
}


class Message(Struct, frozen=True, omit_defaults=True):
    """It holds no name: those are looked up when it is shown, so that they can be erased."""

    person: str
    to: str
    seat: str | None = None
    recipient: str | None = None
    """The person who held the seat `to`, for a whisper."""
    text: str | None = None
    phrase: str | None = None
    line: str | None = None
    about: str | None = None
    about_person: str | None = None
    """Who held the seat `about`."""

    @property
    def channel(self) -> str:
        return " ".join(sorted((self.person, self.recipient))) if self.recipient else self.to


class Posted(NamedTuple):
    seq: int
    at: int
    message: Message


def named(person: Person) -> Json:
    """How a person appears, anywhere."""
    shown: Json = {"person": person.id, "name": person.name}
    if person.tag:
        shown["tag"] = person.tag
    if person.erased:
        shown["erased"] = True
    if person.bot:
        shown["bot"] = person.bot
    return shown


def readable(room: Room, posted: Posted, person: str | None, seated: bool) -> bool:
    message = posted.message
    announced = message.line is not None and message.recipient is None
    if person is not None and not announced and message.person in room.people[person].muted:
        return False
    if message.recipient is not None:
        return person in (message.person, message.recipient)
    if message.to == SPECTATORS and seated:
        return room.status == "over" or posted.seq <= room.opened
    return True


def wire(room: Room, posted: Posted) -> Json:
    seq, at, message = posted
    author = room.people[message.person]
    template = _LINES[message.line] if message.line else PHRASES.get(message.phrase or "", "")
    fields = {
        "seq": seq,
        **named(author),
        "seat": message.seat,
        "to": message.to,
        "recipient": message.recipient and named(room.people[message.recipient]),
        "text": message.text or template.format(about=message.about),
        "phrase": message.phrase,
        "line": message.line,
        "about": message.about,
        "about_person": message.about_person and named(room.people[message.about_person]),
        "at": datetime.fromtimestamp(at // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    return {key: value for key, value in fields.items() if value is not None}


class ChatLog:
    """The latest messages of each channel, so that a busy one can't push out another's."""

    def __init__(self, messages: Iterable[Posted] = ()) -> None:
        self._channels: dict[str, deque[Posted]] = defaultdict(lambda: deque(maxlen=KEPT))
        for posted in messages:
            self.add(posted)

    def add(self, posted: Posted) -> None:
        self._channels[posted.message.channel].append(posted)

    def latest(self, channel: str) -> int:
        """The `seq` of a channel's last message, or 0."""
        messages = self._channels.get(channel)
        return messages[-1].seq if messages else 0

    def erase(self, person: str) -> bool:
        """Drop someone's messages. True if any message named that person."""
        found = False
        for channel, messages in self._channels.items():
            found = found or any(
                person in (m.person, m.recipient, m.about_person) for _, _, m in messages
            )
            kept = [posted for posted in messages if posted.message.person != person]
            self._channels[channel] = deque(kept, maxlen=KEPT)
        return found

    def read(self, room: Room, person: str | None) -> list[Json]:
        seated = room.seat_of(person) is not None
        found = sorted(
            posted
            for messages in self._channels.values()
            for posted in messages
            if readable(room, posted, person, seated)
        )
        return [wire(room, posted) for posted in found[-KEPT:]]
