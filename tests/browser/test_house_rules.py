import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, from_menu
from tests.browser.home import way_in
from tests.support import scenes

STANDARD = {
    "Groove": {"rounds": 100, "at_limit": "lead", "opening": "home", "board": "duel"},
    "Loufok": {"stall": 10, "opening": "one_die"},
}


def card(page):
    return page.locator("[data-key=rules]")


@pytest.mark.parametrize("game", STANDARD)
def test_the_browser_opens_a_room_with_the_standard_preset(site, visitors, game):
    page = visitors.open("/")
    way_in(page, "Play a bot", game).tap()
    expect(page.locator(".board")).to_be_visible()
    assert hands.twin(site, page).view["rules"] == STANDARD[game]


def test_the_host_picks_a_preset_then_an_option_and_a_guest_reads_what_differs(site, visitors):
    green, yellow = site.seated(rules=STANDARD["Groove"])
    host, guest = visitors.enter(green), visitors.enter(yellow)
    expect(host.locator(".preset b")).to_have_text(["Standard", "Quick", "Rulebook"])
    expect(host.locator(".presets").get_by_role("radio", name="Standard")).to_be_checked()
    expect(card(guest)).to_contain_text("100")
    expect(card(host).get_by_role("combobox")).to_have_count(0)
    host.get_by_role("radio", name="Quick").check()
    expect(guest.locator(".toast")).to_have_text("The host has changed the rules.")
    expect(card(guest)).to_contain_text("Quick")
    card(host).locator("summary").tap()
    card(host).get_by_role("combobox").first.select_option("3")
    green.until(lambda g: g.view["rules"] == {**STANDARD["Groove"], "goal": 3})
    expect(host.locator(".presets").get_by_role("radio", checked=True)).to_have_count(0)
    expect(card(guest)).not_to_contain_text("Quick")
    differences = card(guest).locator("li").all_inner_texts()
    assert "3" in differences[0]
    button(host, "Start the game").tap()
    expect(guest.locator(".player .progress").first.locator("i")).to_have_count(3)
    expect(from_menu(guest, "info").locator("li")).to_have_text(differences)


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        (None, {"rounds": 37, "victory": "allies"}),
        (("Players", "2"), {"rounds": 37}),
        (("Game", "loufok"), STANDARD["Loufok"]),
        ("Quick", {"goal": 2, "rounds": 100, "at_limit": "lead", "opening": "home"}),
    ],
)
def test_a_rematch_keeps_the_rules_that_fit_and_can_change_them(site, visitors, change, rules):
    before = {"rounds": 37, "victory": "allies"}
    green, *_ = site.playing(position=scenes.about_to_win(4), rules=before)
    page = visitors.enter(green.act(scenes.WINNING_MOVE))
    button(page, "Play again").tap()
    if isinstance(change, tuple):
        page.get_by_role("combobox", name=change[0], exact=True).select_option(change[1])
    elif change:
        page.get_by_role("radio", name=change).check()
    button(page, "Propose it").tap()
    assert green.until(lambda g: g.view["number"] == 2).view["rules"] == rules


def test_an_ending_of_four_gives_everyone_a_place(site, visitors):
    position = scenes.about_to_win(4)
    position["pawns"]["yellow1"] = "f4"
    green, *_ = site.playing(position=position)
    page = visitors.enter(green.act(scenes.WINNING_MOVE))
    places = page.get_by_role("list", name="Places").locator("li")
    expect(places).to_have_text(["1st Zoé", "2nd Noor", "3rd Li", "3rd Émile"])


def test_the_round_limit_is_announced_as_it_nears(site, visitors):
    position = {**scenes.groove(), "round": 98}
    page = visitors.enter(site.playing(position=position, rules=STANDARD["Groove"])[1])
    expect(page.locator(".limit")).to_contain_text("ound")
    early = visitors.enter(site.playing(rules=STANDARD["Groove"])[1])
    expect(early.locator(".limit")).to_be_hidden()
