"""Bots in the chat: what a person's words to one count as, and what it says by itself."""

from msgspec.structs import replace

from app.platform.refusal import RefusalError, UnavailableError
from app.rooms.live.room import LiveRoom
from app.rooms.model import deals
from app.rooms.model.chat import TABLE, Message, Posted
from app.rooms.model.commands.alliances import Alliance, SeenTerms
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.bot_talk import Answer
from app.rooms.model.commands.promises import Promise
from app.rooms.model.room import Room
from engine.bots.situation import Remark, Reply, Request
from engine.bots.tempers import TEMPERS
from engine.chat.deals.meaning import USUAL_ROUNDS, Meaning
from engine.chat.phrases import courtesy
from engine.game import Json, present

_ACKNOWLEDGED = {"accept": "bot_agreed", "decline": "bot_pity", "break": "bot_parted"}


async def accepted(live: LiveRoom, by: str, command: Command) -> bool:
    """A refusal means that the room moved on while the bot thought."""
    try:
        await live.submit(by, command)
    except UnavailableError:
        raise
    except RefusalError:
        return False
    return True


def asked_of(said: Message) -> str:
    """The seat of the bot that must answer."""
    return said.meaning.other if said.meaning else said.to


def question(live: LiveRoom) -> Posted | None:
    """The earliest line of this game that a bot has yet to answer, from someone still seated."""
    room = live.room
    for seq, posted in sorted(live.chat.questions.items()):
        said = posted.message
        if room.status == "playing" and seq > room.play.first:
            bot = room.holder(asked_of(said))
            same = bot and bot.bot and said.recipient in (None, bot.id)
            if same and room.seat_of(said.person) == said.seat:
                return posted
        del live.chat.questions[seq]
    return None


def _terms(seat: str, meaning: Meaning) -> Json:
    strikes = dict.fromkeys((seat, meaning.other), meaning.seat) if meaning.seat else {}
    return present(rounds=meaning.rounds, strikes=strikes)


def _command(room: Room, seat: str, meaning: Meaning) -> Command | None:
    other, offer = meaning.other, room.alliances.diplomacy.offer(meaning.other, seat)
    if meaning.intent == "ally":
        return Alliance(op="offer", seat=other, **_terms(seat, meaning))
    if meaning.intent == "break":
        return Alliance(op="break", seat=other)
    request = deals.request_between(room, other, seat)
    if meaning.intent == "accept" and request:
        wanted = request.meaning
        word: Json = {wanted.intent: wanted.seat}
        return Promise(seat=other, rounds=wanted.rounds or USUAL_ROUNDS, quiet=True, **word)
    if meaning.intent == "accept":
        return Alliance(
            op="accept", seat=other, terms=SeenTerms(**offer.terms.wire()) if offer else None
        )
    return Alliance(op="decline", seat=other) if meaning.intent == "decline" and offer else None


async def carry_out(live: LiveRoom, posted: Posted) -> Reply | None:
    """Send the command that words to a bot count as. Gives any answer that needs no thought."""
    said, room = posted.message, live.room
    assert said.seat is not None
    if said.line == "promise":
        kind = "hit" if "hit" in said.terms else "spare"
        useful = room.alliances.diplomacy.serves(said.to, kind, said.terms[kind])
        return Reply(Remark("bot_thanks" if useful else "bot_noted", said.seat))
    if said.meaning is None:
        return None
    intent, command = said.meaning.intent, _command(room, said.seat, said.in_full or said.meaning)
    done = command is None or await accepted(
        live, said.person, replace(command, id=f" said:{posted.seq}")
    )
    if intent in _ACKNOWLEDGED:
        return Reply(Remark(_ACKNOWLEDGED[intent] if done else "bot_too_late"))
    if (
        intent == "ally"
        and done
        and live.room.alliances.diplomacy.pacts != room.alliances.diplomacy.pacts
    ):
        return Reply(Remark("bot_agreed"))  # They were the terms that it had offered.
    return None


def request_of(said: Message) -> Request:
    assert said.seat is not None
    if not (said.meaning or said.pledge or said.pointing) and (polite := courtesy(said.text or "")):
        return Request(said.seat, polite)
    marks = tuple(said.pointing.marks if said.pointing else ())
    return Request(
        said.seat, said.phrase, said.about, marks, bool(said.text), said.meaning, said.pledge
    )


def line(reply: Reply, to: str, person: str | None) -> Answer:
    remark = reply.remark
    said = Answer(to=to, person=person, phrase=remark.phrase, about=remark.about)
    return replace(said, promise=reply.promise, ask=reply.ask, taken=reply.taken)


def grievance(room: Room) -> tuple[str, Answer] | None:
    """A bot, with a betrayal that it has yet to complain of."""
    for bot in map(room.holder, room.seats if deals.bargaining(room) else ()):
        for person, number in bot.betrayed_by if bot else ():
            assert bot is not None
            now, seat = number == room.play.number, room.seat_of(person)
            said = Answer(to=TABLE, phrase="bot_complain" if now else "bot_remembers", about=seat)
            if seat and (now or TEMPERS[bot.temper].remembers) and not said.is_stale(room, bot.id):
                return bot.id, said
    return None
