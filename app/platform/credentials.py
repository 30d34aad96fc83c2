"""Ids that can't be guessed, and the hashes under which credentials are stored."""

import hashlib
import re
import secrets
import unicodedata

# Lower case, with no look-alikes, so that a link can be read aloud and typed.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_ROOM_LENGTH = 16  # 79 bits
CODE_LENGTH = 6
ROOM_ID = re.compile(f"[{_ALPHABET}]{{{_ROOM_LENGTH}}}")
_PASTED = re.compile(rf"({ROOM_ID.pattern})[\W_]*")
TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_PASTED_TOKEN = re.compile(rf"({TOKEN.pattern})[^\w-]")


def new_id(length: int = 8) -> str:
    """A public id for a person or a process."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_room_id() -> str:
    return new_id(_ROOM_LENGTH)


def new_code() -> str:
    return new_id(CODE_LENGTH).upper()


def code_in(typed: str) -> str | None:
    """A short code, whatever its letter case, spaces and hyphens."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).lower()
    return code.upper() if re.fullmatch(f"[{_ALPHABET}]{{{CODE_LENGTH}}}", code) else None


def room_id_in(pasted: str) -> str | None:
    """The id that ends a link, despite letter case and the punctuation of a sentence after it."""
    found = _PASTED.fullmatch(pasted.strip().lower())
    return found[1] if found else None


def new_token() -> str:
    """A person's token, or a browser's cookie."""
    return secrets.token_urlsafe(32)


def token_key(token: str) -> str:
    """A token ends a link, so it may come with the punctuation of a sentence after it."""
    found = _PASTED_TOKEN.match(token)
    return _key("token", found[1] if found else token)


def cookie_key(cookie: str) -> str:
    return _key("cookie", cookie)


def request_key(*parts: str) -> str:
    """Stands for one request with its `Idempotency-Key`."""
    return _key("request", "\n".join(parts))


def _key(kind: str, credential: str) -> str:
    # A credential has 256 random bits, so a fast hash is enough.
    return hashlib.sha256(f"{kind}:{credential}".encode(errors="replace")).hexdigest()[:32]
