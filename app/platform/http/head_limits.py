"""uvicorn's HTTP protocol, with bounds on a connection that has yet to ask for anything.

Like `transport`, it leans on the base class's attributes.
"""

import asyncio
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.platform import metrics
from app.platform.http.set_up_warnings import Warnings

MAX_HEAD = 64 * 1024
HEAD_WITHIN = 15.0
MAX_WAITING = 500
"""Connections with no whole request in hand. Beyond it, the one that has waited longest goes."""
_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n"
    b"content-type: application/problem+json\r\n\r\n"
    b'{"type":"about:blank","title":"Request Header Fields Too Large","status":431,'
    b'"code":"too_long","detail":"A request\'s line and headers have 64 KiB at most."}'
)
_warnings = Warnings()


class BoundedHttp(HttpToolsProtocol):
    _waiting: ClassVar[dict[asyncio.AbstractEventLoop, dict["BoundedHttp", None]]] = {}
    _head: int | None = 0
    """The bytes of the request's head so far, or None once it is whole."""
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._wait()
        self._timer = self.loop.call_later(HEAD_WITHIN, self._too_slow)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), MAX_HEAD):
            if self.transport.is_closing():
                return None
            if self._head is None:
                return super().data_received(data[start:])
            piece = data[start : start + MAX_HEAD]
            self._timer = self._timer or self.loop.call_later(HEAD_WITHIN, self._too_slow)
            self._head += len(piece)
            super().data_received(piece)
            if (self._head or 0) >= MAX_HEAD:
                metrics.REFUSALS.labels("too_long").inc()
                self.transport.write(_TOO_LARGE)
                self.transport.close()
        return None

    def on_headers_complete(self) -> None:
        self._head = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head = 0

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.timeout_keep_alive_task is not None:
            self._wait()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        self.loop.call_soon(setattr, self, "parser", None)  # It would make a cycle.

    def _wait(self) -> None:
        waiting = self._waiting.setdefault(self.loop, {})
        waiting[self] = None
        if len(waiting) > MAX_WAITING:
            oldest = next(iter(waiting))
            if oldest._timer is not None:
                _warnings.give(
                    "Many connections have not finished a request. The oldest are closed."
                )
            oldest._stop_waiting()
            oldest.transport.close()

    def _stop_waiting(self) -> None:
        waiting = self._waiting.get(self.loop, {})
        waiting.pop(self, None)
        if not waiting:
            self._waiting.pop(self.loop, None)
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _too_slow(self) -> None:
        if self._head:
            _warnings.give("A connection took too long to send its request, and was closed.")
        self.transport.abort()
