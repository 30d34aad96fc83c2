"""E-mail: addresses, and the mails that prove them."""

import re
import unicodedata

from email_validator import EmailNotValidError, validate_email

from app.notices import mail_limits, smtp
from app.notices.failures import RejectedError
from app.notices.mailboxes import Mailboxes
from app.notices.smtp import Mail as Mail
from app.notices.values import Parcel
from app.notices.wording import catalogue
from app.people.values import Mailbox
from app.platform import credentials
from app.platform.clock import Clock
from app.platform.durations import DAY
from app.platform.refusal import RefusalError, require
from app.platform.settings import Settings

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


class Mailer:
    def __init__(self, settings: Settings, store: Mailboxes, clock: Clock) -> None:
        self.store, self._settings, self._clock = store, settings, clock
        self.on = bool(settings.smtp_url)

    def _address(self, typed: str) -> str:
        require(self.on, "no_mail", "This server sends no e-mail.")
        return clean_address(typed)

    async def ask_to_confirm(
        self, profile: str, typed: str, language: str, origin: str, network: str
    ) -> bool:
        """False if this profile has asked too often. It learns nothing of what others did."""
        mailbox = Mailbox(self._address(typed), language, origin, credentials.new_token())
        return await self.store.ask_to_confirm(profile, mailbox, network, self._clock.wall())

    async def ask_to_sign_in(self, typed: str) -> None:
        await self.store.ask_to_sign_in(self._address(typed), self._clock.wall())

    async def prove(self, token: str, browser: str) -> None:
        await self.store.prove(credentials.token_key(token.strip()), browser, self._clock.wall())

    async def run_errand(self, parcel: Parcel, errand: str, to: Mailbox) -> None:
        """The link is made only now, so that the outbox never holds a token."""
        token, say = credentials.new_token(), catalogue(to.language).say
        await self.store.add_link(credentials.token_key(token), parcel, self._clock.wall())
        url = f"{self.origin(to)}/me#{'confirm' if errand == 'confirm' else 'link'}={token}"
        life = "day" if mail_limits.link_life(parcel.content) == DAY else "hour"
        text = say(f"notice.{errand}.text", url=url, life=say(f"notice.life.{life}"))
        await self.send(to, Mail(say(f"notice.{errand}.subject"), text, parcel.id))

    def origin(self, mailbox: Mailbox) -> str:
        return self._settings.public_url or mailbox.origin

    async def send(self, to: Mailbox, mail: Mail, stop: str | None = None) -> None:
        """`stop` is the address that unsubscribes. Raises one of `failures`."""
        if not self.on:
            raise RejectedError("This server sends no e-mail")
        await smtp.send(self._settings, to.address, mail, self._clock.wall(), stop)
