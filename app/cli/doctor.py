"""`tablee doctor`: what is wrong with a host's own set-up, and how to mend it."""

import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from app.cli.refusing import refusing

if TYPE_CHECKING:
    import httpx

    from app.settings import Settings

PATIENCE = 10
Finding = tuple[str, str | None]
"""What was checked, and its fault if it has one."""


def _socket(url: str) -> str | None:
    from websockets.exceptions import ConnectionClosed, WebSocketException
    from websockets.sync.client import connect
    from websockets.typing import Origin

    address = f"ws{url.removeprefix('http')}/ws/rooms/doctor"
    try:
        with connect(address, origin=Origin(url), open_timeout=PATIENCE, proxy=None) as socket:
            socket.send('{"type": "hello"}')
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        if closed.rcvd and closed.rcvd.code == 4404:  # The server itself says: no such room.
            return None
    except (OSError, WebSocketException):
        pass
    return "No WebSocket opens. The proxy must pass the Upgrade, Connection and Host headers."


def _site(url: str, http: "httpx.Client") -> Iterator[Finding]:
    from app.web.network import is_loopback

    healthy = http.get("/healthz").status_code
    seen = http.get("/api/echo").json()
    yield (
        "database",
        None if healthy == 200 else "The server can't reach it. Read the server's log.",
    )
    yield "WebSockets", _socket(url)
    wrong = f"Invitations would say {seen['url']}. Set TABLEE_PUBLIC_URL={url}"
    yield "public address", None if seen["url"] == url else wrong
    local = is_loopback(urlsplit(url).hostname or "")
    if seen["forwarded"] and seen["forwarded"] != seen["client"]:
        yield (
            "forwarded headers",
            f"All visitors count as one. Set TABLEE_TRUSTED_PROXIES={seen['client']}",
        )
    elif not seen["forwarded"] and not local and is_loopback(seen["client"]):
        yield "forwarded headers", "The proxy must send X-Forwarded-For and X-Forwarded-Proto."
    else:
        yield "forwarded headers", None
    plain = "Without it, browsers allow no notification or installing. Put Caddy in front."
    yield "HTTPS", None if url.startswith("https:") or local else plain
    hidden = (local and not seen["forwarded"]) or http.get("/metrics").status_code != 200
    yield "/metrics", None if hidden else "Anyone can read it. Make the proxy answer 404 there."


def _services(settings: "Settings") -> Iterator[Finding]:
    """Those that this shell's `TABLEE_*` variables name."""
    import aiosmtplib

    from app.notices.mail import smtp_client
    from app.storage import engines

    async def greet(url: str) -> None:
        async with smtp_client(url) as client:
            await client.noop()

    if settings.redis_url:
        engines.require_driver("redis")
        import redis

        try:
            with redis.Redis.from_url(settings.redis_url, socket_timeout=PATIENCE) as client:
                client.ping()
            yield "Redis", None
        except (redis.RedisError, ValueError, TypeError) as error:
            yield "Redis", f"{error} Check TABLEE_REDIS_URL."
    if settings.smtp_url:
        try:
            asyncio.run(greet(settings.smtp_url))
            yield "SMTP", None
        except (aiosmtplib.SMTPException, OSError) as error:
            yield "SMTP", f"{error} Check TABLEE_SMTP_URL."


def doctor(url: Annotated[str, typer.Argument(help="Your server, as visitors open it.")]) -> None:
    """Check your own server from outside. Exits with 1 if something is wrong."""
    import httpx

    from app.settings import from_environment

    parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
    url = f"{parts.scheme}://{parts.netloc}".lower()
    try:
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
            findings = list(_site(url, http))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        findings = [
            ("address", f"{url} doesn't answer ({error}). Check its name, port and certificate.")
        ]
    except (ValueError, KeyError, TypeError):
        findings = [
            ("address", f"{url} answers, but not as Tablée. Check where the proxy sends it.")
        ]
    with refusing():
        findings += _services(from_environment())
    for subject, fault in findings:
        typer.echo(f"{'wrong' if fault else 'ok':6}{subject}{f': {fault}' if fault else ''}")
    raise typer.Exit(any(fault for _, fault in findings))
