"""Draining the outbox. Any process may, since taking a row keeps the others off it for a while."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from app.notices import mail_limits, occasions, wording
from app.notices.failures import GoneError, RejectedError, TryLaterError
from app.notices.mail import Mail, Mailer
from app.notices.occasions import Notice
from app.notices.outbox import Outbox
from app.notices.push import Push, Pusher
from app.notices.values import Allowance, Headline, News, Parcel
from app.people.holding import Holder
from app.platform import metrics
from app.platform.durations import DAY, HOUR, MINUTE, SECOND
from app.platform.tasks import Tasks
from app.platform.texts import Catalogue
from app.rooms.live.registry import SILENCE, Registry
from app.rooms.live.room import LiveRoom
from engine.game import Json

log = logging.getLogger(__name__)
PULSE = 0.5
LEASE = MINUTE
"""If the process that took a row dies, the row is sent again after this long."""
AT_ONCE = 50
"""For each push service, and for mail."""
PUSH_FIRST = 30 * SECOND
"""The longest that a mail waits to hear what became of its notice's pushes."""
FIRST_RETRY, LONGEST_RETRY = 2 * SECOND, HOUR
LIFETIME = 2 * DAY
STILL_THERE = MINUTE
"""How long a turn's notice waits, each time, for a player who has the room in sight."""


class Courier(Holder):
    def __init__(self, outbox: Outbox, registry: Registry, pusher: Pusher, mailer: Mailer) -> None:
        self.outbox, self.pusher, self.mailer, self.tasks = outbox, pusher, mailer, Tasks()
        self._registry, self._clock = registry, registry.clock
        self._busy: Counter[str] = Counter()
        self.headlines: dict[str, Callable[[News, str, Catalogue], Awaitable[Headline | None]]] = {}
        """For each kind of news, its words for a profile, or None once it is no longer true."""

    async def account(self, profile: str | None, browser: str | None) -> Json:
        own = await self.outbox.subscriptions_of(profile) if profile else []
        return {"push": any(each.browser == browser for each in own), "mail": self.mailer.on}

    async def export(self, profile: str) -> Json:
        shown, own = ("endpoint", "language", "origin"), await self.outbox.subscriptions_of(profile)
        return {"subscriptions": [{name: getattr(each, name) for name in shown} for each in own]}

    async def drain(self) -> None:
        now = self._clock.wall()
        if await self.outbox.any_due(now):
            for parcel in await self.outbox.take(now, now + LEASE, AT_ONCE, dict(self._busy)):
                self.tasks.start(parcel.id, self._carry, parcel)

    async def _carry(self, parcel: Parcel) -> None:
        self._busy[parcel.lane] += 1
        try:
            await self._deliver(parcel)
        finally:
            self._busy -= Counter([parcel.lane])

    async def _deliver(self, parcel: Parcel) -> None:
        outbox, now = self.outbox, self._clock.wall()
        try:
            wait = await self._wait(parcel, now)
            if wait:
                return await outbox.put_off(parcel.id, now + wait, parcel.attempts)
            if wait is not None:
                stands_by = not (
                    parcel.content.errand or parcel.lane or parcel.gave_way or parcel.attempts
                )
                if stands_by and await outbox.give_way(parcel, now + PUSH_FIRST):
                    return None
                if await self._send(parcel, now):
                    metrics.NOTICES.labels("sent").inc()
                    return await outbox.arrived(parcel)
        except TryLaterError as failure:
            if not parcel.attempts:
                log.warning("%s. It will be tried again.", failure)
            pause = max(min(FIRST_RETRY << min(parcel.attempts, 20), LONGEST_RETRY), failure.after)
            return await outbox.missed(parcel, now, self._clock.wall() + min(pause, LIFETIME))
        except GoneError:
            assert parcel.subscription is not None
            await outbox.end_subscription(parcel.subscription.endpoint)
        except RejectedError as failure:
            log.warning("%s. The notice is dropped.", failure)
        metrics.NOTICES.labels("dropped").inc()
        return await outbox.missed(parcel, now, None)

    async def _wait(self, parcel: Parcel, now: int) -> int | None:
        """How long until it should be sent, or None if it never should."""
        notice = parcel.content.notice
        if parcel.attempts and now - parcel.first_due >= LIFETIME:
            return None
        if notice is None or parcel.room is None:
            return 0
        found = await self._registry.all([parcel.room])
        if not found or not occasions.still_true(found[0].room, notice):
            return None
        room = found[0].room
        if notice.kind == "reminder":
            early = (occasions.reminder_time(room) or 0) - self._clock.play()
            if early > 0:
                return early  # An outage has moved the deadline.
        if self._is_looking(found[0], notice, parcel):
            if found[0].attendance.elsewhere and now - parcel.first_due < SILENCE:
                return SECOND  # Word that they have left may be on its way from another process.
            return STILL_THERE if notice.kind == "turn" and room.slow else None
        return 0

    @staticmethod
    def _is_looking(live: LiveRoom, notice: Notice, parcel: Parcel) -> bool:
        """That person has the room in sight, or someone else has on that browser."""
        sharing = live.room.holding(parcel.subscription.browser) if parcel.subscription else []
        return any(map(live.attendance.looking, (notice.person, *(p.id for p in sharing))))

    async def _send(self, parcel: Parcel, now: int) -> bool:
        """False if it has nowhere to go any more."""
        content, to, mailbox = parcel.content, parcel.subscription, parcel.mailbox
        if content.errand and content.mailbox:
            await self.mailer.run_errand(parcel, content.errand, content.mailbox)
            return True
        if to is None and (mailbox is None or not mailbox.turns):
            return False
        reader = to or mailbox
        assert reader is not None
        texts = wording.catalogue(reader.language)
        said, limit = await self._worded(parcel, texts, now)
        if said is None:
            return False
        if to is not None:
            push = Push(said.title, said.body, to.origin + said.path, wording.tag(said.path))
            await self.pusher.send(to, push, LIFETIME if said.lasting else HOUR, now)
            return True
        if limit and not parcel.attempts and not await self.mailer.store.spend(limit, now):
            return False
        assert mailbox is not None
        origin = self.mailer.origin(mailbox)
        url, stop = origin + said.path, f"{origin}/mail/stop/{mailbox.stop}"
        text = texts.say("notice.text", news=said.title, game=said.body, url=url, stop=stop)
        await self.mailer.send(mailbox, Mail(f"{said.title} · {said.body}", text, parcel.id), stop)
        return True

    async def _worded(
        self, parcel: Parcel, texts: Catalogue, now: int
    ) -> tuple[Headline | None, Allowance | None]:
        """What it says, if that is still true, and the allowance that its mail would spend."""
        notice, news = parcel.content.notice, parcel.content.news
        if news:
            said = await self.headlines[news.kind](news, parcel.profile, texts)
            return said, mail_limits.for_news(parcel.profile, news, now)
        assert notice is not None and parcel.room is not None
        room = (await self._registry.open(parcel.room)).room
        said = Headline(*wording.words(texts, room, notice), f"/r/{room.id}", room.slow)
        return said, mail_limits.for_notice(room.id, notice, now)
