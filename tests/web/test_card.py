"""The picture of a finished game."""

import struct
from xml.etree import ElementTree

import pytest

from app.replays.card import drawing
from app.replays.card.words import Line, Words
from engine.registry import GAMES
from tests.support import scenes


def card(site, room, number=1, **options):
    return site.get(f"/r/{room}/games/{number}/card.png", **options)


def test_the_card_is_the_picture_of_its_page_and_forgets_an_erased_name(site):
    green, _ = scenes.finished(site)
    named = card(site, green.room)
    assert (named.headers["content-type"], named.headers["cache-control"]) == (
        "image/png",
        "no-store",
    )
    assert struct.unpack(">II", named.content[16:24]) == (1200, 630)
    page = site.get(f"/r/{green.room}/games/1").text
    assert f'og:image" content="{site.server.url}/r/{green.room}/games/1/card.png"' in page

    green.do("erase")
    other, _ = scenes.finished(site)
    other.do("rename", name="Someone else").do("erase")
    assert named.content != card(site, green.room).content == card(site, other.room).content


def test_a_closed_room_and_a_game_that_is_not_over_have_no_card(site):
    green, _ = scenes.finished(site)
    assert [card(site, green.room, number).status_code for number in (0, 2, "x")] == [404] * 3
    assert card(site, site.playing()[0].room).json()["code"] == "not_over"
    assert card(site, green.room).status_code == 200
    green.do("configure", closed=True)
    assert card(site, green.room).json()["code"] == "room_closed"
    page = site.get(f"/r/{green.room}/games/1").text
    assert "Zoé" not in page
    assert f"{site.server.url}/static/" in page.partition('og:image" content="')[2][:60]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ('</text><image href="x"/>', '</text><image href="x"/>'),
        ("محمد שלום Жанна", "محمد שלום Жанна"),
        ("प्रिया", "प्रिया"),
        ("山田", "Colour"),
        ("Li 김민수", "Colour"),
        ("Li 🎲\ufffe", "Li"),
        ("Li অমিত", "Colour"),
        ("W" * 24, "W" * 16 + "…"),
    ],
)
def test_a_name_stays_text_and_is_never_a_row_of_boxes(game, name, drawn):
    rules = GAMES[game]
    seats = rules.seatings[-1]
    state = rules.view(rules.start(seats, seats[0], lambda _: 0).state, None)
    words = Words(game, "Victory!", [Line(seat, name, "Colour", True, "") for seat in seats])
    picture = ElementTree.fromstring(drawing.svg(game, words, rules.board(), state))
    texts = [each.text for each in picture.iterfind(".//{*}text")]
    assert texts == [game.upper(), "Victory!", *[drawn] * len(seats)]
