"""Warnings for the operator, each at most once in a while."""

import logging
import time

log = logging.getLogger(__name__)
REPEAT_AFTER = 600
"""Seconds. Every visitor meets the same fault."""

NO_UPGRADE = (
    "A WebSocket handshake arrived without its Upgrade header, so no room can open. "
    "Make the proxy pass the Upgrade and Connection headers."
)
HOST_REWRITTEN = (
    "A request's Origin differs from its Host header. If it came from this site's own page, "
    "the proxy rewrites Host: make it pass that header, or set TABLEE_PUBLIC_URL."
)


class Warnings:
    def __init__(self) -> None:
        self._given: dict[str, float] = {}

    def give(self, text: str) -> None:
        now = time.monotonic()
        if text not in self._given or now - self._given[text] >= REPEAT_AFTER:
            self._given[text] = now
            log.warning(text)
