import pytest
from playwright.sync_api import expect

from engine.registry import COURSES, GAMES, taught
from engine.teaching.lessons import picture
from tests.browser.hands import agrees, button
from tests.browser.harness import DESKTOP, PHONE
from tests.browser.looks import flaws


@pytest.mark.parametrize(
    ("game", "language", "size"), [("groove", "fr", PHONE), ("loufok", "en", DESKTOP)]
)
def test_each_figure_is_the_engines_on_a_flawless_page(visitors, game, language, size):
    page = visitors.open(f"/rules/{game}", language=language, size=size, motion=True)
    figures = [figure for chapter in COURSES[game].chapters for figure in chapter.figures]
    expect(page.locator("figure .board")).to_have_count(len(figures))
    for figure in figures:
        scene, drawn = picture(taught(game), figure), page.locator(f"[data-figure={figure.name}]")
        agrees(drawn, scene["state"])
        assert drawn.locator(".landing, .armed, .sights").count() == len(scene.get("legal", ()))
        assert bool(drawn.locator(".trail, .bolt").count()) == bool(figure.actions)
    assert flaws(page) == []


def test_a_figure_plays_its_moves_on_request(visitors):
    page = visitors.open("/rules/loufok", motion=True)
    moving = button(page.locator("[data-figure=alone]"), "Watch").evaluate(
        """(watch) => {
            watch.click();
            const pieces = [...watch.closest("figure").querySelectorAll(".piece")];
            return pieces.filter((p) => p.getAnimations().length).map((p) => p.dataset.key);
        }"""
    )
    assert moving == ["south2"]


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_can_be_read_without_javascript(visitors, game):
    page = visitors.new(java_script_enabled=False)
    page.goto(f"/rules/{game}")
    rules = [rule for chapter in COURSES[game].chapters for rule in chapter.rules]
    assert page.locator("section:not(#fair, #house) p:visible").count() == len(rules)
    assert page.locator("section .ours:not(.reading)").count() == sum(rule.ours for rule in rules)
    assert page.locator("section .reading").count() == sum(rule.reading for rule in rules)
    assert page.locator("#house dd").count() == len(GAMES[game].presets) + len(
        GAMES[game].house_rules
    )
    assert "could look ahead" in page.locator("#fair").inner_text()
    assert page.locator("figure:visible").count() == 0
