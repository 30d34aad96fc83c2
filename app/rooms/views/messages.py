"""How a chat message is shown."""

from datetime import UTC, datetime

import msgspec

from app.rooms.model.chat import Page, Posted
from app.rooms.model.room import Room
from app.rooms.views import wire
from app.rooms.views.wire import ChatMessage, ChatPage, Named, name_of, named
from engine.chat.deals.meaning import Meaning, Pledge
from engine.chat.phrases import PHRASES, VOICES
from engine.game import Json

_LINES = {
    "offer": "offers {about} an alliance",
    "withdraw": "withdraws the offer to {about}",
    "accept": "makes an alliance with {about}",
    "decline": "declines the offer of {about}",
    "break": "ends the alliance with {about}",
    "betray": "betrays {about}",
    "promise": "gives {about} a promise",
    "renew": "agrees on new terms with {about}",
    "expire": "is no longer allied with {about}: the time is up",
    "no_rematch": "won't play the next game",
    "given_back": "has had their seat given back by the organiser, on a new link",
}


def timestamp(at: int) -> str:
    return datetime.fromtimestamp(at // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _named(room: Room, person: str | None) -> Named | None:
    return None if person is None else named(room.people[person])


def _described(marks: list[Json]) -> str:
    return "points at " + ", ".join(" to ".join(mark.values()) for mark in marks)


def meaning(read: Meaning | None) -> wire.Meaning | None:
    return msgspec.convert(read.wire(), wire.Meaning) if read else None


def pledge(read: Pledge | None) -> wire.Pledge | None:
    return msgspec.convert(read.wire(), wire.Pledge) if read else None


def message(room: Room, posted: Posted) -> ChatMessage:
    seq, at, said = posted
    template = _LINES[said.line] if said.line else PHRASES.get(said.phrase or "", "")
    template = VOICES.get(room.people[said.person].temper or "", {}).get(
        said.phrase or "", template
    )
    template += f" That makes {said.again + 1} times." if said.again else ""
    pointing = said.pointing
    words = said.text or template.format(about=said.about)
    return ChatMessage(
        **name_of(room.people[said.person]),
        seq=seq,
        at=timestamp(at),
        seat=said.seat,
        to=said.to,
        recipient=_named(room, said.recipient),
        text=words or _described(pointing.marks if pointing else []),
        wordless=not words,
        phrase=said.phrase,
        line=said.line,
        about=said.about,
        about_person=_named(room, said.about_person),
        ends=said.ends,
        terms=said.terms,
        counter=said.counter,
        announcement=said.announcement,
        standin=said.standin,
        promise=said.promise,
        meaning=meaning(said.meaning),
        pledge=pledge(said.pledge),
        in_full=meaning(said.in_full),
        understood=meaning(said.understood),
        again=said.again,
        others=said.others,
        marks=pointing.marks if pointing else None,
        number=pointing.number if pointing else said.number,
        game=pointing.game if pointing else None,
        state=pointing.state if pointing else None,
        ply=pointing.state["ply"] if pointing else None,
    )


def page(room: Room, found: Page) -> ChatPage:
    shown = [message(room, posted) for posted in found.messages]
    return ChatPage(chat=shown, earlier=found.before > 0, before=found.before)
