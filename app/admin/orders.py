"""How a running server follows the operator's log, whichever process wrote it."""

import contextlib
import itertools
from collections.abc import AsyncIterator

from app.admin.sql import AdminStore
from app.admin.values import Act
from app.people.blocks import Blocks
from app.rooms.live.audience import NOT_WELCOME, Viewer, encode
from app.rooms.live.registry import Registry
from app.rooms.views import wire

PULSE = 1.0


class Orders:
    def __init__(self, store: AdminStore, registry: Registry, blocks: Blocks) -> None:
        self._store, self._registry, self._blocks = store, registry, blocks
        self.roomless: set[Viewer] = set()
        """The sockets that follow something other than a room."""
        self._seen: int | None = None

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.poll()  # So that the first request already meets the blocks.
        yield

    async def poll(self) -> None:
        acts = await self._store.acts(self._seen or 0, 1000)
        if self._seen is None or any(act.act == "block" for act in acts):
            await self._blocks.refresh()
        for act in reversed(acts) if self._seen is not None else ():
            await self._follow(act)
        self._seen = acts[0].id if acts else self._seen or 0

    async def _follow(self, act: Act) -> None:
        registry = self._registry
        in_rooms = (v for live in list(registry.loaded.values()) for v in live.audience.everyone())
        viewers = itertools.chain(in_rooms, self.roomless)
        if act.act == "delete" and act.room:
            registry.drop(act.room)
        elif act.act == "announce":
            frame = encode(wire.Restart(at=int(act.detail)))
            for viewer in viewers:
                viewer.connection.send_frames([frame])
        elif act.act == "block":
            for viewer in viewers:
                if self._blocks.any_of(viewer.address, viewer.browser, viewer.key):
                    viewer.connection.hang_up(NOT_WELCOME)
        elif act.room and not registry.store.shared:  # What is done to a person reaches any room.
            for live in list(registry.loaded.values()):
                await live.catch_up()
