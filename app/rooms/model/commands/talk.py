"""Chat."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from app.platform.clean_text import clean_message
from app.platform.refusal import RefusalError, require
from app.rooms.model import deals, roster
from app.rooms.model.chat import SPECTATORS, TABLE, Message, Pointing
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect, sendable
from app.rooms.model.room import Room
from engine.chat.deals.meaning import Meaning, Pledge
from engine.chat.marks import BadMarksError, read_marks
from engine.chat.phrases import QUICK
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
    plain: bool = False
    """Its writer wants no deal read in it."""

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
            return clean if wordless else self._typed(room, by, clean)
        require(self.phrase in QUICK, "bad_command", f"The phrases are {', '.join(QUICK)}.")
        about = (self.about or "") if "{about}" in QUICK[self.phrase] else None
        if about is not None:
            roster.require_seat(room, about)
        return replace(clean, phrase=self.phrase, about=about)

    def _typed(self, room: Room, by: str, clean: "Chat") -> "Chat":
        text = clean_message(self.text or "")
        found = deals.reading(room, by, clean.to, text)
        if self.plain or clean.announce or not any(found):
            return replace(clean, text=text)
        meaning, pledge = found
        return Deal(
            id=self.id,
            text=text,
            to=clean.to,
            marks=clean.marks,
            meaning=meaning,
            pledge=pledge,
            in_full=deals.countering(room, room.seat_of(by), meaning),
        )

    def _marks(self, room: Room) -> list[Json] | None:
        if self.marks is None:
            return None
        try:
            marks = read_marks(room.rules, self.marks)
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
            listens = to in room.humans() or room.status == "playing"
            require(listens, "not_allowed", "A bot listens only during a game.")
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


class Deal(Chat, frozen=True, tag="deal"):
    """A typed line in which a deal was read. Between people it changes no alliance or promise."""

    meaning: Meaning | None = None
    pledge: Pledge | None = None
    in_full: Meaning | None = None

    def says(self, room: Room, by: str) -> Message:
        said = replace(super().says(room, by), meaning=self.meaning, pledge=self.pledge)
        said = replace(said, number=room.play.number, in_full=self.in_full)
        return replace(said, asks=self.meaning.other not in room.humans()) if self.meaning else said

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        if self.meaning is None:
            return Effect(room)
        return Effect(
            deals.noted(room, room.player_seat(by), self.in_full or self.meaning, context.seq)
        )

    def anonymous(self) -> Self:
        return replace(super().anonymous(), pledge=None)


@sendable
class Reveal(Command, frozen=True, tag="reveal"):
    """A player opens their whispers of a finished game."""

    number: int

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        require(1 <= self.number <= len(room.results), "not_allowed", "That game is not over.")
        result = room.results[self.number - 1]
        require(by in map(result.player, result.seats), "not_allowed", "Only its players can.")
        return self

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        results = (
            replace(r, revealed={by: context.seq} | r.revealed) if r.number == self.number else r
            for r in room.results
        )
        return Effect(replace(room, results=tuple(results)))
