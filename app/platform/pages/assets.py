"""All that pages load, held in memory under one fingerprint.

Any change moves every address, so a browser may keep the files for ever and never mixes two
releases. A page gets its scripts, its styles and its texts each joined into one file.
"""

import gzip
import hashlib
import inspect
import json
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from fastapi import Request, Response

from app.platform.pages import bundles
from app.platform.resources import folder
from app.platform.site import takes_gzip
from app.platform.texts import catalogues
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
        self._scripts: dict[str, tuple[str, str | None]] = {}
        self._makers: dict[str, Callable[[], Asset]] = {}
        self._made: dict[str, Asset] = {}
        digest = hashlib.sha256(inspect.getsource(bundles).encode())
        for path, body in sorted(bodies.items()):
            suffix = posixpath.splitext(path)[1]
            if suffix in _TEXT_TYPES:
                body = body.replace(b"\r\n", b"\n")  # As a Windows checkout or editor leaves it.
            if suffix in (".js", ".css"):
                body = _INDENTATION.sub(b"", without_comments(body))
            if suffix in _TEXT_TYPES:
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

    @cached_property
    def _bundler(self) -> bundles.Bundler:
        scripts = {
            path: self.files[path].body.decode() for path in self.files if path.endswith(".js")
        }
        return bundles.Bundler(scripts)

    def bundle(self, script: str, rest: str | None) -> str:
        """The address of a page's script with all that it imports."""
        path = f"js/{script.removeprefix('js/').replace('/', '.')[:-3]}.bundle.js"
        self._scripts[path] = (script, rest)
        return self._derived(path, lambda: self._bundler.page(script, rest))

    def part(self, bundle: str, path: str) -> Asset | None:
        """What the page of a bundle fetches to import a module on demand."""
        if bundle not in self._scripts or path not in self._bundler.parts:
            return None
        name = f"{bundle}?part={path}"
        self._derived(name, lambda: self._bundler.part(path, *self._scripts[bundle]), ".js")
        return self.find(name)

    def styles(self, paths: Sequence[str]) -> str:
        """The address of these stylesheets as one."""
        name = "+".join(posixpath.basename(path)[:-4] for path in paths)
        return self._derived(
            f"css/{name}.css", lambda: "\n".join(self.files[path].body.decode() for path in paths)
        )

    def texts(self, language: str, sections: Sequence[str]) -> str:
        """The address of these sections of a catalogue as one."""

        def joined() -> str:
            parts = [json.loads(self.files[f"texts/{language}/{s}.json"].body) for s in sections]
            texts = {key: text for part in parts for key, text in part["texts"].items()}
            return _encode(parts[0] | {"texts": texts}).decode()

        return self._derived(f"texts/{language}/{'+'.join(sections)}.json", joined)

    def _derived(self, path: str, make: Callable[[], str], suffix: str = "") -> str:
        """It is made when it is first asked for."""
        media_type = _TEXT_TYPES[suffix or posixpath.splitext(path)[1]]
        self._makers.setdefault(path, lambda: Asset.text(media_type, make().encode()))
        return f"/static/{self.fingerprint}/{path}"

    def find(self, path: str) -> Asset | None:
        if path not in self._made and path in self._makers:
            self._made[path] = self._makers[path]()
        return self.files.get(path) or self._made.get(path)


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
