"""E-mail: addresses, and how many mails each may get."""

import hashlib
import re
import unicodedata

import msgspec
from email_validator import EmailNotValidError, validate_email

from app.clock import Clock
from app.durations import DAY, HOUR
from app.notices import smtp
from app.notices.failures import RejectedError
from app.notices.ports import Allowance, Mailbox, Mailboxes, Parcel
from app.notices.smtp import Mail as Mail
from app.notices.wording import catalogue
from app.refusal import RefusalError, require
from app.rooms.model import credentials
from app.settings import Settings

CONFIRMATIONS = (3, 365 * DAY)
"""How many mails an address gets that nobody has confirmed, and in how long."""
SIGN_INS = (5, DAY)
LINK_LIFE = {"confirm": DAY, "signin": HOUR}
MAX_TYPED = 1000
_WRAPPERS = ('""', "''", "``", "()", "[]", "“”", "‘’", "«»")


def _unwrapped(typed: str) -> str:
    """Without the quotes, the brackets and the punctuation of a sentence round it."""
    text = " ".join("".join(c for c in typed if unicodedata.category(c) != "Cf").split())
    while (text := text.strip(" ").rstrip(" .,;:!?…")) and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1]
    return re.sub(r"(?i)\bmailto: ?([^?>]*)(?:\?[^>]*)?", r"\1", text)


def clean_address(typed: str) -> str:
    """The one address in what someone typed or pasted, or a `bad_address` refusal."""
    text = _unwrapped(typed) if len(typed) <= MAX_TYPED else ""
    # A name may hold commas, so the brackets decide. Without them, a comma may be a mistyped dot.
    named = re.fullmatch(r"([^<>]*)<([^<>]*)>", text)
    address = named[2] if named else re.sub(r" \([^()@]*\)$", "", text)
    try:
        if named and "@" in named[1].lower().replace(address.strip().lower(), ""):
            raise EmailNotValidError
        found = validate_email(
            address.strip(), check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except (EmailNotValidError, UnicodeError):
        raise RefusalError("bad_address", "That is not an e-mail address.") from None
    return str(found.ascii_email).lower()


def _allowance(errand: str, address: str, limit: tuple[int, int], now: int) -> Allowance:
    """Dots and a +tag often lead to the same person, so they count together."""
    local, _, domain = address.rpartition("@")
    person = f"{errand}:{local.partition('+')[0].replace('.', '')}@{domain}"
    return Allowance(hashlib.sha256(person.encode()).hexdigest()[:32], limit[0], now + limit[1])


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
        if not self.on:
            raise RejectedError("This server sends no e-mail")
        await smtp.send(self._settings, to.address, mail, self._clock.wall(), stop)
