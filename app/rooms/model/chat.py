"""Messages, and who may read them."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from app.rooms.model.parts import Pair
from app.rooms.model.room import Room
from engine.chat.deals.meaning import Meaning, Pledge
from engine.game import Json

KEPT = 200
TABLE = "table"
SPECTATORS = "spectators"


class Pointing(Struct, frozen=True):
    """Marks on the board, with the public state that they were made on."""

    marks: list[Json]
    number: int
    game: str
    state: Json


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
    ends: tuple[Pair, ...] = ()
    """The alliances that a new one ended: each of its two seats, with its former ally."""
    terms: Json = {}
    counter: bool = False
    """This offer replaces one from the other side."""
    promise: bool = False
    """This betrayal breaks a promise, and hits no ally."""
    standin: bool = False
    """This betrayal is a stand-in's, which had no other move."""
    pointing: Pointing | None = None
    announcement: bool = False
    asks: bool = False
    """It is said to a bot, which owes an answer."""
    answers: int = 0
    """The `seq` of the line that a bot is answering."""
    again: int = 0
    """How often this bot has said the same to this person, in this game."""
    meaning: Meaning | None = None
    pledge: Pledge | None = None
    in_full: Meaning | None = None
    """A counter-offer's meaning, with the terms that it leaves as they were."""
    understood: Meaning | None = None
    number: int | None = None
    """The game in which a deal was read."""
    others: tuple[str, ...] = ()
    """The seats that a betrayal wrongs, besides `about`."""

    @property
    def announced(self) -> bool:
        """The server tells it to the table. It holds nobody's words, so nobody can erase it."""
        return self.line is not None and self.recipient is None

    @property
    def channel(self) -> str:
        return " ".join(sorted((self.person, self.recipient))) if self.recipient else self.to


class Posted(NamedTuple):
    seq: int
    at: int
    message: Message


def readable_until(room: Room, channel: str, person: str | None) -> float:
    """The last `seq` that this viewer may read in a channel: 0 for none, infinity for all."""
    if channel == SPECTATORS:
        # Someone without a name could be a player in a second window.
        barred = room.seat_of(person) or (person is None and room.status == "playing")
        return room.usage.opened if barred and room.status != "over" else math.inf
    return math.inf if channel == TABLE or person in channel.split() else 0


def withheld(room: Room, posted: Posted, person: str) -> bool:
    """It is a whisper from before their seat was given back, to whoever holds the new link."""
    return posted.message.recipient is not None and posted.seq <= room.people[person].whispers_after


def readable(room: Room, posted: Posted, person: str | None) -> bool:
    message = posted.message
    if posted.seq > readable_until(room, message.channel, person):
        return False
    if person and withheld(room, posted, person):
        return False
    return heard(room, message, person)


def heard(room: Room, message: Message, person: str | None) -> bool:
    """Its sender is neither muted by this person nor hidden by the host."""
    muted = person is not None and message.person in room.people[person].muted
    return message.announced or not (muted or room.people[message.person].hidden)


class ChatLog:
    """The latest messages of each channel, so that a busy one can't push out another's."""

    def __init__(self, messages: Iterable[Posted] = ()) -> None:
        self._channels: dict[str, deque[Posted]] = defaultdict(lambda: deque(maxlen=KEPT + 1))
        self.questions: dict[int, Posted] = {}
        """The lines that a bot has yet to answer, by `seq`."""
        for posted in sorted(messages):
            self.add(posted)

    def add(self, posted: Posted) -> None:
        message, channel = posted.message, posted.message.channel
        self._channels[channel].append(posted)
        if message.asks:
            self.questions[posted.seq] = posted
        for seq in [seq for seq in self.questions if seq <= message.answers]:
            del self.questions[seq]

    def latest(self, channel: str) -> int:
        """The `seq` of a channel's last message, or 0."""
        messages = self._channels.get(channel)
        return messages[-1].seq if messages else 0

    def erase(self, person: str) -> bool:
        """Drop someone's messages. True if any message named that person."""
        found = False
        self.questions = {n: p for n, p in self.questions.items() if p.message.person != person}
        for channel, messages in self._channels.items():
            found = found or any(
                person in (m.person, m.recipient, m.about_person) for _, _, m in messages
            )
            kept = [p for p in messages if p.message.person != person or p.message.announced]
            self._channels[channel] = deque(kept, maxlen=KEPT + 1)
        return found

    def channels(self) -> list[str]:
        return list(self._channels)

    def read(self, room: Room, person: str | None) -> "Page":
        return page(room, person, self._channels.values())


class Page(NamedTuple):
    messages: list[Posted]
    before: int
    """There may be more to read before this `seq`. 0 if there is not."""


def page(room: Room, person: str | None, channels: Iterable[Sequence[Posted]]) -> Page:
    """The latest that a viewer may read, with no gap. A channel that goes on has `KEPT` + 1."""
    found, floor = [], 0
    for messages in channels:
        if len(messages) > KEPT:
            limit = readable_until(room, messages[0].message.channel, person)
            floor = max(floor, int(min(messages[0].seq, limit)))
        found += [posted for posted in messages if readable(room, posted, person)]
    found.sort()
    if len(found) > KEPT:
        floor = max(floor, found[-KEPT - 1].seq)
    shown = [posted for posted in found if posted.seq > floor]
    return Page(shown, floor and floor + 1)
