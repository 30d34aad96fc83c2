"""Redis says "room R has reached seq N", and nothing else. Its loss delays, and loses nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

import msgspec
from redis.asyncio import Redis
from redis.exceptions import RedisError

from app.settings import SetupError

log = logging.getLogger(__name__)
CHANNEL = "tablee"
RETRY = 0.5
PATIENCE = 2.0

_wakeups = msgspec.json.Decoder(list[tuple[str, int]])


class RedisWakeups:
    def __init__(self, url: str) -> None:
        try:
            self._redis = Redis.from_url(
                url, socket_connect_timeout=PATIENCE, health_check_interval=10
            )
            pool = self._redis.connection_pool
            pool.connection_class(**pool.connection_kwargs)  # It would refuse an option only later.
        except (ValueError, TypeError) as error:
            raise SetupError(f"Write TABLEE_REDIS_URL as redis://HOST:PORT ({error})") from None
        self._pending: list[tuple[str, int]] = []
        self._woken = asyncio.Event()
        self._connected: bool | None = None

    def send(self, room: str, seq: int) -> None:
        if self._connected:
            self._pending.append((room, seq))
            self._woken.set()

    async def run(self, hear: Callable[[str, int], None]) -> None:
        try:
            while True:
                try:
                    async with asyncio.TaskGroup() as group:
                        group.create_task(self._listen(hear))
                        group.create_task(self._publish())
                except* (RedisError, OSError) as errors:
                    if self._connected is not False:
                        why = errors.exceptions[0]
                        log.warning(
                            "Redis is unavailable, so the database is polled: %s",
                            str(why) or "no answer",
                        )
                    self._connected = False
                await asyncio.sleep(RETRY)
        finally:
            await self._redis.aclose()

    async def _listen(self, hear: Callable[[str, int], None]) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as channel:
            await channel.subscribe(CHANNEL)
            self._connected = True
            log.info("Connected to Redis")
            while True:
                if message := await channel.get_message(timeout=PATIENCE):
                    with contextlib.suppress(msgspec.DecodeError):
                        for room, seq in _wakeups.decode(message["data"]):
                            hear(room, seq)

    async def _publish(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            wakeups, self._pending = self._pending, []
            async with asyncio.timeout(PATIENCE):
                await self._redis.publish(CHANNEL, msgspec.json.encode(wakeups))
