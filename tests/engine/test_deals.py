"""Reading typed deals."""

from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from engine.chat.deals.lexicon import TAGS
from engine.chat.deals.meaning import Meaning, Pledge, Reading, Setting
from engine.chat.deals.reader import read

NAMES = {"green": "Zoé", "red": "Léa", "yellow": "Karim", "blue": "Tom"}
LINES = (Path(__file__).parent / "data/deals.txt").read_text("utf-8").splitlines()[1:]


def told(*parts):
    return " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_read(line):
    text, context, meant, pledged, *_ = (part.strip() for part in f"{line}||".split("|"))
    to, _, state = context.partition(" ")
    ally, waiting = ("red", {}) if state == "allied" else (None, {"red": state} if state else {})
    meaning, pledge = read(text, Setting("green", NAMES.get(to) and to, NAMES, ally, waiting))
    assert (told(meaning.intent, meaning.seat, meaning.rounds) if meaning else "") == meant
    assert (told(pledge.kind, pledge.seat, pledge.rounds) if pledge else "") == pledged
    assert {each.other for each in (meaning, pledge) if each} <= {"red"}


@pytest.mark.parametrize(("writer", "other", "third"), list(permutations(NAMES, 3)))
def test_any_seat_writes_to_any_other(writer, other, third):
    text = f"{NAMES[other]}, leave me alone and I'll go after {third}"
    assert read(text, Setting(writer, None, NAMES)) == (
        Meaning("spare", other, writer),
        Pledge("hit", other, third),
    )


@pytest.mark.parametrize(
    ("names", "text", "seat"),
    [
        ({"blue": "Jean-Éric Dupont"}, "tape jean eric", "blue"),
        ({"blue": "Mary Ann"}, "hit Mary Ann", "blue"),
        ({"blue": "Will"}, "hit Will", "blue"),
        ({"blue": "Will"}, "Will you hit yellow?", "yellow"),
        ({"blue": "Yellow"}, "hit yellow", None),
        ({"blue": "Yellow"}, "hit blue", "blue"),
        ({"blue": "Blue"}, "hit blue", "blue"),
        ({"yellow": "Tom"}, "hit Tom", None),
        ({"green": "Tom"}, "hit Tom", "blue"),
        ({"yellow": "Tom Petit", "blue": "Tom Durand"}, "hit tom durand", "blue"),
        ({"yellow": "Guest 2", "blue": "Guest 3"}, "hit guest 3", "blue"),
        ({"blue": "Дмитрий"}, "hit дмитрий", "blue"),
        ({"blue": "小明"}, "tape 小明", "blue"),
        ({"blue": "प्रिया"}, "hit प्रिया", "blue"),
        ({"blue": "🙂"}, "hit blue", "blue"),
        ({"blue": "Odile"}, "attaque odile", "blue"),
        ({"blue": "Margot"}, "mange margo", "blue"),
        ({"blue": "Gaspard"}, "go after gaspar", "blue"),
        ({"blue": "Bruno"}, "take Bruno's pawn", "blue"),
    ],
)
def test_a_name_is_one_seat_or_none(names, text, seat):
    meaning = read(text, Setting("green", "red", NAMES | names)).meaning
    assert meaning == (seat and Meaning("hit", "red", seat))


def test_a_number_in_a_name_is_not_taken_from_the_rounds():
    setting = Setting("green", "red", NAMES | {"blue": "Guest 3"})
    assert read("ally for 3 rounds?", setting).meaning == Meaning("ally", "red", None, 3)


def test_prose_is_not_read():
    assert read("hit blue " * 110, Setting("green", "red", NAMES)) == Reading()


def test_any_text_gives_nothing_or_a_deal_that_can_be_made():
    lots, deals = Random(0), 0
    known = [" ".join(phrase) for phrase in TAGS]
    usual = [word for line in LINES for word in line.split("|")[0].split()]

    def word():
        odd = "".join(chr(lots.randrange(lots.choice([128, 0x3000, 0x110000]))) for _ in range(3))
        return lots.choice([odd, lots.choice(known), *lots.sample([*usual, "²", "٣", "0"], 4)])

    for _ in range(2000):
        writer, *others = lots.sample(list(NAMES), 4)
        names = NAMES | {lots.choice(others): word()}
        waiting = {lots.choice(others): lots.choice(["ally", "hit", "spare"])}
        setting = Setting(writer, lots.choice([None, *others]), names, others[0], waiting)
        meaning, pledge = read(" ".join(word() for _ in range(lots.randrange(7))), setting)
        for each in filter(None, (meaning, pledge)):
            deals += 1
            assert each.other in others and setting.to in (None, each.other)
            assert each.seat in (None, *NAMES) and each.rounds in (None, *range(1, 21))
        if meaning and meaning.intent in ("accept", "decline"):
            assert meaning.other in waiting
    assert deals > 50
