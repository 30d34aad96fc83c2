"""E-mail: addresses, how many mails each may get, and the way out through SMTP."""

import email.utils
import hashlib
from email.message import EmailMessage
from email.policy import SMTP
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiosmtplib
import msgspec
from email_validator import EmailNotValidError, validate_email

from app.clock import Clock
from app.durations import DAY, HOUR
from app.notices.failures import RejectedError, TryLaterError
from app.notices.ports import Allowance, Mailbox, Mailboxes, Parcel
from app.notices.wording import catalogue
from app.refusal import RefusalError, require
from app.rooms.model import credentials
from app.settings import Settings

PATIENCE = 10.0
CONFIRMATIONS = (3, 365 * DAY)
"""How many mails an address gets that nobody has confirmed, and in how long."""
SIGN_INS = (5, DAY)
LINK_LIFE = {"confirm": DAY, "signin": HOUR}
_POLICY = SMTP.clone(max_line_length=998)  # Folding would spoil the address that unsubscribes.


class Mail(NamedTuple):
    subject: str
    text: str
    name: str
    """Unique, and the same if it is sent again, so that a mail program shows it once."""


def clean_address(typed: str) -> str:
    typed = typed.strip().removeprefix("mailto:")
    address = email.utils.parseaddr(typed)[1] if typed.isprintable() else ""
    try:
        found = validate_email(
            address, check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except (EmailNotValidError, UnicodeError):
        raise RefusalError("bad_address", "That is not an e-mail address.") from None
    return str(found.ascii_email).lower()


def _allowance(errand: str, address: str, limit: tuple[int, int], now: int) -> Allowance:
    """Dots and a +tag often lead to the same person, so they count together."""
    local, _, domain = address.rpartition("@")
    person = f"{errand}:{local.partition('+')[0].replace('.', '')}@{domain}"
    return Allowance(hashlib.sha256(person.encode()).hexdigest()[:32], limit[0], now + limit[1])


def smtp_client(url: str) -> aiosmtplib.SMTP:
    parts = urlsplit(url)
    wrapped, local = parts.scheme == "smtps", parts.hostname in ("localhost", "127.0.0.1", "::1")
    return aiosmtplib.SMTP(
        hostname=parts.hostname,
        port=parts.port or (465 if wrapped else 587),
        username=unquote(parts.username) if parts.username else None,
        password=unquote(parts.password) if parts.password else None,
        use_tls=wrapped,
        # A password never crosses a network in the clear.
        start_tls=False if wrapped or local else (True if parts.username else None),
        timeout=PATIENCE,
    )


class Mailer:
    def __init__(self, settings: Settings, store: Mailboxes, clock: Clock) -> None:
        self.store, self._settings, self._clock = store, settings, clock
        self.on = bool(settings.smtp_url)

    def _address(self, typed: str) -> str:
        require(self.on, "no_mail", "This server sends no e-mail.")
        return clean_address(typed)

    async def ask_to_confirm(self, profile: str, typed: str, language: str, origin: str) -> None:
        """Like `ask_to_sign_in`, it does the same to the asker whether or not a mail leaves."""
        address, now = self._address(typed), self._clock.wall()
        mailbox = Mailbox(address, language, origin, credentials.new_token())
        allowance = _allowance("confirm", address, CONFIRMATIONS, now)
        await self.store.ask_to_confirm(profile, mailbox, allowance, now)

    async def ask_to_sign_in(self, typed: str) -> None:
        address, now = self._address(typed), self._clock.wall()
        await self.store.ask_to_sign_in(address, _allowance("signin", address, SIGN_INS, now), now)

    async def confirm(self, token: str) -> None:
        done = await self.store.confirm(credentials.token_key(token.strip()), self._clock.wall())
        require(done, "bad_token", "This link has been used, or has expired.")

    async def run_errand(self, parcel: Parcel, errand: str, to: Mailbox) -> None:
        """The link is made only now, so that the outbox never holds a token."""
        token, confirming = credentials.new_token(), errand == "confirm"
        pending = msgspec.json.encode(to).decode() if confirming else None
        expires = self._clock.wall() + LINK_LIFE[errand]
        await self.store.add_link(credentials.token_key(token), parcel.profile, expires, pending)
        say = catalogue(to.language).say
        url = f"{self.origin(to)}/me#{'confirm' if confirming else 'link'}={token}"
        text = say(f"notice.{errand}.text", url=url)
        await self.send(to, Mail(say(f"notice.{errand}.subject"), text, parcel.id))

    def origin(self, mailbox: Mailbox) -> str:
        return self._settings.public_url or mailbox.origin

    async def send(self, to: Mailbox, mail: Mail, stop: str | None = None) -> None:
        """`stop` is the address that unsubscribes. Raises one of `failures`."""
        settings = self._settings
        if not settings.smtp_url or not settings.mail_from:
            raise RejectedError("This server sends no e-mail")
        sender = email.utils.parseaddr(settings.mail_from)[1]
        message = EmailMessage(_POLICY)
        message["From"], message["To"], message["Subject"] = (
            settings.mail_from,
            to.address,
            mail.subject,
        )
        message["Date"] = email.utils.formatdate(self._clock.wall() / 1000)
        message["Message-ID"] = f"<{mail.name}@{sender.rpartition('@')[2]}>"
        message["Auto-Submitted"] = "auto-generated"
        if stop:
            message["List-Unsubscribe"] = f"<{stop}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        message.set_content(mail.text, cte="quoted-printable")
        try:
            async with smtp_client(settings.smtp_url) as client:
                await client.sendmail(sender, [to.address], message.as_bytes())
        except aiosmtplib.SMTPRecipientsRefused as error:
            code = error.recipients[0].code
            raise (RejectedError if code >= 500 else TryLaterError)(
                f"SMTP answered {code}"
            ) from None
        except (aiosmtplib.SMTPException, OSError) as error:
            raise TryLaterError(f"SMTP failed ({type(error).__name__})") from None
