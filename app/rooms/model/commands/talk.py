"""Chat."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from app.platform.clean_text import clean_message
from app.platform.refusal import RefusalError, require
from app.rooms.model import roster
from app.rooms.model.chat import SPECTATORS, TABLE, Message, Pointing
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.room import Room
from engine.alliances import Favour
from engine.chat.marks import BadMarksError, read_marks
from engine.chat.phrases import PHRASES, QUICK
from engine.game import Json

MAX_PLAYER_MESSAGES = 20_000


@sendable
class Chat(Command, frozen=True, tag="chat"):
    text: str | None = None
    phrase: str | None = None
    about: str | None = None
    marks: Any = None
    to: str | None = None
    person: str | None = None
    """Who the sender saw in the seat `to`."""
    announce: bool = False

    personal: ClassVar[bool] = True

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        if self.to not in (None, TABLE, SPECTATORS):
            roster.require_holder(room, self.to or "", self.person)
        seat = room.seat_of(by)
        announce = self.announce or (
            by == room.hosting.host and not seat and self.to in (None, TABLE)
        )
        if announce:
            roster.require_host(room, by)
            require(self.to in (None, TABLE), "bad_command", "An announcement is for the table.")
        to = TABLE if announce else self._audience(room, seat)
        clean = Chat(id=self.id, to=to, marks=self._marks(room), announce=announce)
        if self.phrase is None:
            wordless = clean.marks and not (self.text or "").strip()
            return clean if wordless else replace(clean, text=clean_message(self.text or ""))
        phrases = PHRASES if room.people[by].bot else QUICK
        require(self.phrase in phrases, "bad_command", f"The phrases are {', '.join(QUICK)}.")
        about = (self.about or "") if "{about}" in phrases[self.phrase] else None
        if about is not None:
            roster.require_seat(room, about)
        return replace(clean, phrase=self.phrase, about=about)

    def _marks(self, room: Room) -> list[Json] | None:
        if self.marks is None:
            return None
        try:
            marks = read_marks(room.play.game, self.marks)
        except BadMarksError as error:
            raise RefusalError("bad_command", str(error)) from None
        require(room.play.state is not None, "not_allowed", "There is no board to point at yet.")
        return marks

    def _audience(self, room: Room, seat: str | None) -> str:
        if seat is None:
            allowed = self.to in (None, SPECTATORS)
            require(allowed, "not_allowed", "Spectators write only to spectators.")
            return SPECTATORS
        full = room.usage.player_messages >= MAX_PLAYER_MESSAGES
        require(not full, "limit_reached", "This room's chat is full.")
        to = TABLE if self.to is None else self.to
        if to == SPECTATORS:
            over = room.status == "over"
            require(over, "not_allowed", "Players write to spectators once the game is over.")
        elif to != TABLE:
            roster.require_seat(room, to)
            allowed = to != seat and room.seats[to] is not None
            require(allowed, "not_allowed", "A whisper goes to someone else at the table.")
            understood = room.status == "playing" and (self.phrase or self.marks)
            reason = "A bot understands phrases and marks, during a game."
            require(to in room.humans() or understood, "not_allowed", reason)
        return to

    def says(self, room: Room, by: str) -> Message:
        assert self.to is not None
        recipient = room.holder(self.to)
        return Message(
            by,
            self.to,
            room.seat_of(by),
            room.seats.get(self.to),
            self.text,
            self.phrase,
            about=self.about,
            pointing=self.marks
            and Pointing(
                self.marks, room.play.number, room.play.game, room.rules.view(room.play.state, None)
            ),
            announcement=self.announce,
            asks=bool(recipient and recipient.bot and not room.people[by].bot),
        )

    def stored(self) -> Self:
        return self.anonymous()

    def anonymous(self) -> Self:
        return replace(self, text=None, phrase=None, about=None, marks=None)


class Answer(Command, frozen=True, tag="answer"):
    """A bot's reply to a whisper, with what it has said that it will do."""

    to: str
    person: str
    asked: int
    """The `seq` of the whisper."""
    phrase: str
    about: str | None = None
    favour: Favour | None = None

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        room.player_seat(by)
        require(room.status == "playing", "not_allowed", "The game is over.")
        roster.require_holder(room, self.to, self.person)
        return self

    def says(self, room: Room, by: str) -> Message:
        said = Message(by, self.to, room.seat_of(by), self.person, None, self.phrase)
        return replace(said, about=self.about, answers=self.asked)

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.favour is None:
            return Effect(room)
        return Effect(room.with_alliances(diplomacy=room.alliances.diplomacy.granting(self.favour)))
