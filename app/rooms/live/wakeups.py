"""Redis says "this room has reached this seq" on the room's own channel, and nothing else.

Its loss delays, and loses nothing.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from app.platform.settings import SetupError

log = logging.getLogger(__name__)
CHANNEL = "tablee"
"""Every process stays on this one, which is silent. A room's is this, a colon and its id."""
RETRY = 0.5
PATIENCE = 2.0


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
        self._followed: set[str] = set()
        self._changes: set[str] = set()
        """The rooms whose channel is still to be joined or left."""
        self._woken = asyncio.Event()
        self._connected: bool | None = None

    def send(self, room: str, seq: int) -> None:
        if self._connected:
            self._pending.append((room, seq))
            self._woken.set()

    def follow(self, room: str, wanted: bool) -> None:
        if wanted != (room in self._followed):
            self._followed ^= {room}
            self._changes ^= {room}
            self._woken.set()

    async def run(self, hear: Callable[[str, int], None]) -> None:
        try:
            while True:
                try:
                    await self._converse(hear)
                except* (RedisError, OSError) as errors:
                    if self._connected is not False:
                        why = str(errors.exceptions[0]) or "no answer"
                        log.warning("Redis is unavailable, so the database is polled: %s", why)
                    self._connected = False
                await asyncio.sleep(RETRY)
        finally:
            await self._redis.aclose()

    async def _converse(self, hear: Callable[[str, int], None]) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as channels:
            await channels.subscribe(CHANNEL)
            self._connected, self._changes = True, set(self._followed)
            self._woken.set()
            log.info("Connected to Redis")
            async with asyncio.TaskGroup() as group:
                group.create_task(self._listen(channels, hear))
                group.create_task(self._speak(channels))

    async def _listen(self, channels: PubSub, hear: Callable[[str, int], None]) -> None:
        while True:
            if message := await channels.get_message(timeout=PATIENCE):
                with contextlib.suppress(ValueError):
                    hear(message["channel"].decode().partition(":")[2], int(message["data"]))

    async def _speak(self, channels: PubSub) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            wakeups, changes, self._pending, self._changes = self._pending, self._changes, [], set()
            joined, left = changes & self._followed, changes - self._followed
            async with asyncio.timeout(PATIENCE):
                if joined:
                    await channels.subscribe(*(f"{CHANNEL}:{room}" for room in joined))
                if left:
                    await channels.unsubscribe(*(f"{CHANNEL}:{room}" for room in left))
                async with self._redis.pipeline(transaction=False) as batch:
                    for room, seq in wakeups:
                        batch.publish(f"{CHANNEL}:{room}", seq)
                    await batch.execute()
