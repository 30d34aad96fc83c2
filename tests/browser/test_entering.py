import hashlib

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, come_in, key, remembered
from tests.browser.harness import DESKTOP, HOME_NETWORK, blocking_cookies
from tests.browser.home import way_in
from tests.browser.network import Network
from tests.support import scenes

MARKUP = "<img src=x onerror=alert(1)>"


def place(page, seat):
    return page.locator(f".lobby .place[data-seat={seat}]")


def test_a_room_needs_a_name_and_the_name_is_remembered(visitors):
    page = visitors.open("/")
    create = way_in(page, "Play with friends", "Loufok")
    create.tap()
    expect(page.locator("#name-problem")).to_contain_text("Type a name first")
    page.keyboard.type("Zoé")
    create.tap()
    expect(place(page, "south")).to_contain_text("Zoé")
    page.goto("/")
    expect(page.get_by_label("Your name")).to_have_value("Zoé")


def test_looking_at_an_invitation_takes_no_seat_and_a_reload_keeps_one(site, visitors):
    host = site.host()
    page = visitors.open(f"/r/{host.room}")
    expect(page.get_by_role("heading", name="Zoé invites you to play Groove")).to_be_visible()
    assert host.sync().view["seats"]["yellow"] == {}
    come_in(page, "Li").reload()
    expect(place(page, "yellow")).to_contain_text("LiYellow · you")


def test_whoever_loses_the_race_for_the_last_seat_is_told_and_may_watch(site, visitors):
    host = site.host()
    page = visitors.open(f"/r/{host.room}")
    page.route("**/join", lambda route: (site.join(host.room, "Quick"), route.continue_()))
    page.get_by_label("Your name").fill("Slow")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Someone has just taken the last seat.")
    expect(button(page, "Take a seat")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(place(page, "yellow")).to_contain_text("Quick")
    assert site.get(f"/api/rooms/{host.room}/spectators").json()["spectators"][0]["name"] == "Slow"


@pytest.mark.parametrize("name", ["Éloïse 李 ليلى 🎲", MARKUP])
def test_any_name_is_welcome_and_is_shown_as_text(site, visitors, name):
    host = site.host()
    page = come_in(visitors.open(f"/r/{host.room}", size=DESKTOP), name)
    hands.say(page, MARKUP)
    expect(page.locator(".message")).to_contain_text(MARKUP)
    host.until(lambda h: h.texts).do("start", first="yellow")
    for part in (".player[data-seat=yellow]", ".message .from", "#announcer"):
        expect(page.locator(part)).to_contain_text(name)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_name_that_is_too_long_is_refused_in_words(site, visitors):
    page = visitors.open(f"/r/{site.host().room}")
    page.get_by_label("Your name").fill("x" * 33)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("A name has from 1 to 32 characters.")


def test_plain_http_on_a_home_network_lacks_nothing(site, visitors):
    host = site.host()
    url = f"http://{HOME_NETWORK}:{site.server.port}/r/{host.room}"
    page = come_in(visitors.open(url, size=DESKTOP), "Li")
    withheld = "[navigator.clipboard, navigator.share, crypto.randomUUID, crypto.subtle]"
    assert page.evaluate(withheld) == [None] * 4
    button(page, "Copy the link").click()
    expect(page.get_by_text("Copied!")).to_be_visible()
    expect(page.locator(".aside")).to_have_count(0)
    page.locator(".entry input").press("ControlOrMeta+v")
    expect(page.locator(".entry input")).to_have_value(url)
    host.do("start", first="yellow")
    key(page, "roll").click()
    hands.shows(page, 1)


def test_an_invitation_to_localhost_says_so_and_gives_the_address_that_works(site, visitors):
    host = site.host()
    page = visitors.enter(host)
    expect(page.locator(".aside")).to_contain_text("opens on this computer alone")
    link = site.get(f"/api/rooms/{host.room}/invitation").json()
    network = {"url": f"http://{HOME_NETWORK}/r/{host.room}", "qr": link["qr"]}
    page.route("**/invitation*", lambda route: route.fulfill(json={**link, "network": network}))
    page.reload()
    expect(page.get_by_label("The room’s link")).to_have_value(network["url"])


def test_the_host_seats_bots_sets_options_and_removes_a_player(site, visitors):
    host = site.host(players=4)
    page = visitors.enter(host)
    guest = come_in(visitors.open(f"/r/{host.room}"), "Zoé")
    expect(place(page, "red")).to_contain_text("Zoé (2)")
    place(page, "blue").get_by_role("button").tap()
    button(page, "Hard bot").tap()
    page.get_by_label("Time for a turn").select_option(label="30 seconds")
    page.get_by_label("Allow hints").check()
    expect(guest.locator(".lobby")).to_contain_text("30 seconds for a turn Hints are allowed")
    expect(place(guest, "blue")).to_contain_text("Bruno (bot)Blue · Hard · loyal")
    button(page, "Remove Zoé (2)").tap()
    button(page, "Remove").tap()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    guest.reload()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    button(hands.from_menu(page, "people"), "Let back in").tap()
    expect(guest.locator(".toast")).to_contain_text("open again")
    expect(place(come_in(guest, "Li"), "red")).to_contain_text("Li")


def test_the_start_button_comes_into_sight_when_the_last_seat_is_taken(site, visitors):
    host = site.host()
    page = visitors.enter(host)
    page.get_by_label("Close it to new spectators").scroll_into_view_if_needed()
    site.join(host.room)
    expect(key(page, "start")).to_be_enabled()
    expect(key(page, "start")).to_be_in_viewport()


def test_people_change_seats_and_names_watch_and_leave(site, visitors):
    host = site.host(players=4)
    page = come_in(visitors.open(f"/r/{host.room}"), "Li")
    place(page, "blue").get_by_role("button").tap()
    button(page, "Me: I’ll change seats").tap()
    button(place(page, "blue"), "Change name").tap()
    page.get_by_label("Your name").fill("Lili")
    page.keyboard.press("Enter")
    expect(place(page, "blue")).to_contain_text("Lili")
    hands.from_menu(page, "eye")
    button(place(page, "yellow"), "Take a seat").tap()
    expect(place(page, "yellow")).to_contain_text("Lili")
    button(hands.from_menu(page, "exit"), "Leave").tap()
    expect(page).to_have_url(f"{site.url}/")
    assert host.sync().view["seats"]["yellow"] == {}


def test_the_home_page_lists_own_rooms_with_the_waiting_ones_first_and_listed_rooms(site, visitors):
    page = visitors.enter(site.playing("loufok")[0])
    visitors.enter(site.playing()[1], page)
    site.host(name="Mamie", listed=True)
    page.goto("/")
    expect(page.locator("#own .state")).to_have_text(["Your turn", "Zoé is playing"])
    page.locator("#listed summary").tap()
    page.get_by_role("link", name="Mamie").tap()
    expect(button(page, "Take a seat")).to_be_visible()


def test_a_closed_room_still_offers_its_free_seat_and_nothing_else(site, visitors):
    host = site.host().do("configure", closed=True)
    page = visitors.open(f"/r/{host.room}")
    expect(button(page, "Take a seat")).to_be_visible()
    expect(button(page, "Watch")).to_have_count(0)
    come_in(page, "Li")
    late = visitors.open(f"/r/{host.room}")
    expect(late.locator(".door")).to_contain_text("closed this room")
    host.do("configure", closed=False)
    hands.set_hidden(late, False)
    expect(late.locator(".toast")).to_have_text("The room is open again: you can come in.")
    expect(button(late, "Join the chat")).to_be_visible()


def test_the_browser_keeps_the_commitment_and_its_nonce_for_each_game(site, visitors):
    host = site.host(position=scenes.about_to_win())
    page = come_in(visitors.open(f"/r/{host.room}"), "Li")
    host.do("start").act(scenes.WINNING_MOVE).do("rematch", seat="yellow")
    button(page, "I’m in").tap()
    host.until(lambda h: h.view["seats"]["green"].get("ready")).do("start")
    hands.shows(page, 0)
    fair = site.get(f"/api/rooms/{host.room}/games/1").json()["fair"]
    assert remembered(page, f"fair.{host.room}.1") == {
        "commitment": hashlib.sha256(bytes.fromhex(fair["secret"])).hexdigest(),
        "seat": "yellow",
        "nonces": fair["nonces"],
        "nonce": fair["nonces"]["yellow"],
    }
    assert remembered(page, f"fair.{host.room}.2") == {
        "commitment": host.view["fair"]["commitment"],
        "seat": "green",
        "nonces": host.view["fair"]["nonces"],
        "nonce": host.view["fair"]["nonces"]["green"],
    }


def test_the_language_follows_the_browser_and_can_be_switched_for_good(visitors):
    page = visitors.open("/", language="fr-CA")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.get_by_role("link", name="English").tap()
    expect(page).to_have_url(f"{visitors.url}/")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_the_theme_follows_the_system_and_can_be_chosen(visitors):
    page = visitors.open("/", theme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    button(page, "Settings").tap()
    page.get_by_label("Theme").select_option("light")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_browser_that_refuses_storage_can_still_play(site, visitors):
    page = visitors.new()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    )
    visitors.enter(site.playing()[0], page)
    key(page, "roll").tap()
    hands.shows(page, 1)


@pytest.mark.parametrize("who", ["creator", "guest"])
def test_without_cookies_a_seat_outlives_a_reload_and_a_link_keeps_it(site, browser, tmp_path, who):
    with blocking_cookies(browser, tmp_path) as context:
        page = context.new_page()
        page.goto(site.url if who == "creator" else f"{site.url}/r/{site.host().room}")
        page.get_by_label("Your name").fill("Li")
        page.locator("form button.primary").first.click()
        own = page.locator(".lobby .place", has_text="you")
        expect(own).to_contain_text("Li")
        page.reload()
        expect(own).to_contain_text("Li")
        assert context.cookies() == []
        assert "key=" not in page.url
        button(page, "Keep my place").click()
        later = context.new_page()
        later.goto(page.get_by_label("Your private link").input_value())
        expect(later.locator(".lobby .place", has_text="you")).to_contain_text("Li")


def test_an_invitation_open_in_two_tabs_takes_one_seat(site, visitors):
    host = site.host(players=4)
    first = visitors.open(f"/r/{host.room}")
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_label("Your name").fill("Lili")
    come_in(first, "Li")
    second.keyboard.press("Enter")
    expect(place(second, "red")).to_contain_text("LiRed · you")
    assert host.sync().view["seats"]["yellow"] == {}


@pytest.mark.parametrize("lost", [1, 2])
def test_a_join_whose_answer_is_lost_is_seated_by_its_retry(site, visitors, lost):
    host = site.host()
    page = visitors.open(f"/r/{host.room}")

    def lose_the_answer(route):
        key = {"Idempotency-Key": route.request.headers["idempotency-key"]}
        site.post(route.request.url, headers=key, **route.request.post_data_json)
        route.abort()

    page.route("**/join", lose_the_answer, times=lost)
    page.get_by_label("Your name").fill("Li")
    page.keyboard.press("Enter")
    if lost == 2:
        expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
        page.reload()
        button(page, "Take a seat").tap()
    expect(place(page, "yellow")).to_contain_text("LiYellow · you")


def test_enter_says_so_first_when_the_last_seat_went_while_a_name_was_typed(site, visitors):
    host = site.host()
    page = visitors.open(f"/r/{host.room}")
    page.get_by_label("Your name").fill("Slow")
    site.join(host.room)
    expect(page.get_by_role("alert")).to_have_text("Someone has just taken the last seat.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Press Enter again to watch.")
    assert site.get(f"/api/rooms/{host.room}/spectators").json()["spectators"] == []
    page.keyboard.press("Enter")
    expect(page.locator(".lobby")).to_contain_text("You are watching")


def test_a_server_that_hangs_on_create_shows_a_busy_button_and_then_the_cause(visitors):
    page = visitors.open("/")
    page.clock.install()
    held = []
    page.route("**/api/rooms", lambda route: held.append(route))
    create = way_in(page, "Play a bot", "Groove")
    create.tap()
    expect(create).to_have_attribute("aria-busy", "true")
    with page.expect_request(lambda request: request.method == "POST"):
        page.clock.run_for(8_001)
    page.clock.run_for(8_001)
    expect(page.locator("#problem")).to_contain_text("The server isn’t answering.")
    expect(create).not_to_have_attribute("aria-busy", "true")
    for route in held:
        route.abort()


def test_a_socket_that_never_opens_is_named_as_the_cause_and_the_door_keeps_its_name(
    site, visitors
):
    page = visitors.new()
    network = Network(page)
    network.down = True
    page.goto(f"/r/{site.host().room}")
    page.get_by_label("Your name").fill("Odile")
    expect(page.get_by_role("alert")).to_contain_text("(a WebSocket) doesn’t get through")
    expect(page.get_by_label("Your name")).to_have_value("Odile")
    network.down = False
    hands.set_hidden(page, False)
    expect(page.get_by_role("alert")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator(".lobby .place", has_text="you")).to_contain_text("Odile")


def test_an_input_methods_enter_only_confirms_the_name(visitors):
    page = visitors.open("/")
    box = page.get_by_label("Your name")
    box.focus()
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.evaluate("new Promise((done) => setTimeout(done))")
    expect(box).to_be_focused()
    box.press("Enter")
    expect(page.locator("form button.primary").first).to_be_focused()


def test_a_guest_sees_the_clock_before_the_start_and_can_read_the_seal(site, visitors):
    host, guest = site.seated()
    page = visitors.enter(guest)
    host.do("configure", clock=5)
    expect(page.get_by_text("5 seconds for a turn")).to_be_in_viewport()
    seal = hands.from_menu(page, "lock").locator(".seal")
    expect(seal).to_have_text(host.view["fair"]["commitment"])
