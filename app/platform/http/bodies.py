"""Request bodies: their types, and how they are read."""

import asyncio
import contextlib
import json
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from fastapi import Request
from msgspec import Meta, Struct
from starlette.requests import ClientDisconnect

from app.platform.http.problems import MalformedError
from app.platform.refusal import RefusalError, require

MAX_BYTES = 16 * 1024
MAX_DEPTH = 16
BODY_WITHIN = 30.0
_KEYWORDS = ("game", "seat", "bots", "pace")
B = TypeVar("B", bound=Struct)


class Named(Struct):
    name: Annotated[Any, Meta(extra_json_schema={"type": "string", "maxLength": 32})] = ""


class Adopting(Struct):
    token: str


def documented(kind: type[Struct]) -> dict[str, Any]:
    """What OpenAPI says of a route that reads this body."""
    known = msgspec.json.schema(kind)["$defs"]

    def inlined(part: Any) -> Any:
        if isinstance(part, list):
            return [inlined(item) for item in part]
        if not isinstance(part, dict):
            return part
        part = known[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
        return {key: inlined(value) for key, value in part.items()}

    schema = inlined(known[kind.__name__])
    if issubclass(kind, Named):  # It has a default only so that its absence is a `bad_name`.
        schema["required"] = ["name", *schema.get("required", ())]
        del schema["properties"]["name"]["default"]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def storable(value: Any, depth: int = 0) -> bool:
    """Free-form JSON that will come back from the log as it went in."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth < MAX_DEPTH and all(storable(item, depth + 1) for item in value)
    with contextlib.suppress(ValueError, OverflowError):
        return bool(msgspec.json.decode(msgspec.json.encode(value)) == value)
    return False


async def content(request: Request) -> bytes:
    raw = b""
    try:
        async with asyncio.timeout(BODY_WITHIN):
            async for chunk in request.stream():
                raw += chunk
                require(len(raw) <= MAX_BYTES, "too_long", "A body has 16 KiB at most.")
    except (ClientDisconnect, TimeoutError):
        raise MalformedError("bad_request", "The body didn't arrive.") from None
    return raw


async def form(request: Request) -> dict[str, str]:
    """The fields of a plain HTML form."""
    typed = (await content(request)).decode(errors="replace")
    return {name: value.replace("\x00", "") for name, value in parse_qsl(typed)}


async def read(request: Request, kind: type[B]) -> B:
    """Raises `RefusalError`."""
    try:
        # The standard parser lets lone surrogates through, so their field can be named.
        fields = json.loads(await content(request))
    except (ValueError, RecursionError):
        raise MalformedError("bad_request", "The body is not JSON.") from None
    if isinstance(fields, dict):
        typed = {key: fields[key] for key in _KEYWORDS if isinstance(fields.get(key), str)}
        fields |= {key: word.strip().lower() for key, word in typed.items()}
    try:
        return msgspec.convert(fields, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RefusalError("bad_request", ascii(str(error))[1:-1][:200]) from None
