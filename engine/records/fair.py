"""Draws that players can check: a secret committed to beforehand, mixed with their nonces."""

import hashlib
import hmac
from collections.abc import Mapping


def commitment(secret: bytes) -> str:
    """What is shown of the secret before the game."""
    return hashlib.sha256(secret).hexdigest()


def outcome(secret: bytes, nonces: Mapping[str, str], n: int, k: int) -> int:
    """Draw number `n`, counted from 0, among `k` outcomes."""
    message = f"{','.join(nonces[seat] for seat in sorted(nonces))}:{n}"
    # `hmac.digest` would let go of the GIL, and then queue for it.
    return int.from_bytes(hmac.new(secret, message.encode(), "sha256").digest()) % k


class FairDraws:
    """A `Draw` that gives a game's draws from number `start` on, and notes them in `made`."""

    __slots__ = ("_nonces", "_secret", "_start", "made")

    def __init__(self, secret: bytes, nonces: Mapping[str, str], start: int = 0) -> None:
        self._secret = secret
        self._nonces = nonces
        self._start = start
        self.made: list[list[int]] = []

    def __call__(self, k: int) -> int:
        result = outcome(self._secret, self._nonces, self._start + len(self.made), k)
        self.made.append([k, result])
        return result
