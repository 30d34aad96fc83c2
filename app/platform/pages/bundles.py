"""ES modules joined into one script, so that a page asks for one file and not for sixty.

Each module becomes a function that `static/js/loader.js` runs when another first needs it. So a
module has only named imports and exports, and no cycle of imports. Only a page's own script may
await outside a function.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

_FROM = re.compile(r'^(import|export) \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class) (\w+)", re.MULTILINE)
_LATER = re.compile(r"(?<![\w.])import\((?=[\"`](\.[^\"`]+))")
_UNKNOWN = re.compile(r"^(?:import|export) .*", re.MULTILINE)
_CAST = re.compile(r"/\*\* @(?:type|param) .*?\*/ ?")
_LOADER = "js/loader.js"


def _resolved(path: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))


class Module:
    def __init__(self, path: str, source: str) -> None:
        self.imports: list[str] = []
        self._path, self._exports = path, list[str]()
        source = _EXPORT.sub(self._export, _FROM.sub(self._import, _CAST.sub("", source)))
        if unknown := _UNKNOWN.search(source):
            raise ValueError(f"{path} can't be bundled: {unknown[0]}")
        names = (re.sub(r"\$\{\w+\}", "*", name) for name in _LATER.findall(source))
        self.later = [_resolved(path, name) for name in names]
        """The patterns of the modules that it imports on demand."""
        source = re.sub(r"\n+", "\n", _LATER.sub(f'tablee.load("{path}", ', source))
        self._body = f"{source}\nreturn {{{','.join(self._exports)}}};"

    def _import(self, found: re.Match[str]) -> str:
        self.imports.append(_resolved(self._path, found[3]))
        names = [name.split() for name in found[2].split(",") if name.strip()]
        needed = f'tablee.need("{self.imports[-1]}")'
        if found[1] == "export":
            self._exports += [f"{name[-1]}:{needed}.{name[0]}" for name in names]
            return ""
        return f"const {{{','.join(':'.join(name[::2]) for name in names)}}} = {needed};"

    def _export(self, found: re.Match[str]) -> str:
        self._exports.append(found[2])
        return f"{found[1]} {found[2]}"

    def defined(self, awaits: bool) -> str:
        return f'tablee.define("{self._path}", {"async " * awaits}() => {{{self._body}}});\n'


class Bundler:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._loader = sources[_LOADER]
        self._modules = {path: Module(path, source) for path, source in sources.items()}
        patterns = {pattern for module in self._modules.values() for pattern in module.later}
        self.parts = {path for path in sources if any(fnmatchcase(path, p) for p in patterns)}
        """The modules that some other imports on demand."""

    def needed(self, entries: Iterable[str]) -> list[str]:
        """`entries` and all that they import."""
        found = list(entries)
        for path in found:
            for name in self._modules[path].imports:
                found += [] if name in found else [name]
        return found

    def page(self, script: str, rest: str | None) -> str:
        """A page's script. `rest` is a part that every other part may count on."""
        modules = (self._modules[path].defined(path == script) for path in self.needed([script]))
        return f'{self._loader}\n{"".join(modules)}await tablee.start("{script}", "{rest or ""}");'

    def part(self, path: str, script: str, rest: str | None) -> str:
        """What a page lacks to run one of `parts`."""
        there = self.needed([script, rest] if rest and rest != path else [script])
        lacking = (name for name in self.needed([path]) if name not in there)
        return "".join(self._modules[name].defined(awaits=False) for name in lacking)
