"""Draining the outbox. Any process may, since taking a row keeps the others off it for a while."""

import logging

from app import metrics
from app.durations import DAY, HOUR, MINUTE, SECOND
from app.notices import wording
from app.notices.failures import GoneError, RejectedError, TryLaterError
from app.notices.mail import Mail, Mailer
from app.notices.ports import Outbox, Parcel
from app.notices.push import Push, Pusher
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import notices
from app.rooms.model.notices import Notice
from app.tasks import Tasks

log = logging.getLogger(__name__)
PULSE = 0.5
LEASE = MINUTE
"""If the process that took a row dies, the row is sent again after this long."""
AT_ONCE = 100
FIRST_RETRY, LONGEST_RETRY = 2 * SECOND, HOUR
LIFETIME = 2 * DAY
STILL_THERE = MINUTE
"""How long a turn's notice waits, each time, for a player who has the room open."""


class Courier:
    def __init__(self, outbox: Outbox, registry: Registry, pusher: Pusher, mailer: Mailer) -> None:
        self.outbox, self.pusher, self.mailer, self.tasks = outbox, pusher, mailer, Tasks()
        self._registry, self._clock = registry, registry.clock

    async def drain(self) -> None:
        now, room = self._clock.wall(), AT_ONCE - len(self.tasks)
        if room > 0 and await self.outbox.any_due(now):
            for parcel in await self.outbox.take(now, now + LEASE, room):
                self.tasks.start(parcel.id, self._deliver, parcel)

    async def _deliver(self, parcel: Parcel) -> None:
        outbox, now, outcome = self.outbox, self._clock.wall(), "dropped"
        try:
            wait = await self._wait(parcel, now)
            if wait:
                return await outbox.put_off(parcel.id, now + wait, parcel.attempts)
            if wait is not None:
                await self._send(parcel, now)
                outcome = "sent"
        except TryLaterError as failure:
            if not parcel.attempts:
                log.warning("%s. It will be tried again.", failure)
            pause = max(min(FIRST_RETRY << min(parcel.attempts, 20), LONGEST_RETRY), failure.after)
            due = self._clock.wall() + min(pause, LIFETIME)
            return await outbox.put_off(parcel.id, due, parcel.attempts + 1)
        except GoneError:
            return await outbox.end_subscription(parcel, now)
        except RejectedError as failure:
            log.warning("%s. The notice is dropped.", failure)
        metrics.NOTICES.labels(outcome).inc()
        return await outbox.drop(parcel.id)

    async def _wait(self, parcel: Parcel, now: int) -> int | None:
        """How long until it should be sent, or None if it never should."""
        notice = parcel.content.notice
        if parcel.attempts and now - parcel.first_due >= LIFETIME:
            return None
        if notice is None or parcel.room is None:
            return 0
        found = await self._registry.all([parcel.room])
        if not found or not notices.still_true(found[0].room, notice):
            return None
        room = found[0].room
        if notice.kind == "reminder":
            early = (notices.reminder_time(room) or 0) - self._clock.play()
            if early > 0:
                return early  # An outage has moved the deadline.
        if self._is_looking(found[0], notice, parcel):
            return STILL_THERE if notice.kind == "turn" and room.slow else None
        return 0

    @staticmethod
    def _is_looking(live: LiveRoom, notice: Notice, parcel: Parcel) -> bool:
        """That person has the room open, or someone else has it open on that browser."""
        sharing = live.room.holding(parcel.subscription.browser) if parcel.subscription else []
        return any(who in live.attendance for who in (notice.person, *(p.id for p in sharing)))

    async def _send(self, parcel: Parcel, now: int) -> None:
        content, to, mailbox = parcel.content, parcel.subscription, parcel.mailbox
        if content.errand and content.mailbox:
            return await self.mailer.run_errand(parcel, content.errand, content.mailbox)
        assert content.notice is not None and parcel.room is not None
        room = (await self._registry.open(parcel.room)).room
        if to is not None:
            title, body = wording.words(wording.catalogue(to.language), room, content.notice)
            push = Push(title, body, f"{to.origin}/r/{room.id}", wording.tag(room))
            return await self.pusher.send(to, push, LIFETIME if room.slow else HOUR, now)
        if mailbox is not None and mailbox.turns:
            texts, origin = wording.catalogue(mailbox.language), self.mailer.origin(mailbox)
            title, body = wording.words(texts, room, content.notice)
            stop = f"{origin}/mail/stop/{mailbox.stop}"
            text = texts.say("notice.turn.text", game=body, url=f"{origin}/r/{room.id}", stop=stop)
            await self.mailer.send(mailbox, Mail(f"{title} · {body}", text, parcel.id), stop)
        return None
