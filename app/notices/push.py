"""Web Push: RFC 8030, with the encryption of RFC 8291 and the signature of RFC 8292."""

import asyncio
import base64
import contextlib
import email.utils
import re
from typing import NamedTuple

import http_ece
import httpx
import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid02

from app.notices.failures import GoneError, RejectedError, TryLaterError
from app.notices.outbox import Outbox
from app.notices.values import Subscription
from app.platform.durations import HOUR, SECOND
from app.platform.refusal import RefusalError, require
from app.platform.settings import Settings

PATIENCE = 10.0
MAX_ENDPOINT = 2000
TOKEN_USE, TOKEN_LIFE = 6 * HOUR, 12 * HOUR
"""Apple asks for a new token once an hour at most, and for one that ends within a day."""
MOST_TOKENS = 1000
_NO_QUEUE = httpx.Limits(max_connections=None, max_keepalive_connections=20)
"""In a shared pool, one service that hangs would hold up the others."""
_CURVE = ec.SECP256R1()
_BASE64 = re.compile(r"[A-Za-z0-9_+/-]+={0,2}")


class Push(NamedTuple):
    title: str
    body: str
    url: str
    tag: str
    """A later push with the same tag replaces this one, at the service and on the screen."""


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text.rstrip("=") + "==")


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _retry_after(header: str, now: int) -> int:
    with contextlib.suppress(ValueError, OverflowError):
        if header.strip().isdigit():
            return int(header) * SECOND
        return int(email.utils.parsedate_to_datetime(header).timestamp() * SECOND) - now
    return 0


class Pusher:
    def __init__(self, settings: Settings, outbox: Outbox) -> None:
        self._settings, self._outbox = settings, outbox
        self._vapid: Vapid02 | None = None
        self._client: httpx.AsyncClient | None = None
        self._tokens: dict[tuple[str, str], tuple[int, dict[str, str]]] = {}

    def allows(self, endpoint: str) -> bool:
        """It is read by the parser that will send to it, so the two can't disagree."""
        try:
            url = httpx.URL(endpoint)
            if url.userinfo or len(endpoint) > MAX_ENDPOINT or not url.host:
                return False
        except (httpx.InvalidURL, UnicodeError):  # A host's name is decoded only when it is read.
            return False
        for allowed in self._settings.push_origins.split(","):
            scheme, _, host = allowed.partition("://")
            netloc = url.netloc.decode()
            fits = netloc.endswith(host[1:]) if host.startswith("*.") else netloc == host
            if url.scheme == scheme and fits:
                return True
        return False

    def check(self, subscription: Subscription) -> None:
        """Raises `RefusalError`."""
        allowed = self.allows(subscription.endpoint)
        require(allowed, "bad_endpoint", "This server doesn't send to that push service.")
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, _decoded(subscription.p256dh))
            sound = len(_decoded(subscription.auth)) == 16
        except ValueError:
            sound = False
        # The decoder skips any other character, and the keys are stored as they came.
        if not sound or not all(map(_BASE64.fullmatch, (subscription.p256dh, subscription.auth))):
            raise RefusalError("bad_endpoint", "The subscription's keys are not valid.")

    async def _signer(self) -> Vapid02:
        if self._vapid is None:
            new = ec.generate_private_key(_CURVE).private_numbers().private_value
            number = int(await self._outbox.fact("vapid_key", str(new)))
            self._vapid = Vapid02(ec.derive_private_key(number, _CURVE), conf={"no-strict": True})
        return self._vapid

    async def public_key(self) -> str:
        form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
        return _encoded((await self._signer()).public_key.public_bytes(*form))

    def _contact(self, to: Subscription) -> str:
        """Apple refuses a sender that can't be reached. The site's own address always can."""
        settings = self._settings
        return settings.contact or f"https://{httpx.URL(settings.public_url or to.origin).host}"

    async def _authorization(self, to: Subscription, now: int) -> dict[str, str]:
        signer = await self._signer()
        parties = audience, contact = _origin(httpx.URL(to.endpoint)), self._contact(to)
        made, headers = self._tokens.pop(parties, (now, {}))
        if not headers or not 0 <= now - made < TOKEN_USE:
            claims = {"aud": audience, "sub": contact, "exp": (now + TOKEN_LIFE) // SECOND}
            made, headers = now, signer.sign(claims)
        self._tokens[parties] = made, headers
        if len(self._tokens) > MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]
        return headers

    async def send(self, to: Subscription, push: Push, lifetime: int, now: int) -> None:
        """Raises one of `failures`."""
        if not self.allows(to.endpoint):
            raise GoneError
        headers = await self._authorization(to, now) | {
            "TTL": str(lifetime // SECOND),
            "Topic": push.tag,
            "Urgency": "high",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
        }
        body = http_ece.encrypt(
            msgspec.json.encode(push._asdict()),
            private_key=ec.generate_private_key(_CURVE),
            dh=_decoded(to.p256dh),
            auth_secret=_decoded(to.auth),
        )
        if self._client is None:
            # Reading the certificates takes a while.
            self._client = await asyncio.to_thread(
                httpx.AsyncClient,
                trust_env=False,
                follow_redirects=False,
                timeout=None,
                limits=_NO_QUEUE,
            )
        try:
            async with (
                asyncio.timeout(PATIENCE),
                self._client.stream("POST", to.endpoint, headers=headers, content=body) as answer,
            ):
                status, wait = answer.status_code, answer.headers.get("retry-after", "")
        except (httpx.HTTPError, TimeoutError) as error:
            raise TryLaterError(f"A push service didn't answer ({type(error).__name__})") from None
        if status in (404, 410):
            raise GoneError
        if status in (408, 429) or status >= 500:
            raise TryLaterError(f"A push service answered {status}", _retry_after(wait, now))
        if status >= 300:
            raise RejectedError(f"A push service answered {status}")

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()
