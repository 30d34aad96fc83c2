import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.harness import DESKTOP, PHONE, violations


@pytest.mark.parametrize(
    "walk", [tour.outside, tour.groove, tour.loufok, tour.negotiating, tour.around_the_table]
)
@pytest.mark.parametrize(("language", "size"), [("en", DESKTOP), ("fr", PHONE)])
def test_axe_finds_nothing_on_any_screen_in_either_theme(site, visitors, walk, language, size):
    page = visitors.new(size=size, language=language)
    found = {}
    for screen in walk(site, visitors, page):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator(f"html[lang={language}][data-theme={theme}]")).to_be_attached()
            found[screen, theme] = violations(page)
    assert found
    assert {screen: faults for screen, faults in found.items() if faults} == {}
