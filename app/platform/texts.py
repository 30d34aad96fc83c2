"""The catalogues of `locales/`, and the choice of a reader's language."""

import gettext
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages.pofile import read_po

from app.platform.resources import folder
from engine.game import Json

DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")

Text = str | tuple[str, ...]
"""A sentence, or its plural forms."""


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The texts of one language. A key's first word is its section."""

    language: str
    texts: Mapping[str, Text]
    plural: Callable[[int], int]

    def say(self, key: str, /, **values: object) -> str:
        """The text of `key`, filled in. The value `n` picks the plural form."""
        text = self.texts[key]
        if not isinstance(text, str):
            count = values["n"]
            text = text[min(self.plural(count if isinstance(count, int) else 2), len(text) - 1)]
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)

    def name(self, who: Any, seat: str | None = None) -> str:
        """What to call anyone who has a `name`, a `tag` and `erased`. A bot is marked as one."""
        if getattr(who, "temper", None):
            return self.say("ui.bot_named", name=who.name)
        if getattr(who, "bot", None):
            return self.say("ui.bot_name", colour=self.say(f"ui.seat.{seat}"))
        if who.erased:
            return self.say("ui.erased")
        name = f"{who.name} ({who.tag})" if who.tag else str(who.name)
        return self.say("ui.program", name=name) if getattr(who, "program", False) else name

    def sections(self) -> dict[str, Json]:
        """What the browser loads. The plural rule goes as a table, since pages run no `eval`."""
        plurals = "".join(str(self.plural(n)) for n in range(200))
        sections: dict[str, Json] = {}
        for key, text in self.texts.items():
            section = sections.setdefault(key.partition(".")[0], {"plurals": plurals, "texts": {}})
            section["texts"][key] = text
        return sections


def read_catalogue(locales: Path, language: str) -> Catalogue:
    """`<language>.po` and any `<language>.*.po`, less the texts still to translate."""
    texts: dict[str, Text] = {}
    rule = ""
    for path in [locales / f"{language}.po", *sorted(locales.glob(f"{language}.*.po"))]:
        with path.open("rb") as file:
            messages = read_po(file, abort_invalid=True)
        rule = rule or messages.plural_expr
        for message in messages:
            if not message.id or not message.string or message.fuzzy:
                continue
            key = message.id if isinstance(message.id, str) else message.id[0]
            if isinstance(message.string, str):
                texts[key] = message.string
            elif all(message.string):
                texts[key] = tuple(message.string)
    return Catalogue(language, texts, gettext.c2py(rule))


def read_catalogues(locales: Path) -> dict[str, Catalogue]:
    """Every language of a folder, by its tag. English stands in for what one lacks."""
    names = sorted(path.stem for path in locales.glob("*.po") if "." not in path.stem)
    own = {name: read_catalogue(locales, name) for name in names}
    english = own[DEFAULT_LANGUAGE].texts
    tags = {name: name.replace("_", "-") for name in names}
    return {
        tags[name]: Catalogue(tags[name], {**english, **catalogue.texts}, catalogue.plural)
        for name, catalogue in own.items()
    }


@cache
def catalogues() -> dict[str, Catalogue]:
    return read_catalogues(folder("locales"))


def negotiate(accept_language: str) -> str:
    """The best of our languages for an `Accept-Language` header."""
    known = {tag.lower(): tag for tag in catalogues()}
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for wish in accept_language.lower().split(","):
        tag, _, quality = (part.strip() for part in wish.partition(";"))
        try:
            weight = float(quality.removeprefix("q=") or 1)
        except ValueError:
            continue
        language = known.get(tag) or known.get(tag.partition("-")[0])
        if language and weight > best_weight:
            best, best_weight = language, weight
    return best
