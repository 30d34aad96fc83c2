"""Answers that take a while to work out."""

import asyncio
import gzip
import io
from collections.abc import Awaitable, Iterator

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from app.platform.refusal import UnavailableError
from app.platform.site import takes_gzip

_PIECE = 64 * 1024
_HEADERS = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def while_asked(request: Request, work: Awaitable[bytes]) -> bytes:
    """Stop waiting for `work` when the asker hangs up."""
    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(_hung_up(request))
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise UnavailableError("The request was given up.")
        return working.result()
    finally:
        working.cancel()
        watching.cancel()


def _unpacked(packed: bytes) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(packed)) as file:
        while piece := file.read(_PIECE):
            yield piece


async def packed_answer(request: Request, work: Awaitable[bytes]) -> Response:
    """`work` gives gzipped JSON, which is never whole in memory once unpacked."""
    packed = await while_asked(request, work)
    if takes_gzip(request):
        return Response(packed, 200, _HEADERS | {"Content-Encoding": "gzip"}, "application/json")
    return StreamingResponse(_unpacked(packed), 200, _HEADERS, "application/json")
