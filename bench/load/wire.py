"""A WebSocket client light enough that one core can load a server with it."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class Wire(asyncio.Protocol):
    def __init__(self, url: str, on_text: Callable[[bytes], None]) -> None:
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._on_text = on_text
        self._opened = asyncio.Event()

    @classmethod
    async def open(cls, port: int, path: str, on_text: Callable[[bytes], None]) -> "Wire":
        wire = cls(f"ws://127.0.0.1:{port}{path}", on_text)
        await asyncio.get_running_loop().create_connection(lambda: wire, "127.0.0.1", port)
        await wire._opened.wait()
        return wire

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._opened.set()
            elif event.opcode is Opcode.TEXT:
                self._on_text(bytes(event.data))
        self._flush()

    def send(self, text: bytes) -> None:
        self._protocol.send_text(text)
        self._flush()

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self._transport.write(data)

    def close(self) -> None:
        self._transport.abort()
