"""Bots and stand-ins at the table. They see a seat's view, and send commands as people do."""

import asyncio
import contextlib
import zlib
from typing import Any, cast

from app.jobs.workers import Workers
from app.refusal import RefusalError, UnavailableError, require
from app.rooms.live.room import LiveRoom
from app.rooms.model import waiting
from app.rooms.model.chat import TABLE
from app.rooms.model.commands.alliances import Alliance
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.talk import Chat
from app.rooms.model.commands.turns import STANDIN_LEVEL, Act, ActFor
from app.rooms.model.room import Person, Room
from app.rooms.views import shown
from app.tasks import Tasks
from engine import bots
from engine.advice import Decision, Overture, Remark, Situation
from engine.fair import commitment
from engine.game import Json


def situation(room: Room, seat: str) -> Situation:
    rules, state = room.rules, room.current
    public = commitment(bytes.fromhex(room.dice.secret))
    return Situation(
        game=room.game,
        seats=tuple(room.seats),
        seat=seat,
        state=rules.view(state, seat),
        legal=rules.legal(state) if state.actor == seat else [],
        seed=zlib.crc32(f"{public}:{seat}:{state.ply}".encode()),
        alliances=room.alliances,
        offers=tuple(offer for offer in room.offers if seat in offer),
        traitors=tuple(traitor for traitor, victim in room.betrayals if victim == seat),
        loyal=room.actor == seat and waiting.stood_in(room),
    )


def _bot_at(room: Room, seat: str | None) -> Person | None:
    holder = room.holder(seat)
    return holder if holder and holder.bot else None


class Bots:
    def __init__(self, process: str, workers: Workers, delay: float) -> None:
        self.tasks = Tasks()
        self._process, self._workers, self._delay = process, workers, delay

    def consider(self, live: LiveRoom) -> None:
        """Start playing in this room if a bot has something to do."""
        if self._next_seat(live):
            self.tasks.start(live.room.id, self._play_on, live)

    def _next_seat(self, live: LiveRoom) -> str | None:
        room, attendance = live.room, live.attendance
        seat = (
            next((to for _, to in room.offers if _bot_at(room, to)), None) if room.offers else None
        )
        if seat is None and (waiting.stood_in(room) or _bot_at(room, room.actor)):
            seat = room.actor
        if seat is None:
            return None
        if not attendance.total:
            return seat if room.timer.expired else None
        # One process thinks for a room. If two do for a moment, `ply` stops the second.
        leads = attendance.anyone_here and all(self._process < p for p in attendance.elsewhere)
        return seat if leads else None

    async def _play_on(self, live: LiveRoom) -> None:
        while seat := self._next_seat(live):
            room = live.room
            bot = _bot_at(room, seat)
            asked = any(to == seat for _, to in room.offers)
            opening = room.current.ply == room.timer.ply and room.current.turn == seat
            if bot and (asked or opening) and room.rules.neighbours(tuple(room.seats), seat):
                await self._negotiate(live, bot, seat)
            if live.room.actor == seat and self._next_seat(live) == seat:
                await self._move(live, seat)

    async def _negotiate(self, live: LiveRoom, bot: Person, seat: str) -> None:
        room = live.room
        offerers = [offerer for offerer, to in room.offers if to == seat]
        thought = self._workers.run(bots.negotiate, situation(room, seat), bot.bot)
        overtures, _ = await asyncio.gather(thought, asyncio.sleep(self._delay if offerers else 0))
        answered = {o.seat for o in overtures if o.op in ("offer", "accept", "decline")}
        refusals = [Overture("decline", other) for other in offerers if other not in answered]
        for overture in (*overtures, *refusals):
            # The id keeps a bot from repeating its overture after a restart.
            occasion = room.seq if offerers else f"{room.number}.{room.current.ply}"
            name = f"{occasion}:{overture.op}:{overture.seat}"
            command = Alliance(id=name, op=cast("Any", overture.op), seat=overture.seat)
            public = overture.op in ("accept", "break")
            await _send(live, bot.id, command, overture.remark, TABLE if public else overture.seat)
        if live.room is room and offerers:
            raise RefusalError("limit_reached", "The room takes no more answers.")

    async def _move(self, live: LiveRoom, seat: str) -> None:
        room = live.room
        holder, seen = room.holder(seat), situation(room, seat)
        assert holder is not None
        if len(seen.legal) == 1:
            decision = Decision(seen.legal[0], betray=True)
            await asyncio.sleep(self._delay / 2)
        else:
            thought = self._workers.run(bots.decide, seen, holder.bot or STANDIN_LEVEL)
            decision, _ = await asyncio.gather(thought, asyncio.sleep(self._delay))
        if live.room.number != room.number:
            return
        kind = Act if holder.bot else ActFor
        command = kind(ply=room.current.ply, action=decision.action, betray=decision.betray)
        await _send(live, holder.id, command, decision.remark if holder.bot else None, TABLE)
        if live.room is room:
            raise RefusalError("limit_reached", "The room takes no more actions.")

    async def hint(self, room: Room, person: str) -> Json:
        seat = room.player_seat(person)
        require(shown.hints_open(room), "not_allowed", "The host has not allowed hints.")
        require(room.actor == seat, "not_your_turn", "A hint is for the player who must act.")
        hint = await self._workers.run(bots.hint, situation(room, seat))
        return {"ply": room.current.ply, "action": hint.action, "reason": hint.reason}


async def _send(live: LiveRoom, by: str, command: Command, remark: Remark | None, to: str) -> None:
    """A refusal means that the room moved on while the bot thought."""
    try:
        await live.submit(by, command)
    except UnavailableError:
        raise
    except RefusalError:
        return
    if remark is not None:
        name = command.id and f"{command.id}:remark"
        with contextlib.suppress(RefusalError):
            await live.submit(by, Chat(id=name, phrase=remark.phrase, about=remark.about, to=to))
