"""The card's font. It is not the system's, so every server draws the same picture."""

import unicodedata
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pymupdf_fonts
import resvg_py
from fontTools.ttLib import TTFont

FAMILY = "FiraGO"
"""It has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Thai and Georgian."""
_JOINERS = "\u200c\u200d"


@cache
def _main() -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo"))


@cache
def _widths() -> dict[str, float]:
    """Of each character that can be drawn, in ems."""
    with TTFont(BytesIO(_main()), lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): metrics[name][0] / em for code, name in font.getBestCmap().items()}


def drawable(text: str) -> str:
    """Without symbols that the font lacks. Empty if a letter is missing: half a name is none."""
    known = _widths()
    if any(each.isalpha() and each not in known for each in text):
        return ""
    kept = (c for c in text if c in _JOINERS or (c in known and unicodedata.category(c)[0] != "C"))
    return " ".join("".join(kept).strip(_JOINERS).split())


def width(text: str) -> float:
    """In ems. Joined scripts come out narrower."""
    return sum(_widths().get(each, 0) for each in text)


def png(svg: str) -> bytes:
    with TemporaryDirectory() as folder:  # resvg takes fonts only as files.
        main = Path(folder, "main.ttf")
        main.write_bytes(_main())
        fonts = [str(main)]
        return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
