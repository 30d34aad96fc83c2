"""All that pages load, held in memory under one fingerprint.

Any change moves every address, so a browser may keep the files for ever and never mixes two
releases. The scripts and styles are those of `static/built`: see docs/client.md.
"""

import gzip
import hashlib
import json
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from fastapi import Request, Response

from app.platform.resources import folder
from app.platform.site import takes_gzip
from app.platform.texts import catalogues
from engine.registry import GAMES, boards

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


@dataclass(frozen=True, slots=True)
class Asset:
    """A body to serve, with its compressed form where that pays."""

    media_type: str
    body: bytes
    packed: bytes | None = None

    @classmethod
    def text(cls, media_type: str, body: bytes) -> "Asset":
        return cls(media_type, body, gzip.compress(body, 6, mtime=0))

    def respond(self, request: Request, cache_control: str, status: int = 200) -> Response:
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        body = self.body
        if self.packed and takes_gzip(request):
            body, headers["Content-Encoding"] = self.packed, "gzip"
        return Response(body, status, headers, self.media_type)


class Assets:
    """A set of files, by their paths."""

    def __init__(self, bodies: Mapping[str, bytes]) -> None:
        self.files: dict[str, Asset] = {}
        digest = hashlib.sha256()
        for path, body in sorted(bodies.items()):
            suffix = posixpath.splitext(path)[1]
            if suffix in _TEXT_TYPES:
                body = body.replace(b"\r\n", b"\n")  # As a Windows checkout or editor leaves it.
                self.files[path] = Asset.text(_TEXT_TYPES[suffix], body)
            elif suffix in _PICTURE_TYPES:
                self.files[path] = Asset(_PICTURE_TYPES[suffix], body)
            else:
                continue
            digest.update(path.encode() + hashlib.sha256(body).digest())
        self.fingerprint = digest.hexdigest()[:12]

    def url(self, path: str) -> str:
        """The address of a file. Raises `KeyError` if there is none."""
        if path not in self.files:
            raise KeyError(path)
        return f"/static/{self.fingerprint}/{path}"

    def scripts(self, source: str) -> list[str]:
        """The addresses of what a module of `static/src` was built into, and of all that needs."""
        return [self.url(path) for path in self._manifest[source]]

    @cached_property
    def _manifest(self) -> dict[str, list[str]]:
        manifest: dict[str, list[str]] = json.loads(self.files["built/manifest.json"].body)
        return manifest

    def texts(self, language: str, sections: Sequence[str]) -> str:
        """The address of these sections of a catalogue as one file, which is made if need be."""
        path = f"texts/{language}/{'+'.join(sections)}.json"
        if path not in self.files:
            parts = [json.loads(self.files[f"texts/{language}/{s}.json"].body) for s in sections]
            texts = {key: text for part in parts for key, text in part["texts"].items()}
            self.files[path] = Asset.text(
                _TEXT_TYPES[".json"], _encode(parts[0] | {"texts": texts})
            )
        return self.url(path)


def _encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def assets() -> Assets:
    """The build, the pictures, each language's sections of texts, and each game's boards."""
    root = folder("static")
    bodies = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for name in ("built", "img")
        for path in (root / name).rglob("*")
        if path.is_file()
    }
    for language, catalogue in catalogues().items():
        for name, section in catalogue.sections().items():
            bodies[f"texts/{language}/{name}.json"] = _encode(section)
    for name in GAMES:
        bodies[f"games/{name}/boards.json"] = _encode(boards(name))
    return Assets(bodies)
