"""Two people on one screen: nothing is done for, or shown to, the wrong one."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, from_menu, key
from tests.browser.harness import DESKTOP
from tests.browser.positions import loufok_midgame
from tests.support import scenes


def share_a_device(site, visitors, game, position):
    host = site.host(game, position=position)
    page = visitors.enter(host)
    page.locator(".place.free button").tap()
    button(page, "Another player on this device").tap()
    page.get_by_label("Your name").fill("Li")
    page.keyboard.press("Enter")
    button(page, "Start the game").tap()
    return host, page


def test_two_people_share_one_device_and_both_are_shown_present(site, visitors):
    host, page = share_a_device(site, visitors, "groove", scenes.groove(2, 1))
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    hands.choose(page, host.sync().view)
    expect(page.locator(".turn.mine")).to_have_text("Li’s turn")
    page.reload()
    key(page, "roll").tap()
    host.until(lambda h: h.state["ply"] == 2 and h.view["seats"]["yellow"]["online"])
    assert host.events[-1]["seat"] == "yellow"


def test_loufok_hides_the_hand_between_turns_on_a_shared_device(site, visitors):
    _, page = share_a_device(site, visitors, "loufok", loufok_midgame(phase="move", dice=[1]))
    expect(page.get_by_role("heading", name="Pass the device to Zoé")).to_be_visible()
    button(page, "I’m Zoé: show my cards").tap()
    key(page, "south1").tap()
    key(page, "to-a5").tap()
    expect(page.get_by_role("heading", name="Pass the device to Li")).to_be_visible()
    expect(page.locator(".panel .playing-card:not(.back), .totals")).to_have_count(0)
    button(page, "I’m Li: show my cards").tap()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()


def sharing(visitors, first, second, **options):
    return visitors.enter(second, visitors.enter(first, **options))


@pytest.mark.parametrize(("icon", "yes"), [("erase", "Erase"), ("flag", "Resign")])
def test_a_grave_dialog_asks_who_it_is_for_and_stays_theirs(site, visitors, icon, yes):
    players = green, yellow = site.playing()
    page = sharing(visitors, green, yellow)
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    button(from_menu(page, icon), "I’m Zoé").tap()
    scenes.play(players, 2)
    expect(page.locator(".turn")).to_have_text("Li’s turn")
    expect(page.get_by_role("dialog")).to_contain_text("You are Zoé.")
    button(page, yes).tap()
    green.until(lambda g: g.view["seats"]["green"].get("erased") or g.view["status"] == "over")
    assert green.view["seats"]["yellow"]["name"] == "Li"
    assert green.state.get("winner") == (None if icon == "erase" else "yellow")


def test_a_dialog_does_not_name_someone_who_has_the_device_to_themselves(site, visitors):
    dialog = from_menu(visitors.enter(site.playing()[0]), "flag")
    expect(button(dialog, "Resign")).to_be_visible()
    expect(dialog).not_to_contain_text("Zoé")


def test_the_private_link_is_that_of_whoever_says_they_hold_the_device(site, visitors):
    south, north = site.playing("loufok")
    page = sharing(visitors, south, north)
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    button(from_menu(page, "device"), "I’m Li").tap()
    token = page.get_by_label("Your private link").input_value().partition("#key=")[2]
    assert site.connect(south.room, token).seat == "north"


def test_a_dialog_dies_with_the_game_that_it_was_opened_in(site, visitors):
    green, yellow = site.playing()
    page = visitors.enter(green)
    expect(from_menu(page, "flag")).to_contain_text("your opponent wins")
    yellow.do("resign")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_whisper_typed_as_the_turn_changes_stays_its_writers(site, visitors):
    players = green, red, yellow, _ = site.playing(players=4)
    yellow.do("chat", text="For Li alone", to="red").do("chat", text="For Zoé alone", to="green")
    page = sharing(visitors, green, red, size=DESKTOP)
    side = page.locator("#side")
    button(side, "I’m Zoé").click()
    expect(side).to_contain_text("For Zoé alone")
    page.get_by_label("Visible to").select_option(label="Noor alone (whisper)")
    page.locator(".entry input").press_sequentially("Let us stop")
    scenes.play(players, 2)
    expect(page.locator(".turn")).to_have_text("Li’s turn")
    page.keyboard.type(" Li now\n")
    expect(side).not_to_contain_text("alone")
    button(side, "I’m Zoé").click()
    expect(page.locator("#notice")).to_contain_text("The table is waiting for Li.")
    expect(page.locator(".entry input")).to_have_value("Let us stop")
    page.keyboard.press("Enter")
    last = yellow.until(lambda y: len(y.chat) == 3).chat[-1]
    assert (last["name"], last["to"], last["text"]) == ("Zoé", "yellow", "Let us stop")
    button(page, "Hand over to Li").click()
    button(side, "I’m Li").click()
    expect(page.locator(".message")).to_have_text(["Noor · to you aloneFor Li aloneWhisper back"])
    expect(page.locator(".entry input")).to_have_value("")


def test_a_whisper_or_an_offer_behind_the_curtain_is_announced_without_its_words(site, visitors):
    green, red, _, blue = site.playing(players=4)
    page = sharing(visitors, green, red)
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    blue.do("alliance", op="offer", seat="green").do("chat", text="Against Li", to="green")
    expect(page.locator(".toast")).to_have_text("Something private has come for Zoé, in the chat.")
    expect(page.locator(".player .offer, .offer-card")).to_have_count(0)
    button(page.locator("#notice"), "I’m Zoé").tap()
    expect(page.locator(".offer-card")).to_contain_text("Émile offers")


def test_signing_one_player_out_does_not_show_the_others_cards(site, visitors):
    south, north = site.playing("loufok")
    page = sharing(visitors, south, north)
    button(page, "I’m Zoé: show my cards").tap()
    south.do("revoke")
    for _ in ("at once", "after a reload"):
        expect(page.get_by_role("heading", name="Pass the device to Li")).to_be_visible()
        expect(page.locator(".panel .playing-card:not(.back)")).to_have_count(0)
        page.reload()


def test_a_double_tap_that_ends_a_turn_does_not_lift_the_curtain(site, visitors):
    hand = {"defence": 7}
    position = loufok_midgame(phase="move", dice=[6, 6], hand=hand)
    page = visitors.new()
    page.clock.install()
    for player in site.playing("loufok", position=position):
        visitors.enter(player, page)
    button(page, "I’m Zoé: show my cards").tap()
    curtain = button(page, "I’m Li: show my cards")
    hands.double_tap(key(page, "pass"), curtain)
    expect(curtain).to_be_visible()
