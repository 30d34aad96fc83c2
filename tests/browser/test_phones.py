import pytest
from playwright.sync_api import expect

from tests.browser import hands, tour
from tests.browser.fitting import LARGE_FONT, SHORT, overflow, resize, with_font
from tests.browser.harness import PHONE, SIDEWAYS
from tests.support import scenes

OUT_OF_SIGHT = """() => [...document.querySelectorAll(
        ".board, .turn, .player, .prompt, .note, :is(#tray, #notice, #tools) :is(button, a)"
    )]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }))
    .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const spills = part.matches("#tray button") && part.scrollWidth > part.clientWidth + 2;
        return spills || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    })
    .map((part) => part.outerHTML.slice(0, 120))"""
SPILLS = """() => [...document.querySelectorAll("html, .bar, .turn, #seats, #tray, .notice")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.id || part.className || part.tagName)"""


@pytest.mark.parametrize("walk", [tour.groove, tour.loufok])
def test_the_board_the_turn_and_the_next_action_fit_without_scrolling(site, visitors, walk):
    page = visitors.new(language="fr")  # French is the longer.
    for screen in walk(site, visitors, page):
        for size in (SHORT, SIDEWAYS, PHONE):
            resize(page, size)
            assert page.evaluate(OUT_OF_SIGHT) == [], (screen, size)
            if size == SHORT:
                assert page.evaluate(SPILLS) == [], screen
            else:
                assert page.evaluate("document.documentElement.scrollHeight") == size[1], screen
                assert page.locator(".board").bounding_box()["width"] >= 315, (screen, size)


@pytest.mark.parametrize(("size", "above_keyboard"), [(PHONE, 330), (SIDEWAYS, 170)])
def test_the_chat_and_its_keyboard_leave_the_turn_in_sight(site, visitors, size, above_keyboard):
    page = visitors.enter(site.playing(players=4)[1], size=size)
    box = hands.open_chat(page).locator(".entry input")
    box.fill("Typing")
    for height in (size[1], above_keyboard):
        page.set_viewport_size({"width": size[0], "height": height})
        for part in (page.locator(".turn"), box, page.get_by_label("Visible to")):
            expect(part).to_be_in_viewport(ratio=0.99)
    expect(box).to_be_focused()


def test_buttons_leave_room_for_a_name_in_the_list_of_people(site, visitors):
    green, _ = site.playing(name="Marguerite")
    spectator = site.watch(green.room).do("mute", person=green.person)
    green.close()
    people = hands.from_menu(visitors.enter(spectator, language="fr"), "people")
    site.server.advance(61)
    row = people.locator("li", has_text="Marguerite")
    expect(row.get_by_role("button")).to_have_count(2)
    assert row.locator("b").evaluate("name => name.getClientRects().length") == 1


def test_the_site_can_be_installed(whole_visitors):
    page = whole_visitors.open("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}


@pytest.mark.parametrize("walk", [tour.groove, tour.loufok])
def test_a_large_font_spills_nothing(site, visitors, walk):
    page = with_font(visitors.new(language="fr"), LARGE_FONT)
    for screen in walk(site, visitors, page):
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{LARGE_FONT}px"
        assert page.evaluate(SPILLS) == [], screen


def test_long_names_are_clipped_and_still_told_apart(site, visitors):
    host = site.host(players=4, name="Marie-Antoinette")
    others = [site.join(host.room, name) for name in ("Marie-Amélie", "W" * 32, "Li")]
    page = visitors.enter(host.do("start", first="yellow"), size=(340, 640))
    others[1].do("chat", text="Hello")
    for said in (page.locator(".speech"), page.locator(".message")):
        expect(said).to_be_in_viewport(ratio=0.99)
        assert said.evaluate("said => said.scrollWidth <= said.clientWidth")
    for seat, telling in (("green", "Antoinette"), ("red", "Amélie")):
        part = page.locator(f".player[data-seat={seat}] .name-tag > :last-child")
        expect(part).to_have_text(telling)
        assert part.bounding_box()["width"] > 20
    assert overflow(page) == 0


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_the_next_tap(site, visitors):
    page = visitors.new()
    page.add_init_script("""window.asked = 0;
        navigator.wakeLock.request = async () => {
            if (++window.asked === 1) throw new DOMException("", "NotAllowedError");
        };""")
    visitors.enter(site.playing()[0], page)
    assert page.evaluate("asked") == 1
    hands.key(page, "menu").click()
    assert page.evaluate("asked") == 2


def test_a_browser_without_container_units_is_told(visitors):
    def unsupported(route):
        styles = route.fetch().text()
        route.fulfill(body=styles.replace("1cqw)", "1unknown)"), content_type="text/css")

    page = visitors.open("/")
    expect(page.locator(".too-old")).to_be_hidden()
    page.route("**/*.css", unsupported)
    page.reload()
    expect(page.locator(".too-old")).to_be_in_viewport()


def test_the_message_box_keeps_its_margin_under_a_long_ending(site, visitors):
    green, red, *_ = site.playing(position=scenes.about_to_win(4), name=tour.LONG_NAME)
    red.do("alliance", op="offer", seat="green")
    green.do("alliance", op="accept", seat="red")
    green.act(scenes.WINNING_MOVE)
    page = visitors.enter(red, language="fr")
    expect(page.locator(".podium")).to_be_visible()
    for size in (PHONE, SHORT, SIDEWAYS):
        resize(page, size)
        box = page.locator(".entry input").bounding_box()
        assert size[1] - box["y"] - box["height"] >= 4, size
