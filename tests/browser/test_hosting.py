"""A host's controls, the box that takes a code, and a tournament's table."""

import re

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.fitting import LARGE_FONT, overflow, with_font
from tests.browser.hands import button, from_menu, key, part
from tests.browser.harness import violations
from tests.browser.home import unfold
from tests.browser.tour import LONG_NAME
from tests.support.clients import bearer


def test_a_host_without_a_seat_names_the_room_starts_pauses_and_announces(site, visitors):
    host = site.host()
    page = visitors.enter(host)
    button(page, "Host’s controls").tap()
    button(page, "Host without playing").tap()
    expect(page.get_by_text("You host without playing")).to_be_visible()
    button(page, "Host’s controls").tap()
    page.get_by_label("The bots’ speed").select_option("fast")
    page.get_by_label("The room’s name").fill("Friday <club>")
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(".lobby h1")).to_have_text("Friday <club> · Groove")
    assert host.sync().view["bot_speed"] == "fast"
    li, noor = site.join(host.room), site.join(host.room, "Noor")
    player = visitors.enter(li)
    expect(part(player, "wait")).to_contain_text("Zoé")
    page.get_by_label("Who starts").select_option(label="Li")
    button(page, "Start the game").tap()
    expect(key(player, "roll")).to_be_visible()

    from_menu(page, "clock")
    expect(player.locator(".turn")).to_have_text("Paused")
    expect(key(player, "roll")).to_have_count(0)
    hands.open_chat(page)
    hands.say(page, "Pizza!")
    expect(player.locator(".toast")).to_contain_text("Pizza!")
    expect(page.locator(".message.announcement")).to_be_visible()
    button(page, "Go on").tap()
    expect(key(player, "roll")).to_be_visible()
    hands.close_chat(page)
    noor.do("resign")
    button(page, "Play again").tap()
    button(page, "Propose it").tap()
    expect(button(player, "I’m in")).to_be_visible()


def test_the_table_agrees_to_replace_a_player(site, visitors):
    green, red, yellow, blue = site.playing(players=4)
    host, voter = visitors.enter(green), visitors.enter(red)
    name, person = blue.me["name"], blue.me["person"]
    button(from_menu(host, "people").locator("li", has_text=name), "Replace").tap()
    button(host, "Ask the table").tap()
    expect(part(host, "moved")).to_be_visible()
    assert violations(voter) == []
    button(voter, "Agree").tap()
    expect(part(voter, "moved")).to_contain_text(f"Waiting for {yellow.me['name']}")
    yellow.do("second", agree=True, person=person)
    expect(host.locator(".toast")).to_have_text(f"The table replaced {name} by a bot.")
    assert green.sync().view["seats"]["blue"]["bot"]


def test_the_join_box_takes_a_code_as_it_is_typed_or_a_link_in_a_sentence(site, visitors):
    host = site.host()
    code = visitors.enter(host).locator(".short-code b").inner_text()
    page = visitors.open("/")

    def join(text):
        if page.locator("#code").is_hidden():
            unfold(page)
        page.get_by_label("A code or a link", exact=True).fill(text)
        button(page, "Join").tap()

    join("hello there")
    expect(page.locator("#code-problem")).to_contain_text("Type a code")
    for text in (f" {code.lower()} ", f"Come! https://example.org/r/{host.room}."):
        page.goto("/")
        join(text)
        expect(page).to_have_url(f"{site.url}/r/{host.room}")


def test_a_tournaments_table_says_who_is_expected_and_leads_back(site, visitors):
    made = site.post("/api/tournaments", title="Club", name="Orla", game="groove", rounds=2).json()
    path = f"/api/tournaments/{made['tournament']}"
    page = visitors.open("/")
    page.request.post(f"{path}/join", data={"name": "Zoé"})
    token = site.post(f"{path}/join", name="Li").json()["token"]
    room = site.post(f"{path}/rounds", bearer(made["token"])).json()["tables"][0]["room"]
    site.server.deliver()
    page.reload()
    expect(page.locator("#tournaments .state")).to_have_text("Round 1 of 2")
    page.clock.install()
    page.goto(f"/r/{room}")
    expect(part(page, "expected")).to_contain_text("Club, round 1, table 1. Li hasn’t arrived yet.")
    site.connect(room, token).do("resign")
    expect(page.get_by_role("link", name="Standings")).to_be_visible()
    expect(button(page, "Play again")).to_have_count(0)
    expect(part(page, "back")).to_be_visible()
    assert violations(page) == []
    page.clock.fast_forward(9000)
    expect(page).to_have_url(re.compile(f"/t/{made['tournament']}$"))


def test_the_hosts_boxes_line_up_under_labels_of_one_line(site, visitors):
    dialog = from_menu(visitors.enter(site.playing()[0]), "chat")
    expect(dialog.locator("input")).to_have_count(2)
    for selector in ("input", "form span", "form button"):
        sizes = dialog.locator(selector).evaluate_all(
            "all => all.map((each) => [each.offsetWidth, each.offsetHeight])"
        )
        assert sizes[0] == sizes[1], selector


def test_a_long_name_sends_the_hosts_buttons_under_it(site, visitors):
    host, _ = site.playing()
    site.watch(host.room, LONG_NAME)
    row = from_menu(visitors.enter(host), "people").locator("li", has_text=LONG_NAME)
    assert row.locator("b").evaluate("name => name.getClientRects().length") <= 2


def test_with_a_large_font_the_hosts_buttons_go_under_their_boxes(site, visitors):
    page = with_font(visitors.enter(site.playing()[0], language="fr"), LARGE_FONT)
    form = from_menu(page, "chat").locator("form").first
    assert form.locator("input").bounding_box()["width"] == form.bounding_box()["width"]
    assert overflow(page) == 0
