"""uvicorn's WebSocket protocol, with a way to send that never waits.

ASGI's `send` waits for a slow reader, so it would take a task and a queue for each socket. Here
the transport's buffer is the outbox, and routes read straight from the protocol. This leans on
the base class's attributes, which is why `pyproject.toml` holds uvicorn to one minor version.
"""

import asyncio
import functools
from collections import deque
from collections.abc import Sequence
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State

EXTENSION = "tablee.line"
MAX_UNREAD = 1024 * 1024
MAX_QUEUED = 4
"""Messages that wait for the route. Beyond them, nothing more is read."""
LINGER = 3.0
"""Seconds for the other end to read a close frame, before the connection is cut."""


@functools.lru_cache(maxsize=1024)
def _header(length: int) -> bytes:
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


class _Inbox(deque[Any]):
    """As much of `asyncio.Queue` as one reader needs, in a quarter of its 3 KB a socket."""

    __slots__ = ("_loop", "_reader")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._reader: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self

    def put_nowait(self, message: object) -> None:
        self.append(message)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def get(self) -> Any:
        if not self:
            self._reader = self._loop.create_future()
            await self._reader
        return self.popleft()


class SocketProtocol(WebSocketsSansIOProtocol):
    queue: Any

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = _Inbox(self.loop)

    async def run_asgi(self) -> None:
        extensions = cast("dict[str, Any]", self.scope)["extensions"]
        extensions[EXTENSION] = self
        try:
            await super().run_asgi()
        finally:
            del extensions[EXTENSION]  # See `app.garbage`.

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # Its frame holds `conn`, which would make a cycle.

    @property
    def is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def send_frames(self, frames: Sequence[bytes]) -> None:
        if not self.is_open:
            return
        if self.transport.get_write_buffer_size() > MAX_UNREAD:
            self.hang_up(CloseCode.TRY_AGAIN_LATER)
        else:
            self.transport.write(b"".join([_header(len(text)) + text for text in frames]))

    def hang_up(self, code: int) -> None:
        if self.is_open:
            self.conn.send_close(code)
            self._linger(code)

    def _linger(self, code: int) -> None:
        # Closing at once, with input unread, would reset the connection and lose the close frame.
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_timer = self.loop.call_later(LINGER, self.transport.abort)
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()

    def handle_parser_exception(self) -> None:
        if not self.close_sent and self.conn.close_sent is not None:
            self._linger(self.conn.close_sent.code)
            self.transport.write_eof()

    def send_receive_event_to_app(self) -> None:
        """The base class would stop reading after each message, at two system calls a time."""
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        try:
            message: Any = (
                {"text": data.decode()} if self.curr_msg_data_type == "text" else {"bytes": data}
            )
        except UnicodeDecodeError:
            self.hang_up(CloseCode.INVALID_DATA)
            return
        message["type"] = "websocket.receive"
        self.queue.put_nowait(message)
        if len(self.queue) > MAX_QUEUED and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    async def next_message(self) -> str | bytes | None:
        """None once the line is closed, or the server is stopping."""
        message: Any = await self.receive()
        found: str | bytes | None = message.get("text", message.get("bytes"))
        return found

    def handle_ping(self) -> None:
        super().handle_ping()
        if self.transport.get_write_buffer_size() > 2 * MAX_UNREAD:
            self.transport.abort()

    def keepalive_timeout(self) -> None:
        self.hang_up(CloseCode.INTERNAL_ERROR)

    def shutdown(self) -> None:
        """The route drains first: it answers the command in hand, then hangs up."""
        if self.is_open and self.handshake_complete:
            self.queue.put_nowait({"type": "websocket.disconnect", "code": 1012})
        else:
            super().shutdown()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if self.close_timer is None and not self.disconnected:
            # `close` alone would wait for ever on a reader that never reads.
            self.close_timer = self.loop.call_later(LINGER, self.transport.abort)
