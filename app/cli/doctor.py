"""`tablee doctor`: what is wrong with a host's own set-up, and how to mend it."""

import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from app.cli.errors import refusing

if TYPE_CHECKING:
    import httpx

    from app.platform.settings import Settings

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


def _site(url: str, http: "httpx.Client", seen: dict[str, str]) -> Iterator[Finding]:
    from app.platform.http.network import is_loopback

    healthy = http.get("/healthz").status_code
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
    yield "/metrics", None if hidden else "Anyone can read it. The proxy must send X-Forwarded-For."


def _sqlite() -> str | None:
    from app.platform.db import engines
    from app.platform.settings import SetupError

    try:
        engines.require_recent_sqlite()
    except SetupError as error:
        return str(error)
    return None


def _redis(url: str) -> str | None:
    from app.platform.db import engines

    engines.require_driver("redis")
    import redis

    try:
        with redis.Redis.from_url(url, socket_timeout=PATIENCE) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        return f"{error} Check TABLEE_REDIS_URL."
    return None


async def _mail(settings: "Settings", to: str | None) -> str | None:
    """With nobody to write to, it goes as far as the relay's yes to a sender and a recipient."""
    import aiosmtplib

    from app.notices import smtp
    from app.platform.clock import system_time
    from app.platform.credentials import new_room_id

    sender, contact = smtp.sender_of(settings), settings.contact or ""
    own = contact.removeprefix("mailto:") if contact.startswith("mailto:") else sender
    try:
        async with smtp.client(settings) as relay:
            await relay.mail(sender)
            await relay.rcpt(to or own)
            if to:
                mail = smtp.Mail("Tablée", f"{settings.public_url} can send mail.", new_room_id())
                await relay.data(smtp.compose(settings, to, mail, system_time()))
    except aiosmtplib.SMTPSenderRefused as error:
        return f"The relay refuses the sender ({error.message}). Check TABLEE_MAIL_FROM."
    except aiosmtplib.SMTPRecipientRefused as error:
        return (
            f"The relay refuses mail for {error.recipient} ({error.message}). "
            "Check the login in TABLEE_SMTP_URL, or try another address with --mail-to."
        )
    except (aiosmtplib.SMTPException, OSError, ValueError) as error:
        why = str(getattr(error, "message", error)).rstrip(".")
        plain = " A relay on your own network may need ?starttls=off." * ("TLS" in why)
        return f"{why}. Check TABLEE_SMTP_URL.{plain}"
    return None


def _services(settings: "Settings", sends_mail: bool, mail_to: str | None) -> Iterator[Finding]:
    """Those that this command's own settings name."""
    from app.platform.db import engines

    if engines.sqlite_file(settings.database_url):
        yield "SQLite", _sqlite()
    if settings.redis_url:
        yield "Redis", _redis(settings.redis_url)
    if settings.smtp_url:
        yield "SMTP", asyncio.run(_mail(settings, mail_to))
    elif sends_mail or mail_to:
        yield "SMTP", "Not tried. Give the server's settings: tablee --env-file FILE doctor URL"


def _origin(typed: str) -> str:
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rstrip('.')}".lower()
    except ValueError:
        pass
    raise typer.BadParameter("write it like https://games.example.org", param_hint="URL")


def _recipient(typed: str | None) -> str | None:
    from app.notices.mail import clean_address
    from app.platform.refusal import RefusalError

    try:
        return None if typed is None else clean_address(typed)
    except RefusalError as refusal:
        raise typer.BadParameter(refusal.detail, param_hint="--mail-to") from None


def doctor(
    url: Annotated[str, typer.Argument(help="Your server, as visitors open it.")],
    mail_to: Annotated[str | None, typer.Option(help="Send a test mail to this address.")] = None,
) -> None:
    """Check your own server from outside. Exits with 1 if something is wrong."""
    import httpx

    from app.platform.settings import from_environment

    url, mail_to, sends_mail = _origin(url), _recipient(mail_to), False
    try:
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
            seen = http.get("/api/echo").json()
            findings = list(_site(url, http, seen))
            sends_mail = bool(seen.get("mail"))
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        findings = [
            ("address", f"{url} doesn't answer ({error}). Check its name, port and certificate.")
        ]
    except (ValueError, KeyError, TypeError):
        findings = [
            ("address", f"{url} answers, but not as Tablée. Check where the proxy sends it.")
        ]
    with refusing():
        findings += _services(from_environment(), sends_mail, mail_to)
    for subject, fault in findings:
        typer.echo(f"{'wrong' if fault else 'ok':6}{subject}{f': {fault}' if fault else ''}")
    raise typer.Exit(any(fault for _, fault in findings))
