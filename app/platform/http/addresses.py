"""Addresses and codes as people type and paste them, for the routes and the Join box alike."""

import re
import unicodedata
from urllib.parse import unquote

from app.platform.credentials import CODE_LENGTH, ROOM_ID, TOKEN

MAX_TYPED = 2000
_CODE = re.compile(rf"(?i)/+j/((?:[\W_]*?[^\W_]){{{CODE_LENGTH}}})(?![^\W_])")
_PATH = re.compile(r"[\w./-]*")
_AFTER = re.compile(r"(?:[?&]([\w=&%+.-]*\w))?[^\s#]*(#\w+=[\w-]+)?", re.ASCII)
_LINK = re.compile(r"(?i)/(?=[crtj]/|me/?[?#])")
_PLACE = re.compile(r"/(?:[crt]/[a-z0-9]+(?:/[a-z0-9]+)*|j/\w+|me)(?:[?#].*)?")


def _plain(typed: str) -> str:
    shown = (c for c in typed[:MAX_TYPED] if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", "".join(shown).replace("…", " "))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def clean(typed: str) -> str:
    """The address that a text begins with, from its first `/`, as this site writes it.

    It loses its capitals, its spare slashes, and the sentence that it stood in. A token keeps its
    case, and a short code may have spaces in it.
    """
    text = _plain(typed)
    if code := _CODE.match(text):
        return f"/j/{_bare(code[1]).upper()}"
    path = _PATH.match(text)
    assert path is not None
    parts = [part for part in path[0].rstrip("./").split("/") if part]
    parts = [part if TOKEN.fullmatch(part) else part.lower().rstrip("._-") for part in parts]
    after = _AFTER.match(text, path.end())
    assert after is not None
    query = f"?{after[1]}" if after[1] else ""
    return f"/{'/'.join(filter(None, parts))}{query}{after[2] or ''}"


def find(typed: str) -> str | None:
    """The place, the code or the profile's link in a text. Its host is ignored, since a server
    can have several names. A bare id is given as a room's, though it may be another page's."""
    text = _plain(typed)
    for form in (text, unquote(text)):  # A mail filter wraps a link in one of its own.
        for start in _LINK.finditer(form):
            found = clean(form[start.start() :])
            is_host = form[: start.start()].endswith(":/")
            if _PLACE.fullmatch(found) and not is_host:
                return found
    bare = _bare(text)
    if len(bare) == CODE_LENGTH and bare.isascii():
        return f"/j/{bare.upper()}"
    return f"/r/{bare.lower()}" if ROOM_ID.fullmatch(bare.lower()) else None
