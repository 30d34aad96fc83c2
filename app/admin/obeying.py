"""How a running server follows the operator's log, whichever process wrote it."""

import itertools

from app.admin.ports import Act, AdminStore
from app.rooms.live.audience import NOT_WELCOME, Viewer, encode
from app.rooms.live.registry import Registry
from app.rooms.views import wire

PULSE = 1.0


class Orders:
    def __init__(self, store: AdminStore, registry: Registry) -> None:
        self._store, self._registry = store, registry
        self.roomless: set[Viewer] = set()
        """The sockets that follow a tournament."""
        self._seen: int | None = None
        self._blocks: dict[str, int] = {}

    def blocks(self, *keys: str | None) -> bool:
        """One of these addresses or credentials is blocked now."""
        return bool(self._blocks) and any(
            self._blocks.get(key or "", 0) > self._registry.clock.wall() for key in keys
        )

    async def poll(self) -> None:
        acts = await self._store.acts(self._seen or 0, 1000)
        if self._seen is None or any(act.act == "block" for act in acts):
            self._blocks = await self._store.blocks(self._registry.clock.wall())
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
                if self.blocks(viewer.address, viewer.browser, viewer.key):
                    viewer.connection.hang_up(NOT_WELCOME)
        elif act.room and not registry.store.shared:  # What is done to a person reaches any room.
            for live in list(registry.loaded.values()):
                await live.catch_up()
