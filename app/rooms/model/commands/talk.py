"""Chat."""

from typing import ClassVar, Self

from msgspec.structs import replace

from app.refusal import require
from app.rooms.model import roster
from app.rooms.model.chat import SPECTATORS, TABLE, Message
from app.rooms.model.commands.base import Command, Scene
from app.rooms.model.room import Room
from app.rooms.model.text import clean_message
from engine.phrases import PHRASES, QUICK

MAX_PLAYER_MESSAGES = 20_000


class Chat(Command, frozen=True, tag="chat"):
    text: str | None = None
    phrase: str | None = None
    about: str | None = None
    to: str | None = None
    person: str | None = None
    """Who the sender saw in the seat `to`."""

    personal: ClassVar[bool] = True

    def check(self, room: Room, by: str, scene: Scene) -> Command:
        if self.to not in (None, TABLE, SPECTATORS):
            roster.require_holder(room, self.to or "", self.person)
        to = self._audience(room, room.seat_of(by))
        if self.phrase is None:
            return Chat(id=self.id, to=to, text=clean_message(self.text or ""))
        phrases = PHRASES if room.people[by].bot else QUICK
        require(self.phrase in phrases, "bad_command", f"The phrases are {', '.join(QUICK)}.")
        about = (self.about or "") if "{about}" in phrases[self.phrase] else None
        if about is not None:
            roster.require_seat(room, about)
        return Chat(id=self.id, to=to, phrase=self.phrase, about=about)

    def _audience(self, room: Room, seat: str | None) -> str:
        if seat is None:
            allowed = self.to in (None, SPECTATORS)
            require(allowed, "not_allowed", "Spectators write only to spectators.")
            return SPECTATORS
        full = room.player_messages >= MAX_PLAYER_MESSAGES
        require(not full, "limit_reached", "This room's chat is full.")
        to = TABLE if self.to is None else self.to
        if to == SPECTATORS:
            over = room.status == "over"
            require(over, "not_allowed", "Players write to spectators once the game is over.")
        elif to != TABLE:
            roster.require_seat(room, to)
            allowed = to != seat and to in room.humans()
            require(allowed, "not_allowed", "A whisper goes to another person at the table.")
        return to

    def says(self, room: Room, by: str) -> Message:
        assert self.to is not None
        recipient = room.seats.get(self.to)
        return Message(
            by, self.to, room.seat_of(by), recipient, self.text, self.phrase, about=self.about
        )

    def anonymous(self) -> Self:
        return replace(self, text=None, phrase=None, about=None)
