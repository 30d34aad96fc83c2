"""What bots say."""

from msgspec.structs import replace

from app.platform.refusal import require
from app.rooms.model import deals, roster
from app.rooms.model.chat import TABLE, Message
from app.rooms.model.commands.base import ApplyContext, CheckContext, Command, Effect
from app.rooms.model.commands.promises import given
from app.rooms.model.room import Room
from engine.chat.deals.meaning import Meaning, Pledge
from engine.chat.phrases import VOICES


class Answer(Command, frozen=True, tag="answer"):
    """A bot's line, with the promises that it makes and takes. See `engine.Reply`."""

    to: str
    phrase: str
    person: str | None = None
    """Whom it answers or whispers to."""
    asked: int = 0
    """The `seq` of what it answers. A line that answers nothing is said once in a game."""
    about: str | None = None
    understood: Meaning | None = None
    promise: Pledge | None = None
    ask: Meaning | None = None
    taken: Pledge | None = None

    def wording(self, room: Room, by: str) -> str:
        """The same for two lines that one reader would hear as the same."""
        temper = room.people[by].temper
        voice = temper if self.phrase in VOICES.get(temper or "", ()) else ""
        return f"{self.person or TABLE} {self.phrase} {self.about} {voice}"

    def is_stale(self, room: Room, by: str) -> bool:
        return not self.asked and self.wording(room, by) in room.alliances.said

    def check(self, room: Room, by: str, context: CheckContext) -> Command:
        seat, other = room.player_seat(by), room.seat_of(self.person)
        require(room.status == "playing", "not_allowed", "The game is over.")
        require(not self.is_stale(room, by), "not_allowed", "That has been said.")
        if self.to != TABLE:
            roster.require_holder(room, self.to, self.person)
        words = ((seat, self.promise), (other, self.taken))
        free = all(who and deals.promise_of(room, who, word) for who, word in words if word)
        require(free, "not_allowed", "That can't be promised now.")
        return self

    def says(self, room: Room, by: str) -> Message:
        recipient = None if self.to == TABLE else self.person
        said = Message(by, self.to, room.seat_of(by), recipient, None, self.phrase)
        return replace(
            said,
            about=self.about,
            answers=self.asked,
            again=room.alliances.said.get(self.wording(room, by), {}).get(by, 0),
            understood=self.understood,
            meaning=self.ask,
            pledge=self.promise,
        )

    def apply(self, room: Room, by: str, context: ApplyContext) -> Effect:
        seat, other, said = room.player_seat(by), room.seat_of(self.person), room.alliances.said
        wording = self.wording(room, by)
        times = said.get(wording, {})
        room = room.with_alliances(said={**said, wording: {**times, by: times.get(by, 0) + 1}})
        if other and self.understood:
            room = deals.settled(room, seat, other)
        if self.ask:
            return Effect(deals.noted(room, seat, self.ask, context.seq, self.promise))
        for who, word in ((seat, self.promise), (other, self.taken)):
            room = given(room, deals.promise_of(room, who, word)) if who and word else room
        return Effect(room)
