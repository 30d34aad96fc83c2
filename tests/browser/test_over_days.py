"""Games over days, pushes, the home page and the profile's page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, come_in, from_menu, key, part, twin
from tests.browser.harness import DESKTOP, HOME_NETWORK, PHONE, violations
from tests.browser.home import unfold
from tests.support import scenes
from tests.support.clients import Browser
from tests.support.post import MailServer, PushService
from tests.support.servers import ThreadServer, wait_until

SUBSCRIPTION = """
    const subscription = {
        options: {},
        toJSON: () => (%s),
        unsubscribe: async () => true,
    };
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => subscription;
"""
NOTE_WHAT_IS_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = async (title, options) => {
        await show(title, options);
        (globalThis.shown ??= []).push([title, options.data.url]);
    };
}"""
"""Each notification that Chromium has taken from the worker."""
AS_AN_IPHONE = "delete window.PushManager; navigator.standalone = %s;"
SWITCH = "Notify me even when Tablée is closed"


@pytest.fixture(scope="module")
def post():
    with PushService() as pushes, MailServer() as mails:
        yield pushes, mails


@pytest.fixture(scope="module")
def server(tmp_path_factory, post):
    settings = {"push_origins": post[0].origin, "contact": "club@example.org", **post[1].settings}
    with ThreadServer(tmp_path_factory.mktemp("server"), **settings) as running:
        yield running


def as_browser(visitors, browser, path="/", **options):
    """A page with the cookie of a protocol `Browser`."""
    page = visitors.new(**options)
    name, _, value = browser.headers["Cookie"].partition("=")
    page.context.add_cookies([{"name": name, "value": value, "url": visitors.url}])
    page.goto(path)
    return page


def win(site, browser, actions=0):
    host = browser.host()
    other = site.join(host.room)
    host.do("start")
    if actions:
        scenes.play([host, other.sync()], actions)
    other.do("resign")
    site.close_sockets()


def test_over_days_is_one_choice_that_is_remembered_and_autoplay_is_announced(site, visitors):
    page = visitors.open("/")
    page.get_by_label("Your name").fill("Zoé")
    unfold(page).get_by_text("Over days", exact=True).tap()
    page.locator("#friends").tap()
    expect(page.locator(".qr")).to_be_visible()
    host = twin(site, page)
    view = host.view
    assert (view["pace"], view["clock"]["seconds"], view["rules"]["goal"]) == ("slow", 172800, 2)
    site.join(host.room)
    host.do("start", first=host.seat)
    expect(part(page, "autoplay")).to_contain_text("Autoplay is on")
    button(page, "Turn off").tap()
    host.until(lambda h: not h.view.get("autoplay"))
    from_menu(page, "robot").get_by_label("Roll for me").tap()
    host.until(lambda h: h.view.get("autoplay") == {"roll": True})
    page.goto("/")
    expect(page.locator("#friends")).to_contain_text("over days")


def test_after_a_move_one_tap_leads_to_the_next_game_and_plain_http_can_nudge(site, visitors):
    page = visitors.new()
    origin = site.url.replace("127.0.0.1", HOME_NETWORK)
    tables = [site.playing(pace="slow") for _ in range(2)]
    for green, yellow in tables:
        yellow.close()
        page.goto(f"{origin}/r/{green.room}#key={green.token}")
        hands.shows(page, 0)
    for green, _ in reversed(tables):
        expect(page).to_have_url(re.compile(green.room))
        while green.sync().view["legal"]:
            green.do("act", **scenes.sensible(green.view))
        if green is tables[1][0]:
            page.get_by_role("link", name="Next game").tap()
    button(page, "Nudge").tap()
    line = re.compile(f"Li, it’s your turn in our game of Groove! http.*/r/{tables[0][0].room}")
    expect(page.locator("dialog textarea")).to_have_value(line)
    assert violations(page) == []


def test_three_waiting_games_are_played_in_one_visit_with_one_tap_between(site, visitors):
    zoe, rooms = Browser(site), {}
    for name in ("Li", "Noor", "Émile"):
        table = {"players": 4} if name == "Noor" else {}
        other = site.host(name=name, pace="slow", **table).by_hand()
        seat = zoe.join(other.room)
        for free in (each for each, held in other.sync().view["seats"].items() if not held):
            other.do("bot", seat=free, level="easy")
        other.do("start", first=other.seat)
        seat.close()
        while other.sync().view["legal"]:
            other.do("act", **scenes.sensible(other.view))
        if table:
            other.do("alliance", op="offer", seat=seat.seat)
        other.until(lambda o, s=seat.seat: (o.state["actor"], o.state["phase"]) == (s, "move"))
        rooms[other.close() or other.room] = name
    page = as_browser(visitors, zoe)
    waiting = page.locator("#own-rooms .mine")
    for name in rooms.values():
        expect(waiting.filter(has_text=name)).to_be_in_viewport(ratio=1)
    expect(page.locator("#own")).not_to_contain_text("Zoé")
    waiting.filter(has_text="Noor").tap()
    while rooms:
        expect(page).to_have_url(re.compile("|".join(rooms)))
        name = rooms.pop(page.url.rpartition("/")[2])
        if name == "Noor":
            expect(page.locator(".offer-card")).to_be_in_viewport()
        else:
            expect(part(page, "missed")).to_be_visible()
        mine = twin(site, page)
        while mine.sync().view["legal"]:
            ply = mine.state["ply"]
            hands.choose(page, mine.view)
            mine.until(lambda m, ply=ply: m.state["ply"] > ply)
        if name != "Noor":
            expect(page.get_by_role("button", name="Nudge")).to_be_in_viewport(ratio=1)
        if rooms:
            onward = page.get_by_role("link", name="Next game")
            expect(onward).to_be_in_viewport(ratio=1)
            expect(part(page, "onward")).to_contain_text(re.compile("|".join(rooms.values())))
            onward.tap()
    expect(page.get_by_role("link", name="Next game")).to_have_count(0)
    assert not any(room.get("your_turn") for room in zoe.get("/api/me/rooms")["rooms"])


def test_next_game_stays_when_a_bot_answers_and_goes_round_them_all(site, visitors):
    zoe = Browser(site)
    seats = [zoe.host(pace="slow", bots="easy").do("start", first="green") for _ in range(3)]
    page, seen = as_browser(visitors, zoe, f"/r/{seats[0].room}", language="fr"), set()
    for _ in seats:
        onward = page.get_by_role("link", name="Partie suivante")
        seen.add(path := onward.get_attribute("href"))
        onward.tap()
        expect(page).to_have_url(site.url + path)
    assert len(seen) == 3
    expect(part(page, "onward")).to_contain_text("2 parties")
    assert violations(page) == []


def test_a_hidden_page_is_pushed_to_and_one_in_sight_is_not(site, visitors, post):
    li, zoe = Browser(site, "Li"), site.host(pace="slow").by_hand()
    person = li.join(zoe.room).person
    li.post("/api/me/push", **post[0].subscription("frozen"))
    zoe.do("start", first="green")
    site.close_sockets()
    page, zoe = as_browser(visitors, li, f"/r/{zoe.room}"), site.again(zoe)
    attendance = site.server.registry.loaded[zoe.room].attendance
    hands.shows(page, 0)
    for hidden, count in ((False, 0), (True, 1), (False, 1)):
        hands.set_hidden(page, hidden)
        wait_until(lambda h=hidden: attendance.looking(person) != h, "the page to say so")
        zoe.do("chat", text="psst", to="yellow")
        site.server.deliver()
        assert sum(push["to"] == "frozen" for push in post[0].pushes) == count
    post[0].pushes.clear()


def test_a_confirmation_takes_a_tap_and_outlives_a_lost_answer(site, visitors, post):
    zoe = Browser(site)
    zoe.host()
    page = as_browser(visitors, zoe, "/me")
    for said in ["latest mail to this address"] * 3 + ["No new mail was sent"]:
        part(page, "address").locator("input").fill("scanned@example.org")
        with page.expect_response("**/api/me/email"):
            page.keyboard.press("Enter")
        expect(part(page, "address").get_by_role("status")).to_contain_text(said)
    site.server.deliver()
    scanner = visitors.open(post[1].link())
    expect(scanner.locator("dialog .primary")).to_be_visible()
    assert "email" not in zoe.get("/api/me")

    phone = visitors.open(post[1].link())
    phone.route("**/api/mail/confirm", lambda route: (route.fetch(), route.abort()), times=1)
    phone.locator("dialog .primary").tap()
    expect(phone.locator("dialog .problem")).not_to_be_empty()
    phone.locator("dialog .primary").tap()
    expect(phone.locator(".toast")).to_have_text("Your address is confirmed.")
    assert zoe.get("/api/me")["email"]["address"] == "scanned@example.org"


def test_coming_back_plays_what_was_missed_on_the_board(site, visitors):
    players = site.playing(pace="slow")
    page = visitors.enter(players[0], motion=True)
    page.goto("about:blank")
    scenes.play(players, 4)
    page.add_init_script("""
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...rest) {
            if (/^(green|yellow)\\d$/.test(this.dataset.key)) document.body.dataset.walked = "";
            return animate.apply(this, rest);
        };""")
    page.goto(f"/r/{players[0].room}")
    expect(page.locator("body[data-walked]")).to_be_attached()


def test_a_push_is_asked_for_by_a_button_shown_by_the_worker_and_renewed(
    site, whole_visitors, post
):
    host = site.host(pace="slow")
    page = whole_visitors.new(permissions=["notifications"])
    page.add_init_script(SUBSCRIPTION % json.dumps(post[0].subscription("li")))
    page.goto(f"/r/{host.room}")
    come_in(page, "Li")
    assert not page.request.get("/api/me").json().get("push")
    button(page, "Notify me").tap()
    expect(page.locator(".toast")).to_contain_text("This device will be told")
    page.request.delete("/api/me/push")
    with page.expect_response("**/api/me/push"):
        page.goto("/me")
    expect(page.get_by_label(SWITCH)).to_be_checked()

    host.sync().until(lambda h: not h.view["seats"]["yellow"]["online"])
    host.do("start", first="yellow")
    site.server.deliver()
    wait_until(lambda: post[0].pushes, "a push")
    push, workers = post[0].pushes[-1], []
    tools = page.context.new_cdp_session(page)
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and workers, "the worker")
    (worker,) = page.context.service_workers
    worker.evaluate(NOTE_WHAT_IS_SHOWN)
    target = {"origin": site.url, "registrationId": workers[0]["registrationId"]}

    tools.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(push)})
    expected = [[push["title"], f"{site.url}/r/{host.room}"]]
    wait_until(lambda: worker.evaluate("globalThis.shown") == expected, "the notification")

    other = whole_visitors.open(page.request.post("/api/me/link").json()["url"])
    button(other, "It’s my profile").tap()
    expect(part(other, "devices").locator("li")).to_have_count(2)
    expect(other.get_by_role("switch", name=SWITCH, checked=True)).to_have_count(0)
    page.get_by_label(SWITCH).tap()
    wait_until(lambda: not page.request.get("/api/me").json().get("push"), "unsubscribing")


def test_an_iphone_carries_its_profile_into_the_installed_app(site, visitors):
    zoe = Browser(site)
    win(site, zoe)
    page = as_browser(visitors, zoe, "about:blank")
    page.add_init_script(AS_AN_IPHONE % "false")
    page.goto("/me")
    page.get_by_role("link", name="Show me how").tap()
    expect(page).to_have_url(re.compile("#carry="))
    manifest = page.locator("link[rel=manifest]").get_attribute("href")
    assert "start_url" not in site.get(manifest).json()
    app = visitors.new()
    app.add_init_script(AS_AN_IPHONE % "true")
    app.goto(page.url)
    button(app, "It’s my profile").tap()
    expect(app.locator(".past")).to_have_count(1)
    app.goto(page.url, wait_until="commit")
    expect(app).to_have_url(f"{site.url}/")


def test_an_address_brings_a_profile_back_and_one_button_erases_it(site, visitors, post):
    zoe, mails = Browser(site), post[1]
    win(site, zoe)

    def mailed(page, form):
        mails.mails.clear()
        part(page, form).locator("input").fill("zoe@example.org")
        page.keyboard.press("Enter")
        expect(part(page, form).get_by_role("status")).not_to_be_empty()
        site.server.deliver()
        wait_until(lambda: mails.mails, "a mail")
        page.goto(mails.link())

    old = as_browser(visitors, zoe, "/me")
    mailed(old, "address")
    old.locator("dialog .primary").tap()
    expect(part(old, "email")).to_contain_text("zoe@example.org")
    new = visitors.open("/me")
    mailed(new, "signin")
    expect(new.locator("dialog")).to_contain_text("only if you asked for this link")
    assert new.request.get("/api/me/games").json()["games"] == []
    button(new, "It’s my profile").tap()
    expect(new.locator(".past")).to_contain_text("Groove with Li")
    part(new, "devices").locator("li", has_text="Last seen").get_by_role("button").tap()
    button(new.locator("dialog"), "Sign out").tap()
    expect(part(new, "devices").locator("li")).to_have_count(1)
    assert zoe.games == []
    with new.expect_download() as export:
        new.get_by_role("link", name="Export everything").tap()
    assert "zoe@example.org" in export.value.path().read_text()
    button(new, "Erase everything").tap()
    button(new, "Erase for good").tap()
    expect(new.locator(".toast")).to_have_text("Everything has been erased.")
    expect(new.locator(".past")).to_have_count(0)


def test_an_empty_profile_has_no_link_to_settings_that_it_lacks(visitors):
    page = visitors.open("/me")
    expect(page.locator("[data-card=recovery]")).to_be_visible()
    expect(page.locator("#jump")).to_be_hidden()


def test_what_waits_and_how_to_start_fit_a_phone_and_the_rest_is_history(site, visitors):
    start = "#friends"
    expect(visitors.open("/", language="fr").locator(start)).to_be_in_viewport(ratio=1)
    zoe = Browser(site)
    for number in range(21):
        win(site, zoe, 16 if number < 2 else 0)  # Two are long enough to be rated.
    for _ in range(4):
        host = zoe.host()
        site.join(host.room)
        host.do("start", first=host.seat)
    page = as_browser(visitors, zoe, language="fr")
    expect(page.locator("#own .room")).to_have_count(4)
    expect(page.locator("#own-rooms .mine").nth(3)).to_be_in_viewport(ratio=1)
    expect(page.locator(start)).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    for language, size in (("fr", PHONE), ("en", DESKTOP)):
        page = as_browser(visitors, zoe, "/me", language=language, size=size)
        expect(page.locator(".past")).to_have_count(20)
        expect(page.locator("#jump")).to_be_visible(visible=size == PHONE)
        key(page, "more").click()
        expect(page.locator(".past").nth(20)).to_be_focused()
        expect(page.locator("tbody td").first).not_to_have_text("0")
        expect(page.locator(".graph")).to_be_visible()
        assert violations(page) == []


def test_the_games_stand_side_by_side_on_a_wide_screen(visitors):
    first, second = (
        game.bounding_box() for game in visitors.open("/", size=DESKTOP).locator(".game").all()
    )
    assert first["y"] == second["y"]
