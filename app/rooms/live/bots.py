"""Bots and stand-ins at the table. They see a seat's view, and send commands as people do."""

import asyncio
import dataclasses
import logging
import zlib
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from app.platform.refusal import RefusalError, require
from app.platform.tasks import Tasks
from app.platform.workers.fair_queue import SERVER
from app.platform.workers.job_cache import Shared
from app.platform.workers.pool import Workers
from app.rooms.live import bot_talk
from app.rooms.live.room import LiveRoom
from app.rooms.model import deals, waiting
from app.rooms.model.chat import TABLE, Posted
from app.rooms.model.commands.alliances import Alliance, SeenTerms
from app.rooms.model.commands.assistance import ActAuto, Hinted
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.turns import STANDIN_LEVEL, Act, ActFor
from app.rooms.model.room import Person, Room
from engine import bots
from engine.bots.situation import (
    Decision,
    Overture,
    Remark,
    Reply,
    Situation,
    situation_of,
)
from engine.game import is_undo
from engine.records.fair import commitment

log = logging.getLogger(__name__)
T = TypeVar("T")
MAX_HINTS = 100
"""That wait for a worker."""
_TURNS_AN_ASK = 4
_DELAYS = {"slow": 2.5, "normal": 1.0, "fast": 0.3}


def situation(room: Room, seat: str) -> Situation:
    public = commitment(bytes.fromhex(room.play.dice.secret))
    holders = {other: room.people[who] for other, who in room.seats.items() if who}
    wrongs = [(at, n) for who, n in holders[seat].betrayed_by if (at := room.seat_of(who))]
    betrayals = tuple((traitor, seat) for traitor, n in wrongs if n == room.play.number)
    return situation_of(
        room.rules,
        room.play.state,
        seat,
        # A grudge is against a person, and not against whoever has their seat.
        dataclasses.replace(room.alliances.diplomacy, betrayals=betrayals),
        temper=holders[seat].temper,
        past_traitors=tuple(traitor for traitor, n in wrongs if n < room.play.number),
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
        offers = room.alliances.diplomacy.offers
        seat = next((o.target for o in offers if _bot_at(room, o.target)), None) if offers else None
        if live.chat.questions and (question := bot_talk.question(live)):
            seat = bot_talk.asked_of(question.message)
        if seat is None and waiting.left_to_bots(room):
            seat = room.actor
        if seat is None and (complaint := bot_talk.grievance(room)):
            seat = room.seat_of(complaint[0])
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
            if question := bot_talk.question(live):
                await self._answer(live, question)
                continue
            if complaint := bot_talk.grievance(room):
                if await bot_talk.accepted(live, *complaint):
                    continue
                require(waiting.left_to_bots(room), "limit_reached", "The room takes no more talk.")
            asked = any(offer.target == seat for offer in room.alliances.diplomacy.offers)
            opening = room.current.ply == room.timing.timer.ply and room.current.turn == seat
            if bot and (asked or opening) and room.rules.neighbours(tuple(room.seats), seat):
                await self._negotiate(live, bot, seat)
                if opening and not asked and live.room.play.state is room.play.state:
                    await self._ask(live, bot, seat)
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
        if live.room.play.number != room.play.number:
            return
        answered = {o.seat for o in overtures if o.op in ("offer", "accept", "decline")}
        refusals = [Overture("decline", other) for other in offerers if other not in answered]
        for overture in (*overtures, *refusals):
            # The id keeps a bot from repeating its overture after a restart.
            occasion = room.seq if offerers else f"{room.play.number}.{room.current.ply}"
            await _propose(live, room, bot.id, overture, str(occasion))
        if live.room is room and offerers:
            raise RefusalError("limit_reached", "The room takes no more answers.")

    async def _ask(self, live: LiveRoom, bot: Person, seat: str) -> None:
        """Now and then, a bot wants something of a person who is there."""
        room, seen = live.room, situation(live.room, seat)
        if (
            not deals.bargaining(room)
            or seen.seed % _TURNS_AN_ASK
            or (room.alliances.requests and deals.requests(room))
        ):
            return
        for wish in await self._think(live, list[Reply](), bots.asks, seen, bot.bot):
            assert wish.ask is not None
            person = room.humans().get(wish.ask.other)
            there = person in live.attendance and live.room.play.state is room.play.state
            if there and await bot_talk.accepted(
                live, bot.id, bot_talk.line(wish, wish.ask.other, person)
            ):
                return

    async def _answer(self, live: LiveRoom, question: Posted) -> None:
        said, seat = question.message, bot_talk.asked_of(question.message)
        bot, alone = live.room.holder(seat), len(live.chat.questions) == 1
        assert bot is not None
        assert said.seat is not None
        await asyncio.sleep(min(self._delay, 1) / 3 if alone else 0)
        reply = (
            await bot_talk.carry_out(live, question)
            if bot_talk.question(live) is question
            else None
        )
        while reply is None and bot_talk.question(live) is question:
            room, request = live.room, bot_talk.request_of(said)
            seen = situation(room, seat)
            reply = await self._think(
                live, Reply(Remark("oops")), bots.reply, seen, bot.bot, request
            )
            now = live.room
            if (
                now.play.state is not room.play.state
                or now.alliances.diplomacy != room.alliances.diplomacy
            ):
                reply = None  # Its reason may no longer be true, so it thinks again.
            elif reply.overture:
                await _propose(live, room, bot.id, reply.overture, str(question.seq))
        for each in (reply, Reply(Remark("bot_too_late"))) if reply else ():
            answer = bot_talk.line(each, said.seat if said.recipient else TABLE, said.person)
            answer = replace(
                answer, id=f"answer:{question.seq}", asked=question.seq, understood=said.meaning
            )
            if await bot_talk.accepted(live, bot.id, answer):
                break
        live.chat.questions.pop(question.seq, None)  # Even if the chat is full, and took no answer.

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
        await _send(live, holder.id, command, TABLE, decision.remark if holder.bot else None)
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
    await _send(live, by, command, to, overture.remark)


async def _send(live: LiveRoom, by: str, command: Command, to: str, remark: Remark | None) -> None:
    if await bot_talk.accepted(live, by, command) and remark:
        said = bot_talk.line(Reply(remark), to, live.room.seats.get(to))
        await bot_talk.accepted(live, by, replace(said, id=command.id and f"{command.id}:remark"))
