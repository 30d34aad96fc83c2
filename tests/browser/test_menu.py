"""The room's menu, and its two groups."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, from_menu, key, press
from tests.browser.harness import DESKTOP, violations

GROUPS = {
    "Rules and help": [
        "This table’s rules",
        "Learn in 3 minutes",
        "Rules",
        "The dice’s seal",
        "Report a problem",
    ],
    "Settings and profile": [
        "Settings",
        "Autoplay",
        "Continue on another device",
        "Your profile",
        "Erase my name and messages",
    ],
}


def entries(page):
    return page.locator("dialog[open] .menu > *")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_hosts_menu_fits_a_phone_in_a_named_rooms_second_game(site, visitors, language):
    host, guest = site.playing()
    guest.do("resign")
    host.do("configure", title="Friday club").do("rematch")
    guest.do("ready", ready=True)
    host.do("start", first=guest.seat)
    page = visitors.enter(host, language=language)
    key(page, "menu").tap()
    expect(entries(page)).to_have_count(11)
    assert page.locator("dialog").evaluate("menu => menu.scrollHeight - menu.clientHeight") == 0


def test_the_keyboard_enters_each_group_and_comes_back_to_its_entry(site, visitors):
    page = visitors.enter(site.playing()[0], size=DESKTOP)
    press(key(page, "menu"))
    for group, held in GROUPS.items():
        press(button(page, group))
        expect(page.get_by_role("dialog", name=group)).to_be_visible()
        expect(entries(page)).to_have_text([*held, "Back to the menu"])
        assert violations(page) == []
        press(button(page, "Back to the menu"))
        expect(button(page, group)).to_be_focused()
    page.keyboard.press("Enter")
    press(button(page, "Autoplay"))
    expect(page.get_by_role("dialog", name="Autoplay")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(key(page, "menu")).to_be_focused()


@pytest.mark.parametrize(("game", "placing"), [("groove", 1), ("loufok", 0)])
def test_autoplay_offers_to_place_pawns_only_where_they_are_captured(site, visitors, game, placing):
    dialog = from_menu(visitors.enter(site.playing(game)[0]), "robot")
    expect(dialog.get_by_label("Roll for me")).to_be_visible()
    assert dialog.get_by_label("Put my captured pawns back").count() == placing
