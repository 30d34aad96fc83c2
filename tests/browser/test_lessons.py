import re

import pytest
from playwright.sync_api import expect

from engine.registry import COURSES, taught
from engine.teaching.lessons import Practice
from tests.browser.fitting import CRAMPED, spilling, with_font
from tests.browser.hands import agrees, button, choose, key, press, remembered, tap
from tests.browser.harness import DESKTOP, SIDEWAYS
from tests.browser.looks import flaws


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def is_open(page, lesson):
    expect(key(page, f"lesson-{lesson}")).to_have_attribute("aria-current", "step")


def open_lesson(page, lesson):
    key(page, f"lesson-{lesson}").click()
    is_open(page, lesson)


def solve(page, game, name, use=tap):
    """Play the open lesson by the engine's own answers, all on one screen."""
    lesson = next(lesson for lesson in COURSES[game].lessons if lesson.name == name)
    practice = Practice(taught(game), lesson)
    is_open(page, name)
    while practice.task:
        view = practice.view()
        agrees(page, view["state"])
        assert fits(page), (name, view["task"])
        practice.play(view["hint"])
        if "offers" in view:
            use(key(page, f"ally-{view['hint'].get('op', view['hint']['seat'])}"))
            expect(page.locator("#cover")).to_be_empty()
        else:
            choose(page, {"game": game, **view}, view["hint"], use)
        if practice.view()["events"][0]["type"] == "betrayal":
            page.locator("dialog .danger").click()
    expect(page.locator("#coach .done")).to_be_visible()
    agrees(page, practice.view()["state"])
    assert fits(page), name


@pytest.mark.parametrize(("game", "language"), [("groove", "en"), ("loufok", "fr")])
def test_a_course_is_played_by_taps_and_leads_to_a_game(visitors, game, language):
    page = visitors.open(f"/learn/{game}", language=language, fake_time=True)
    *earlier, last = (lesson.name for lesson in COURSES[game].lessons)
    for name in earlier:
        solve(page, game, name)
        tap(key(page, "next"))
    solve(page, game, last)
    assert remembered(page, f"learnt.{game}") == [*earlier, last]
    assert flaws(page) == []
    tap(key(page, "bot"))
    expect(page).to_have_url(re.compile("/r/"))
    expect(page.locator(f"body[data-mode=play] .board.{game}")).to_be_visible()


def test_a_wrong_move_gets_a_gentle_answer_and_the_right_one_ringed(visitors):
    page = visitors.open("/learn/loufok")
    for _ in range(2):
        tap(key(page, "south5"))
        tap(key(page, "to-e2"))
        expect(key(page, "south2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#coach")).to_contain_text("Not quite. That is allowed in a game.")
    expect(page.locator("#announcer")).to_contain_text("Not quite.")
    expect(page.locator(".hint-ring")).to_have_count(1)
    assert flaws(page) == []
    solve(page, "loufok", "legs")
    expect(page.locator(".hint-ring")).to_have_count(0)


def test_the_player_opposite_is_no_ally_and_sparing_an_ally_asks_nothing(visitors):
    page = visitors.open("/learn/groove", language="fr", size=DESKTOP)
    open_lesson(page, "alliances")
    key(page, "ally-yellow").click()
    expect(page.locator("#coach")).to_contain_text("Jaune vous fait face")
    assert flaws(page) == []
    for name in ("ally-blue", "green1", "to-d6"):
        key(page, name).click()
    expect(page.locator("#coach .done")).to_be_visible()


def test_a_lesson_is_played_by_keyboard_and_progress_survives_a_reload(visitors):
    page = visitors.open("/learn/groove", size=SIDEWAYS)
    solve(page, "groove", "move", press)
    expect(key(page, "next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="The diagonals")).to_be_focused()
    page.reload()
    is_open(page, "diagonals")
    expect(button(page, "Lesson 1: Moving (done)")).to_be_visible()
    press(key(page, "hint"))
    expect(page.locator(".hint-ring")).to_have_count(1)
    press(key(page, "read"))
    expect(page.locator("dialog")).to_contain_text("Pawn 1: f8")


def test_the_course_ends_with_whichever_lesson_was_left(visitors):
    page = visitors.open("/learn/groove")
    others = [lesson.name for lesson in COURSES["groove"].lessons if lesson.name != "bomb"]
    learnt = [f"learnt.groove:{lesson}" for lesson in others]
    assert page.request.post("/api/me/learnt", data={"learnt": learnt}).ok
    page.reload()
    solve(page, "groove", "bomb")
    expect(key(page, "bot")).to_be_visible()


def test_a_lesson_that_cant_be_fetched_can_be_asked_for_again(visitors):
    page = visitors.new()
    page.route("**/api/practice", lambda route: route.abort(), times=1)
    page.goto("/learn/groove")
    expect(page.locator("#coach")).to_contain_text("The server can’t be reached")
    button(page, "Try again").click()
    expect(key(page, "roll")).to_be_visible()


@pytest.mark.parametrize(("size", "font"), CRAMPED)
@pytest.mark.parametrize(("game", "lesson"), [("groove", "groove"), ("loufok", "dice")])
def test_a_lesson_fits_a_large_font_and_a_short_screen(visitors, game, lesson, size, font):
    page = with_font(visitors.open(f"/learn/{game}", size=size, language="fr"), font)
    open_lesson(page, lesson)
    assert spilling(page) == []
    assert font > 16 or fits(page)


def test_a_counter_offer_makes_a_promise_whose_moves_are_marked(visitors):
    page = visitors.open("/learn/groove")
    open_lesson(page, "counter")
    expect(page.locator(".offer")).to_have_text(
        "Allies for 10 rounds. Green hits Blue when possible."
    )
    assert flaws(page) == []
    tap(key(page, "ally-offer"))
    expect(page.locator(".keeps").first).to_be_visible()
    expect(key(page, "green1")).to_have_accessible_name(re.compile("can keep your promise"))


def test_a_banner_does_not_follow_into_the_next_lesson(visitors):
    page = visitors.open("/learn/groove")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            const animation = animate.apply(this, how);
            if (this.matches(".banner")) animation.pause();
            return animation;
        };
    }""")
    open_lesson(page, "betrayal")
    solve(page, "groove", "betrayal")
    expect(page.locator(".banner")).to_have_count(1)
    tap(key(page, "next"))
    is_open(page, "finish")
    assert page.locator(".banner").count() == 0


def test_the_longest_title_shares_its_line_with_the_hint_on_a_desktop(visitors):
    page = visitors.open("/learn/groove", language="fr", size=DESKTOP)
    open_lesson(page, "rescue")
    title, hint = page.locator("#coach h2").bounding_box(), key(page, "hint").bounding_box()
    assert hint["x"] >= title["x"] + title["width"]
