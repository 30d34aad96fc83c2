"""No reader meets a missing text. The codes to cover are read from the reference pages."""

import re
import shutil

import pytest

from app.platform.resources import folder
from app.platform.texts import PLACEHOLDER, catalogues, read_catalogue, read_catalogues
from engine.bots.situation import LEVELS
from engine.chat.phrases import PHRASES
from engine.registry import GAMES
from tests.support.servers import ROOT

LOCALES = folder("locales")
ENGLISH = read_catalogue(LOCALES, "en").texts
SOURCE = "\n".join(
    path.read_text()
    for path in [*(folder("static") / "src").rglob("*.js"), *folder("templates").rglob("*")]
    if path.is_file()
)
SECTIONS = "|".join({key.partition(".")[0] for key in ENGLISH})


def chapter(page, title):
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", text, re.M | re.S | re.I)[1]


def rows(text, heading):
    """The cells of the table whose first column has this heading."""
    table = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", text, re.M)[1]
    return [line.split("|")[1:] for line in table.splitlines()]


def codes(cell):
    return re.findall(r"`(\w+)", cell)


def missing(keys):
    keys = set(keys)
    assert keys
    return keys - ENGLISH.keys()


def forms(text):
    return (text,) if isinstance(text, str) else text


@pytest.mark.parametrize("language", catalogues())
def test_each_language_has_every_text_with_the_same_values(language):
    catalogue = read_catalogue(LOCALES, language.replace("-", "_"))
    assert catalogue.texts.keys() == ENGLISH.keys()
    plurals = len({catalogue.plural(n) for n in range(200)})
    for key, text in catalogue.texts.items():
        values = [set(PLACEHOLDER.findall(" ".join(forms(t)))) for t in (text, ENGLISH[key])]
        assert values[0] == values[1], key
        assert len(forms(text)) == (1 if isinstance(ENGLISH[key], str) else plurals), key


def test_every_key_that_the_source_names_has_a_text():
    named = re.findall(rf'"((?:{SECTIONS})\.[\w.]*\w)"(?! ~)', SOURCE)
    assert not missing(key for key in named if not key.endswith((".js", ".css", ".html", ".seen")))


def test_every_family_of_keys_that_the_source_builds_has_texts():
    for family in set(re.findall(rf"\bt\(`((?:{SECTIONS})\.[\w.]*)\$", SOURCE)):
        assert any(key.startswith(family) for key in ENGLISH), family


def test_every_refusal_has_a_text():
    server = "\n".join(path.read_text() for path in (ROOT / "app").rglob("*.py"))
    raised = re.findall(r'"([a-z_]+)",\s+f?"[A-Z][^"]*[.]"', server)
    commands = re.findall(r"Errors?: ([^|]*)", chapter("protocol.md", "The socket.*?"))
    assert len(commands) > 5
    statuses = re.findall(r"\b[45]\d\d\s+`(\w+)`", chapter("protocol.md", "HTTP"))
    assert not missing(f"error.{code}" for code in [*raised, *codes(" ".join(commands)), *statuses])


def test_every_phrase_and_alliance_line_has_a_text():
    lines = ("offer", "withdraw", "accept", "decline", "break", "betray")
    assert not missing(f"chat.line.{line}" for line in lines)
    assert not missing(f"chat.phrase.{phrase}" for phrase in PHRASES)


def test_every_event_of_the_table_has_a_text():
    events = {codes(row[0])[0] for row in rows(chapter("protocol.md", "The socket.*?"), "event")}
    events ^= {"alliance", "alliance_accept", "alliance_break"}
    assert not missing(f"table.event.{event}" for event in events)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_seat_and_level_has_a_name(game):
    seats = {seat for seating in GAMES[game].seatings for seat in seating}
    assert not missing([f"ui.game.{game}", f"ui.pitch.{game}", f"{game}.first"])
    assert not missing(f"ui.seat.{seat}" for seat in seats)
    assert not missing(f"{family}.{level}" for family in ("ui.bot", "ui.level") for level in LEVELS)


@pytest.mark.parametrize("game", GAMES)
def test_every_event_tip_and_explanation_of_a_game_has_a_text(game):
    reference = chapter("engine.md", game)
    events = re.search(r"^The events are (.*?)\n\n", reference, re.M | re.S)[1]
    cells = {"event": events} | {codes(row[0])[0]: row[1] for row in rows(reference, "guide")}
    assert cells.keys() >= {"event", "tips", "pieces", "spots"}
    for kind, cell in cells.items():
        family = kind if kind == "pass" else kind.removesuffix("s")
        found = set(codes(cell)) - {"path", "auto", "most"}  # Fields that the page explains.
        assert found
        assert not missing(f"{game}.{family}.{code}" for code in found)


@pytest.mark.parametrize("game", GAMES)
def test_every_ending_has_a_text(game):
    reasons = next(r for r in rows(chapter("engine.md", game), "field") if "reason" in r[0])
    # Groove's 200 rounds end only in a draw, and a resignation is the same in every game.
    endings = {*codes(reasons[1]), "draw"} - {"rounds", "resign"}
    assert not missing(f"{game}.over.{ending}" for ending in endings)


def test_every_reason_of_a_hint_has_a_text():
    for game, reasons, *_ in rows(chapter("bots.md", "Hints"), "game"):
        section = game.strip().lower().replace("both", "table")
        assert not missing(f"{section}.hint.{code}" for code in codes(reasons))


def test_plurals_follow_each_language():
    english, french = catalogues()["en"], catalogues()["fr"]
    assert [english.say("loufok.cards", n=n) for n in range(3)] == ["0 cards", "1 card", "2 cards"]
    assert [french.say("loufok.cards", n=n) for n in range(3)] == ["0 carte", "1 carte", "2 cartes"]
    assert french.sections()["loufok"]["plurals"].startswith("0011")


def test_a_third_language_is_one_catalogue(tmp_path):
    for english in LOCALES.glob("en*.po"):
        shutil.copy(english, tmp_path)
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    polish = read_catalogues(tmp_path)["pl"]
    assert [polish.say("loufok.cards", n=n) for n in (1, 2, 5)] == ["1 karta", "2 karty", "5 kart"]
    assert polish.say("ui.close") == "Close"


POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; "
"plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "loufok.cards"
msgid_plural "loufok.cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"

msgid "ui.close"
msgstr ""
"""
