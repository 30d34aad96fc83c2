"""The way out for a mail: a message that any relay takes, and what its answers mean."""

import email.utils
import re
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiosmtplib

from app.notices.failures import RejectedError, TryLaterError
from app.platform.settings import Settings

PATIENCE = 10.0
_LOOPBACK = re.compile(r"localhost|127(?:\.[0-9]{1,3}){3}|::1")
_FULL_NAME = re.compile(r"(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]*")
_POLICY = SMTP.clone(refold_source="none")


class Mail(NamedTuple):
    subject: str
    text: str
    name: str
    """Unique, and the same if it is sent again, so that a mail program shows it once."""


def sender_of(settings: Settings) -> str:
    return email.utils.parseaddr(settings.mail_from or "")[1]


def _own_name(settings: Settings) -> str:
    """Relays want a full name in EHLO, which a container's or a laptop's own is not."""
    names = (urlsplit(settings.public_url or "").hostname, sender_of(settings).partition("@")[2])
    return next((n for n in names if n and _FULL_NAME.fullmatch(n.lower())), "[127.0.0.1]")


def client(settings: Settings) -> aiosmtplib.SMTP:
    parts = urlsplit(settings.smtp_url or "")
    wrapped, local = parts.scheme == "smtps", _LOOPBACK.fullmatch(parts.hostname or "")
    # Unless the address says so, a password never crosses a network in the clear.
    usual = False if local else (True if parts.username else None)
    start_tls = {"starttls=on": True, "starttls=off": False}.get(parts.query, usual)
    return aiosmtplib.SMTP(
        hostname=parts.hostname,
        port=parts.port or (465 if wrapped else 587),
        username=unquote(parts.username) if parts.username else None,
        password=unquote(parts.password) if parts.password else None,
        local_hostname=_own_name(settings),
        use_tls=wrapped,
        start_tls=False if wrapped else start_tls,
        timeout=PATIENCE,
    )


def compose(settings: Settings, to: str, mail: Mail, now: int, stop: str | None = None) -> bytes:
    """In ASCII and short lines. `stop` is the address that unsubscribes."""
    message = EmailMessage(_POLICY)
    message["From"], message["To"] = settings.mail_from, to
    # Assigning it would decode a name that looks like an encoded word.
    message.set_raw("Subject", Header(mail.subject, "utf-8", header_name="Subject").encode())
    message["Date"] = email.utils.formatdate(now / 1000)
    message.set_raw("Message-ID", f"<{mail.name}@{sender_of(settings).rpartition('@')[2]}>")
    message["Auto-Submitted"] = "auto-generated"
    if stop:
        message.set_raw("List-Unsubscribe", f"<{stop}>")  # Folding would spoil it.
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(mail.text, cte="quoted-printable")
    return message.as_bytes()


async def send(settings: Settings, to: str, mail: Mail, now: int, stop: str | None = None) -> None:
    """Raises one of `failures`. An answer's words are left out, since they may quote an address."""
    message = compose(settings, to, mail, now, stop)
    try:
        async with client(settings) as relay:
            await relay.sendmail(sender_of(settings), [to], message)
    except (aiosmtplib.SMTPException, OSError) as error:
        refusal = getattr(error, "recipients", [error])[0]
        if not isinstance(refusal, aiosmtplib.SMTPResponseException):
            raise TryLaterError(f"SMTP failed ({type(error).__name__})") from None
        failure = RejectedError if refusal.code >= 500 else TryLaterError
        raise failure(f"SMTP answered {refusal.code}") from None
