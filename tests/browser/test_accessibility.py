import pytest

from tests.browser import tour
from tests.browser.fitting import overflow, resize
from tests.browser.harness import DESKTOP, PHONE
from tests.browser.looks import in_either_theme

NARROW = (320, 568)


@pytest.mark.parametrize(
    "walk", [tour.outside, tour.groove, tour.loufok, tour.negotiating, tour.around_the_table]
)
@pytest.mark.parametrize(("language", "size"), [("en", DESKTOP), ("fr", PHONE)])
def test_axe_finds_nothing_in_either_theme_and_a_narrow_screen_never_scrolls_sideways(
    site, visitors, walk, language, size
):
    page = visitors.new(size=size, language=language)
    found = {}
    for screen in walk(site, visitors, page):
        assert page.evaluate("document.documentElement.lang") == language
        found[screen] = in_either_theme(page)
        if size == PHONE:
            resize(page, NARROW)
            assert overflow(page) == 0, screen
            resize(page, size)
    assert found
    assert {screen: faults for screen, faults in found.items() if faults} == {}
