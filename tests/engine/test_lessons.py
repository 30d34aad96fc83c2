"""Every lesson can be played through whatever the learner tries, and every figure is true."""

import copy

import pytest

from engine.game import IllegalActionError, is_undo
from engine.registry import COURSES, GAMES, taught
from engine.teaching.lessons import Practice, picture
from tests.engine.playing import spread

LESSONS = {
    f"{game}-{lesson.name}": (taught(game), lesson)
    for game, course in COURSES.items()
    for lesson in course.lessons
}
FIGURES = {
    f"{game}-{figure.name}": (taught(game), figure)
    for game, course in COURSES.items()
    for chapter in course.chapters
    for figure in chapter.figures
}


def played(name, actions=()):
    practice = Practice(*LESSONS[name])
    for action in actions:
        practice.play(action)
    return practice


def solved(name):
    """The events of a lesson played by its hints, and its last view."""
    practice, events = played(name), []
    while practice.task:
        practice.play(practice.view()["hint"])
        events += practice.view()["events"]
    return events, practice.view()


def endings(name, actions=()):
    """The last view of every way through a lesson."""
    practice = played(name, actions)
    if practice.task is None:
        return [practice.view()]
    assert practice.solutions(), f"no way on after {actions}"
    return [end for way in practice.solutions() for end in endings(name, (*actions, way))]


def scene(name):
    return picture(*FIGURES[name])


def test_every_game_has_a_course():
    assert COURSES.keys() == GAMES.keys()


@pytest.mark.parametrize("name", LESSONS)
def test_every_right_answer_leads_to_the_end(name):
    assert all(view["done"] and view["legal"] == [] for view in endings(name))


@pytest.mark.parametrize("name", LESSONS)
def test_a_wrong_answer_changes_nothing(name):
    practice = played(name)
    while practice.task:
        before, right = copy.deepcopy(practice.view()), practice.solutions()
        for action in spread(before.get("offers", before["legal"]), 15):
            if action not in right and not is_undo(action):
                practice.play(action)
                assert practice.view() == before | {"events": [], "missed": True}
        practice.play(right[0])
        assert "missed" not in practice.view()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("groove-move", {"roll", "move"}),
        ("groove-capture", {"capture", "place"}),
        ("groove-bomb", {"bomb"}),
        ("groove-groove", {"groove", "leg", "capture"}),
        ("groove-alliances", {"alliance", "capture"}),
        ("groove-counter", {"alliance", "capture"}),
        ("groove-betrayal", {"betrayal", "capture"}),
        ("groove-finish", {"over"}),
        ("loufok-dice", {"roll", "leg"}),
        ("loufok-attack", {"attack"}),
        ("loufok-defence", {"defend"}),
        ("loufok-pass", {"pass"}),
        ("loufok-camp", {"over"}),
    ],
)
def test_a_lesson_shows_its_idea(name, shown):
    events, _ = solved(name)
    assert shown <= {event["type"] for event in events}


def test_one_die_is_the_sure_roll_of_its_lesson():
    odds = played("loufok-dice").view()["guide"]["odds"]
    assert (odds["one"], odds["two"]) == (6, 15)


def test_only_a_capture_of_the_ally_is_a_betrayal():
    capture = {"type": "move", "pawn": "green1", "to": "d6"}
    for ally, first in (("red", "betrayal"), ("blue", "move")):
        practice = played("groove-alliances", [{"type": "alliance", "seat": ally}, capture])
        assert practice.view()["events"][0]["type"] == first


def test_undo_goes_back_to_the_first_task():
    start = played("groove-groove").view()
    view = played("groove-groove", [start["hint"], {"type": "undo"}]).view()
    assert (view["task"], view["actions"]) == (start["task"], [])
    assert view["state"]["pawns"] == start["state"]["pawns"]


@pytest.mark.parametrize("name", ["groove-move", "groove-alliances", "loufok-legs"])
def test_an_illegal_action_is_refused(name):
    with pytest.raises(IllegalActionError):
        played(name, [{"type": "alliance", "seat": "green"}])


def test_nothing_is_played_after_the_end():
    _, view = solved("groove-move")
    with pytest.raises(IllegalActionError):
        played("groove-move", [*view["actions"], {"type": "roll"}])


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_a_legal_position_with_legal_moves(name):
    figure, drawn = FIGURES[name][1], scene(name)
    assert drawn["state"]["ply"] == len(figure.actions)
    assert bool(drawn.get("legal")) == bool(figure.marked)


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("loufok-alone", ["straight", "diagonal"]),
        ("loufok-together", ["straight", "straight", "straight", "diagonal"]),
    ],
)
def test_the_rulebooks_examples_play_a_seven_for_the_cards_shown(name, cards):
    drawn, laid = scene(name), {}
    legs = [event for event in drawn["past"] if event["type"] == "leg"]
    for leg in legs:
        laid.setdefault(leg["piece"], []).append(leg["card"])
    assert sum(FIGURES[name][1].position["dice"]) == 7
    assert [leg["card"] for leg in legs] == cards
    assert (drawn["state"]["turn"], drawn["state"]["laid"]) == ("north", laid)


def test_the_figures_show_what_their_captions_say():
    assert scene("loufok-siege")["state"]["reason"] == "siege"
    assert scene("groove-finish")["state"]["winner"] == "green"
    assert scene("groove-blast")["state"]["frozen"] == ["green1", "yellow1", "yellow2"]
    assert scene("groove-capture")["past"][1]["type"] == "capture"
