"""All that pages load, held in memory under one fingerprint.

Any change moves every address, so a browser may keep the files for ever and never mixes two
releases. Modules import each other by relative paths, which stay under the same fingerprint.
"""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from fastapi import Request, Response

from app.resources import folder
from app.texts import catalogues
from app.web.context import takes_gzip
from engine.registry import GAMES

_TEXT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_PICTURE_TYPES = {
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
}
_IMPORT = re.compile(rb'^(?:import|export) (?:[^";]+ from )?"(\.[^"]+)";', re.MULTILINE)
_COMMENT_LINES = re.compile(rb"^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
_INDENTATION = re.compile(rb"^ +", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Asset:
    """A body to serve, with its compressed form where that pays."""

    media_type: str
    body: bytes
    packed: bytes | None = None

    @classmethod
    def text(cls, media_type: str, body: bytes) -> "Asset":
        return cls(media_type, body, gzip.compress(body, mtime=0))

    def respond(self, request: Request, cache_control: str, status: int = 200) -> Response:
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        body = self.body
        if self.packed and takes_gzip(request):
            body, headers["Content-Encoding"] = self.packed, "gzip"
        return Response(body, status, headers, self.media_type)


def without_comments(source: bytes) -> bytes:
    """Blank the lines that hold only a comment: a fifth of the weight. Line numbers stay true."""
    return _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


class Assets:
    """A set of files, by their paths."""

    def __init__(self, bodies: Mapping[str, bytes]) -> None:
        self.files: dict[str, Asset] = {}
        self._imports: dict[str, list[str]] = {}
        digest = hashlib.sha256()
        for path, body in sorted(bodies.items()):
            suffix = posixpath.splitext(path)[1]
            if suffix in (".js", ".css"):
                body = _INDENTATION.sub(b"", without_comments(body))
            if suffix in _TEXT_TYPES:
                self.files[path] = Asset.text(_TEXT_TYPES[suffix], body)
            elif suffix in _PICTURE_TYPES:
                self.files[path] = Asset(_PICTURE_TYPES[suffix], body)
            else:
                continue
            digest.update(path.encode() + hashlib.sha256(body).digest())
            if suffix == ".js":
                self._imports[path] = [
                    posixpath.normpath(posixpath.join(posixpath.dirname(path), name.decode()))
                    for name in _IMPORT.findall(body)
                ]
        self.fingerprint = digest.hexdigest()[:12]

    def url(self, path: str) -> str:
        """The address of a file. Raises `KeyError` if there is none."""
        if path not in self.files:
            raise KeyError(path)
        return f"/static/{self.fingerprint}/{path}"

    def modules(self, *entries: str) -> list[str]:
        """`entries` and all that they import, so that a page asks for them all at once."""
        found = list(entries)
        for path in found:
            found.extend(name for name in self._imports[path] if name not in found)
        return found


def _encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def assets() -> Assets:
    """The folder `static`, each language's sections of texts, and each game's geometry."""
    root = folder("static")
    bodies = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file()
    }
    for language, catalogue in catalogues().items():
        for name, section in catalogue.sections().items():
            bodies[f"texts/{language}/{name}.json"] = _encode(section)
    for name, game in GAMES.items():
        bodies[f"js/boards/{name}/geometry.json"] = _encode(game.board())
    return Assets(bodies)
