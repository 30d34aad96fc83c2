"""A slow line to a server on the loopback: a round trip, a handshake, and shared bandwidth."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tests.support.servers import free_port

ROUND_TRIP = 0.150
BYTES_A_SECOND = 1_600_000 / 8
PACKET = 1460


class Line(NamedTuple):
    url: str
    hang_up: Callable[[], None]


class _Direction:
    """All connections share it."""

    def __init__(self) -> None:
        self._free_at = 0.0

    async def carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, opens: float
    ) -> None:
        loop = asyncio.get_running_loop()
        with contextlib.suppress(OSError):
            while packet := await source.read(PACKET):
                await asyncio.sleep(opens - loop.time())
                self._free_at = max(self._free_at, loop.time()) + len(packet) / BYTES_A_SECOND
                loop.call_at(self._free_at + ROUND_TRIP / 2, _deliver, sink, packet)
                await asyncio.sleep(self._free_at - loop.time() - 0.02)
        loop.call_at(max(self._free_at, loop.time()) + ROUND_TRIP, sink.close)


def _deliver(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


@contextlib.contextmanager
def slow_line(port: int) -> Iterator[Line]:
    """It leads to the server's `port`."""
    writers: list[asyncio.StreamWriter] = []
    loop, own, up, down = asyncio.new_event_loop(), free_port(), _Direction(), _Direction()

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers.append(writer)
        opens = loop.time() + ROUND_TRIP
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(up.carry(reader, far_writer, opens), down.carry(far_reader, writer, 0))

    async def hang_up() -> None:
        while writers:
            writers.pop().close()
        await asyncio.sleep(ROUND_TRIP)

    async def end() -> None:
        await hang_up()
        if carrying := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(carrying, timeout=5)

    loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", own))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield Line(
            f"http://127.0.0.1:{own}",
            lambda: asyncio.run_coroutine_threadsafe(hang_up(), loop).result(),
        )
    finally:
        asyncio.run_coroutine_threadsafe(end(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
