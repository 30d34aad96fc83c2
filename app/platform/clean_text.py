"""Names and messages, as people type them."""

import functools
import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data

from app.platform.refusal import RefusalError, require

MAX_NAME = 32
MAX_TITLE = 60
MAX_MESSAGE = 1000
MAX_ACCENTS = 5
"""On one letter. Tibetan and Burmese need about that many."""

# Copying a name from a contact card or a messenger often brings these along.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Controls, lone surrogates and line breaks.
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
_NOT_IN_A_MESSAGE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_INVISIBLE_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category != "Cf" and category[0] not in "MZ" and character not in _BLANK_LETTERS


def _without_piles(text: str) -> str:
    kept, accents = [], 0
    for character in text:
        accents = accents + 1 if unicodedata.category(character)[0] == "M" else 0
        if accents <= MAX_ACCENTS:
            kept.append(character)
    return "".join(kept)


def clean_line(typed: object, most: int) -> str | None:
    """A name or a title as it is kept, or None if it is blank, too long or not on one line."""
    text = (
        _DIRECTION_MARKS.sub("", typed).replace("\t", " ").strip() if isinstance(typed, str) else ""
    )
    if _NOT_IN_A_NAME.search(text):
        return None
    text = _without_piles(unicodedata.normalize("NFC", " ".join(text.split())))
    return text if len(text) <= most and any(map(_shows, text)) else None


def clean_name(typed: object) -> str:
    """The name to keep, or a `bad_name` refusal."""
    name = clean_line(typed, MAX_NAME)
    if name is None:
        raise RefusalError("bad_name", f"A name has 1 to {MAX_NAME} characters, on one line.")
    return name


def clean_title(typed: str, code: str) -> str:
    """The title to keep, which may be empty, or a refusal."""
    title = clean_line(" ".join(typed.splitlines()), MAX_TITLE) if typed.strip() else ""
    if title is None:
        raise RefusalError(code, f"A title has up to {MAX_TITLE} characters, and no control code.")
    return title


def _prototype(character: str) -> str:
    """What Unicode's list of confusables (UTS 39) takes this character for.

    The package lists each pair both ways. A character with one entry points to its prototype,
    and of two that point only to each other, the lower stands for both.
    """
    alike = confusables_data.get(character, ())
    if len(alike) != 1:
        return character
    other: str = alike[0]["c"].strip("\u200e")
    mutual = len(confusables_data.get(other, ())) == 1
    return min(character, other) if mutual else other


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", "".join(map(_prototype, text)))


def free_tag(taken: set[int]) -> int:
    """The number after a name: none, or else the lowest that is free from 2."""
    return next(tag for tag in (0, *range(2, len(taken) + 2)) if tag not in taken)


def look_alike(one: str, other: str) -> bool:
    return not looks(one).isdisjoint(looks(other))


@functools.lru_cache(maxsize=8192)
def looks(name: str) -> frozenset[str]:
    """Two names look alike if these sets meet. Letter case and invisible marks don't count."""
    plain = _INVISIBLE_MARKS.sub("", unicodedata.normalize("NFKD", name))
    plain = "".join(c for c in plain if unicodedata.category(c) != "Cf" and c not in _BLANK_LETTERS)
    plain = " ".join(plain.split())
    return frozenset(_skeleton(form.casefold()) for form in (plain, _skeleton(plain)))


def clean_message(typed: str) -> str:
    """The message to keep, or a refusal."""
    text = typed.replace("\r\n", "\n").strip()
    require(text, "bad_command", "The message is empty.")
    require(len(text) <= MAX_MESSAGE, "too_long", "A message has 1,000 characters at most.")
    require(not _NOT_IN_A_MESSAGE.search(text), "bad_command", "The message has a control code.")
    return text
