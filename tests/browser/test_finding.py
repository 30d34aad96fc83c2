"""The ways in from the home page, circles, and more time."""

from playwright.sync_api import expect

from tests.browser.hands import button, from_menu, key, part, twin
from tests.browser.harness import DESKTOP, PHONE
from tests.browser.home import unfold, way_in
from tests.browser.looks import flaws
from tests.support.clients import Browser

CONTROLS = "a[href], button, input, select, textarea, summary"


def play_now(page, name, game):
    page.get_by_label("Your name").fill(name)
    way_in(page, "Play now", game).tap()
    return page


def test_a_newcomer_sees_three_ways_in_among_twelve_controls_at_most(site, visitors):
    site.host(listed=True, players=4)
    for size in (PHONE, DESKTOP):
        page = visitors.open("/", size=size, language="fr")
        expect(page.locator("#next a")).to_be_visible()
        expect(page.locator("#listed")).to_be_visible()
        assert page.locator(CONTROLS).filter(visible=True).count() <= 12
        for way in ("#now", "#friends", "#device"):
            expect(page.locator(way)).to_be_in_viewport(ratio=1)
    page.click("#device")
    expect(page.locator("dialog input")).to_have_count(4)


def test_two_strangers_meet_and_their_game_starts_by_itself(site, visitors):
    ann = play_now(visitors.open("/"), "Ann", "Loufok")
    expect(part(ann, "wait")).to_contain_text("Nobody else is at this table yet.")
    expect(ann.locator(".terms")).to_contain_text("1 minute for a turn")
    bob = visitors.open("/")
    way_in(bob, "Play now", "Loufok")
    expect(bob.locator("#now")).to_contain_text("1 person is waiting")
    for page in (play_now(bob, "Bob", "Loufok"), ann):
        expect(page.locator(".board")).to_be_visible()


def test_the_wait_offers_a_bot_after_a_few_seconds(site, visitors):
    page = play_now(visitors.open("/", fake_time=True), "Ann", "Groove")
    expect(key(page, "give-up")).to_be_visible()
    page.clock.run_for(5000)
    expect(key(page, "bots")).to_be_in_viewport(ratio=1)
    assert flaws(page) == []
    key(page, "bots").tap()
    expect(page.locator(".board")).to_be_visible()


def test_everyone_is_said_to_be_here_only_when_they_are(site, visitors):
    host, guest = site.seated()
    page = visitors.enter(guest)
    expect(part(page, "wait")).to_have_text("Everyone is here. Zoé will start the game.")
    host.close()
    expect(part(page, "wait")).to_have_text("Zoé is away. Zoé will start the game.")


def test_a_circle_is_made_joined_and_played_in_by_a_challenge(site, visitors):
    ann = unfold(visitors.open("/"))
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_role("link", name="Start a circle").tap()
    ann.get_by_label("The circle’s name").fill("<b>Family</b>")
    expect(ann.get_by_label("Your name")).to_have_value("Ann")
    button(ann, "Make the circle").tap()
    link = ann.get_by_label("The circle’s link").input_value()
    bob = visitors.open(link)
    bob.get_by_label("Your name").fill("Bob the younger")
    bob.keyboard.press("Enter")
    bob.get_by_role("button", name="Ann").tap()
    button(bob, "Challenge Ann").tap()
    button(bob, "Send the challenge").tap()
    expect(bob.locator(".lobby")).to_be_visible()
    ann.goto("/")
    expect(ann.locator("#circles")).to_have_text("<b>Family</b>")
    ann.goto(link)
    challenge = ann.get_by_role("link", name="You are challenged")
    assert challenge.locator("b").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    ann.goto("/")
    challenge.tap()
    expect(ann.locator(".lobby .place b")).to_have_text(["Bob the younger", "Ann"])
    twin(site, bob).until(lambda p: all(p.view["seats"].values())).do("start").do("resign")
    ann.goto(link)
    expect(ann.locator("tbody td")).to_have_text(["1", "1", "1", "0"])
    assert flaws(ann) == []
    button(ann, "Bob the younger").tap()
    for _ in range(2):
        button(ann, "Remove from the circle").tap()
    expect(ann.locator("tbody tr")).to_have_count(1)


def test_one_tap_seats_a_member_by_their_name_in_the_circle_even_if_they_watched(site, visitors):
    host = Browser(site)
    circle = host.post("/api/circles", title="Club", name="Zoé").json()["circle"]
    page = visitors.new()
    page.request.post(f"/api/circles/{circle}/join", data={"name": "Ann"})
    for watched in (False, True):
        zoe = host.host(circle=circle)
        if watched:
            page.request.post(f"/api/rooms/{zoe.room}/watch", data={"name": "Ann"})
        page.goto(f"/c/{circle}")
        page.locator(f"a[href$='{zoe.room}']").tap()
        expect(page.locator(".lobby .place b")).to_have_text(["Zoé", "Ann"])


def test_the_host_is_told_when_a_clock_changes_the_rules(site, visitors):
    page = visitors.enter(site.host())
    for timing, told in (("slow 86400", "Quick"), ("live 60", "Standard")):
        page.get_by_label("Time for a turn").select_option(timing)
        expect(page.locator(".toast")).to_contain_text(told)
        expect(page.locator(".toast")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("radio", name=told)).to_be_checked()


def test_a_player_takes_a_holiday_and_the_table_agrees_to_a_longer_clock(site, visitors):
    green, yellow = site.playing(clock=86400)
    away, other = visitors.enter(green), visitors.enter(yellow)
    button(from_menu(away, "away"), "Take a holiday").tap()
    expect(part(other, "holiday")).to_contain_text("Zoé is on holiday until")
    button(from_menu(other, "away"), "Propose it").tap()
    button(away, "Agree").tap()
    assert green.until(lambda p: p.view["clock"]["seconds"] > 86400).view["holiday_days"] == 23
