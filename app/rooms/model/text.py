"""Names and messages, as people type them."""

import re
import unicodedata

from app.refusal import RefusalError, require

MAX_NAME = 32
MAX_MESSAGE = 1000

# Controls, lone surrogates, line breaks, and the marks that reorder the text around a name.
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_NOT_IN_A_MESSAGE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category != "Cf" and category[0] not in "MZ" and character not in _BLANK_LETTERS


def clean_name(typed: object) -> str:
    """The name to keep, or a `bad_name` refusal."""
    name = unicodedata.normalize("NFC", typed).strip() if isinstance(typed, str) else ""
    if len(name) > MAX_NAME or _NOT_IN_A_NAME.search(name) or not any(map(_shows, name)):
        raise RefusalError("bad_name", f"A name has 1 to {MAX_NAME} characters, on one line.")
    return name


def clean_message(typed: str) -> str:
    """The message to keep, or a refusal."""
    text = typed.replace("\r\n", "\n").strip()
    require(text, "bad_command", "The message is empty.")
    require(len(text) <= MAX_MESSAGE, "too_long", "A message has 1,000 characters at most.")
    require(not _NOT_IN_A_MESSAGE.search(text), "bad_command", "The message has a control code.")
    return text
