"""Bots and stand-ins at the table. They see a seat's view, and send commands as people do."""

import asyncio
import contextlib
import logging
import zlib
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar

import msgspec

from app.platform.refusal import RefusalError, UnavailableError, require
from app.platform.tasks import Tasks
from app.platform.workers.fair_queue import SERVER
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import Workers
from app.rooms.live.room import LiveRoom
from app.rooms.model import waiting
from app.rooms.model.chat import TABLE, Posted
from app.rooms.model.commands.alliances import Alliance, SeenTerms
from app.rooms.model.commands.assistance import ActAuto, Hinted
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.talk import Answer, Chat
from app.rooms.model.commands.turns import STANDIN_LEVEL, Act, ActFor
from app.rooms.model.room import Person, Room
from engine import bots
from engine.bots.situation import (
    Decision,
    Overture,
    Remark,
    Reply,
    Request,
    Situation,
    situation_of,
)
from engine.game import is_undo
from engine.records.fair import commitment

log = logging.getLogger(__name__)
T = TypeVar("T")
MAX_HINTS = 100
"""That wait for a worker."""
_DELAYS = {"slow": 2.5, "normal": 1.0, "fast": 0.3}


def situation(room: Room, seat: str) -> Situation:
    public = commitment(bytes.fromhex(room.play.dice.secret))
    holders = {other: room.people[who] for other, who in room.seats.items() if who}
    return situation_of(
        room.rules,
        room.play.state,
        seat,
        room.alliances.diplomacy,
        seed=zlib.crc32(f"{public}:{seat}:{room.current.ply}".encode()),
        loyal=room.actor == seat and waiting.stood_in(room),
        words={other: (person.kept, person.broken) for other, person in holders.items()},
    )


def _bot_at(room: Room, seat: str | None) -> Person | None:
    holder = room.holder(seat)
    return holder if holder and holder.bot else None


def _askers(live: LiveRoom) -> set[str]:
    """The addresses that wait for a table's bots: its players', or else its spectators'."""
    viewers = live.audience.everyone()
    nearest = [viewer for viewer in viewers if viewer.seat] or viewers
    return {viewer.address for viewer in nearest} or {SERVER}


def _question(live: LiveRoom) -> Posted | None:
    """A whisper of this game that a bot has yet to answer, between two who are still seated."""
    room = live.room
    for posted in live.chat.questions.values():
        said = posted.message
        seated = (room.seat_of(said.person), room.seat_of(said.recipient)) == (said.seat, said.to)
        if seated and room.status == "playing" and posted.seq > room.play.first:
            return posted
    return None


class Bots:
    def __init__(self, process: str, workers: Workers, delay: float) -> None:
        self.tasks, self._hints = Tasks(), Shared(MAX_HINTS, kept_bytes=256 * 1024)
        self._process, self._workers, self._delay = process, workers, delay

    def consider(self, live: LiveRoom) -> None:
        """Start playing in this room if a bot has something to do."""
        if self._next_seat(live):
            self.tasks.start(live.room.id, self._play_on, live)

    def _next_seat(self, live: LiveRoom) -> str | None:
        room, attendance = live.room, live.attendance
        seat = next(
            (o.target for o in room.alliances.diplomacy.offers if _bot_at(room, o.target)), None
        )
        if question := _question(live):
            seat = question.message.to
        if seat is None and waiting.left_to_bots(room):
            seat = room.actor
        if seat is None:
            return None
        if not attendance.total:
            return seat if room.timing.timer.expired or waiting.plays_unwatched(room) else None
        # One process thinks for a room. If two do for a moment, `ply` stops the second.
        leads = attendance.anyone_here and all(self._process < p for p in attendance.elsewhere)
        return seat if leads else None

    async def _play_on(self, live: LiveRoom) -> None:
        while seat := self._next_seat(live):
            room = live.room
            bot = _bot_at(room, seat)
            if question := _question(live):
                await self._answer(live, question)
                continue
            asked = any(offer.target == seat for offer in room.alliances.diplomacy.offers)
            opening = room.current.ply == room.timing.timer.ply and room.current.turn == seat
            if bot and (asked or opening) and room.rules.neighbours(tuple(room.seats), seat):
                await self._negotiate(live, bot, seat)
            if live.room.actor == seat and self._next_seat(live) == seat:
                await self._move(live, seat)

    async def _negotiate(self, live: LiveRoom, bot: Person, seat: str) -> None:
        room = live.room
        offerers = [
            offer.source for offer in room.alliances.diplomacy.offers if offer.target == seat
        ]
        thought = self._think(
            live, list[Overture](), bots.negotiate, situation(room, seat), bot.bot
        )
        overtures, _ = await asyncio.gather(thought, asyncio.sleep(self._delay if offerers else 0))
        answered = {o.seat for o in overtures if o.op in ("offer", "accept", "decline")}
        refusals = [Overture("decline", other) for other in offerers if other not in answered]
        for overture in (*overtures, *refusals):
            # The id keeps a bot from repeating its overture after a restart.
            occasion = room.seq if offerers else f"{room.play.number}.{room.current.ply}"
            await _propose(live, room, bot.id, overture, str(occasion))
        if live.room is room and offerers:
            raise RefusalError("limit_reached", "The room takes no more answers.")

    async def _answer(self, live: LiveRoom, question: Posted) -> None:
        room, said = live.room, question.message
        bot, marks = room.people[said.recipient or ""], said.pointing.marks if said.pointing else []
        assert said.seat is not None
        request = Request(said.seat, said.phrase, said.about, tuple(marks), bool(said.text))
        thought = self._think(
            live, Reply(Remark("oops")), bots.reply, situation(room, said.to), bot.bot, request
        )
        reply, _ = await asyncio.gather(thought, asyncio.sleep(self._delay))
        if (
            live.room.play.state is not room.play.state
            or live.room.alliances.diplomacy.pacts != room.alliances.diplomacy.pacts
        ):
            return  # Its reason may no longer be true, so it thinks again.
        answer = Answer(
            id=f"answer:{question.seq}",
            to=said.seat,
            person=said.person,
            asked=question.seq,
            phrase=reply.remark.phrase,
            about=reply.remark.about,
            favour=reply.favour,
        )
        await live.submit(bot.id, answer)
        if _question(live) is question:
            del live.chat.questions[said.channel]  # The chat is full, and took no answer.
        if reply.overture:
            await _propose(live, room, bot.id, reply.overture, str(question.seq))

    async def _move(self, live: LiveRoom, seat: str) -> None:
        room = live.room
        holder, seen = room.holder(seat), situation(room, seat)
        assert holder is not None
        delay = self._delay * _DELAYS[room.hosting.bot_speed] if live.attendance.total else 0
        if len(seen.legal) == 1:
            decision = Decision(seen.legal[0], betray=True)
            await asyncio.sleep(delay / 2)
        else:
            plainest = Decision(next(a for a in seen.legal if not is_undo(a)), betray=True)
            level, hurried = holder.bot or STANDIN_LEVEL, partial(bots.decide, hurried=True)
            thought = self._think(live, plainest, bots.decide, seen, level, hurried=hurried)
            decision, _ = await asyncio.gather(thought, asyncio.sleep(delay))
        if live.room.play.number != room.play.number:
            return
        kind = Act if holder.bot else ActFor if waiting.stood_in(room) else ActAuto
        command = kind(ply=room.current.ply, action=decision.action, betray=decision.betray)
        remarks = {str(apology.about): apology for apology in decision.apologies}
        await _send(
            live, holder.id, command, {TABLE: decision.remark, **remarks} if holder.bot else {}
        )
        if live.room is room:
            raise RefusalError("limit_reached", "The room takes no more actions.")

    async def hint(self, live: LiveRoom, person: str, asker: str = SERVER) -> bytes:
        room = live.room
        seat = room.player_seat(person)
        require(room.hints_open, "not_allowed", "The host has not allowed hints.")
        require(room.actor == seat, "not_your_turn", "A hint is for the player who must act.")
        if seat not in room.conduct.helped:
            await live.submit(person, Hinted())

        async def work(askers: Collection[str]) -> bytes:
            hint = await self._workers.run(bots.hint, situation(room, seat), rank=1, askers=askers)
            answer = {"ply": room.current.ply, "action": hint.action, "reason": hint.reason}
            return msgspec.json.encode(answer)

        return await self._hints.get(
            (room.id, room.play.number, room.current.ply, room.alliances.diplomacy.pacts),
            work,
            asker,
        )

    async def _think(
        self,
        live: LiveRoom,
        fallback: T,
        work: Callable[..., T],
        *args: Any,
        hurried: Callable[..., T] | None = None,
    ) -> T:
        """A bot that fails, or takes too long, must not hold up its table."""
        try:
            return await self._workers.run(work, *args, askers=_askers(live), hurried=hurried)
        except RefusalError:
            raise
        except Exception:
            log.exception("A bot failed, and did the plainest thing instead")
            return fallback


async def _propose(live: LiveRoom, seen: Room, by: str, overture: Overture, occasion: str) -> None:
    """`seen` is the room as the bot saw it: it accepts no terms that have changed since."""
    op: Any = overture.op
    terms = overture.terms.wire() if overture.terms else {}
    command = Alliance(
        id=f"{occasion}:{op}:{overture.seat}",
        op=op,
        seat=overture.seat,
        person=seen.seats[overture.seat],
        **({"terms": SeenTerms(**terms)} if op == "accept" and overture.terms else terms),
    )
    to = TABLE if op in ("accept", "break") else overture.seat
    await _send(live, by, command, {to: overture.remark})


async def _send(
    live: LiveRoom, by: str, command: Command, remarks: Mapping[str, Remark | None]
) -> None:
    """`remarks` are by audience. A refusal means that the room moved on while the bot thought."""
    try:
        await live.submit(by, command)
    except UnavailableError:
        raise
    except RefusalError:
        return
    for to, remark in remarks.items():
        if remark is not None:
            name = command.id and f"{command.id}:remark"
            with contextlib.suppress(RefusalError):
                await live.submit(
                    by, Chat(id=name, phrase=remark.phrase, about=remark.about, to=to)
                )
