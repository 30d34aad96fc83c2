"""Ids that can't be guessed, and the hashes under which credentials are stored."""

import hashlib
import re
import secrets

# Lower case, with no look-alikes, so that a link can be read aloud and typed.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_ROOM_LENGTH = 16  # 79 bits
ROOM_ID = re.compile(f"[{_ALPHABET}]{{{_ROOM_LENGTH}}}")
TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_id(length: int = 8) -> str:
    """A public id for a person or a process."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_room_id() -> str:
    return new_id(_ROOM_LENGTH)


def new_token() -> str:
    """A person's token, or a browser's cookie."""
    return secrets.token_urlsafe(32)


def token_key(token: str) -> str:
    return _key("token", token)


def cookie_key(cookie: str) -> str:
    return _key("cookie", cookie)


def _key(kind: str, credential: str) -> str:
    # A credential has 256 random bits, so a fast hash is enough.
    return hashlib.sha256(f"{kind}:{credential}".encode(errors="replace")).hexdigest()[:32]
