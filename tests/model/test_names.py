import pytest

from app.platform.clean_text import clean_name
from app.platform.credentials import room_id_in

ROOM = "k3tq9xwm2pzd7hbn"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Ann\u200b"),
        ("Ann", "An\u00adn"),
        ("Ann", "Ann\u3164"),
        ("Ann", "\u0410nn"),
        ("ann", "\u0410NN"),
        ("Hana", "\u041dana"),
        ("Ann", "Ａｎｎ"),
        ("Ann Lee", "Ann  Lee"),
        ("Ann Lee", "Ann\u00a0Lee"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Zoé", "Zoe\u0301\ufe0f"),
    ],
)
def test_names_that_look_alike_are_tagged(model, first, second):
    model.host(name=first)
    assert model.join(second).me["tag"] == 2
    assert model.watch("Other").do("rename", name=first).me["tag"] == 3


@pytest.mark.parametrize(("first", "second"), [("Zoé", "Zoe"), ("Ann", "Anne"), ("李", "季")])
def test_names_that_differ_are_not(model, first, second):
    model.host(name=first)
    assert "tag" not in model.join(second).me


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u202aAnn\u202c", "Ann"),
        ("a\u202eb", "ab"),
        ("\u2068" + "x" * 32 + "\u2069", "x" * 32),
        ("x" + "\u0316" * 30, "x" + "\u0316" * 5),
        ("👩\u200d👩\u200d👧", "👩\u200d👩\u200d👧"),
        ("བསྒྲུབས", "བསྒྲུབས"),
    ],
)
def test_a_pasted_name_is_kept_as_it_looks(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize("after", ["", ".", ")", ",", "!", ">", "\u200b", ").", " ", "»", "_"])
def test_a_link_opens_whatever_punctuation_follows_it(after):
    assert room_id_in(ROOM.upper() + after) == ROOM


@pytest.mark.parametrize("text", [ROOM + "a", ROOM[1:], ROOM + ".x", ""])
def test_other_text_is_no_room(text):
    assert room_id_in(text) is None
