"""Shared screens and tournaments."""

import re

from playwright.sync_api import expect

from app.admin.tools import Tools
from tests.browser.fitting import resize
from tests.browser.hands import agrees, button, press, set_hidden, twin
from tests.browser.harness import DESKTOP
from tests.browser.looks import flaws
from tests.support.scenes import sensible
from tests.support.servers import wait_until
from tests.tournaments.test_tournaments import Evening

TV = (1280, 720)
AT_TABLE = re.compile("/r/")


def confirm(page, name):
    button(page, name).click()
    page.locator("dialog[open] .danger").click()


def test_a_shared_screen_invites_keeps_secrets_and_follows_a_rematch(site, visitors, server):
    host = site.host("loufok", clock=300)
    page = visitors.enter(host, size=TV)
    page.goto(f"/r/{host.room}/tv")
    code = site.get(f"/api/rooms/{host.room}/invitation").json()["code"]
    expect(page.locator(".code")).to_have_text(code)
    assert flaws(page) == []

    guest = site.join(host.room)
    host.do("start", first=host.seat)
    guest.do("chat", text="a secret", to=host.seat)
    guest.do("chat", text="<b>good luck</b>")
    page.reload()
    expect(page.locator(".talk li")).to_have_text(["Li <b>good luck</b>"])
    expect(page.locator("[aria-current] .time")).to_contain_text(":")
    host.act(sensible(host.view)["action"])
    agrees(page, host.state)
    expect(page.locator("button[data-key^=card]")).to_have_count(0)
    assert flaws(page) == []

    guest.do("resign")
    expect(page.locator(".news").first).to_have_text("Zoé wins! Li resigned.")
    host.do("rematch", game="groove")
    guest.do("ready")
    host.do("start")
    server.restart()
    site.again(host).do("hold", held=True)
    expect(page.locator("p.news").first).to_have_text("The game is paused.")
    agrees(page, host.state)


def test_a_whole_small_tournament(site, visitors):
    organiser = visitors.open("/t/new")
    organiser.fill("[name=title]", "Friday club")
    organiser.fill("[name=name]", "Orla")
    organiser.select_option("[name=rounds]", "2")
    assert flaws(organiser) == []
    press(button(organiser, "Create the tournament"))
    expect(button(organiser, "Start round 1")).to_be_disabled()
    path = "/t/" + organiser.url.rpartition("/")[2]
    screen = visitors.open(f"{path}/tv", size=TV)

    zoe = visitors.open(f"/j/{screen.locator('.code').inner_text()}", language="fr")
    zoe.fill("[name=name]", "Zoé")
    zoe.keyboard.press("Enter")
    expect(zoe.locator("#own h2")).to_have_text("Zoé")
    button(organiser, "Add someone").click()
    organiser.fill("dialog [name=name]", "Li")
    organiser.keyboard.press("Enter")
    li = visitors.open(organiser.locator("dialog [readonly]").input_value(), size=DESKTOP)
    expect(li.locator("#own h2")).to_have_text("Li")
    assert "#" not in li.url
    organiser.keyboard.press("Escape")
    expect(screen.locator(".crowd li")).to_have_text(["Zoé", "Li"])

    button(organiser, "Start round 1").click()
    for page in (zoe, li):
        expect(page).to_have_url(AT_TABLE)
    for page in (zoe, li, screen):
        expect(page.locator(".board")).to_be_visible()
    twin(site, li).do("resign")
    for page in (zoe, li):
        page.goto(path)
        expect(page.locator("tbody .points")).to_have_text(["2", "0"])
    expect(screen.locator("tbody th")).to_have_text(["Zoé", "Li"])
    assert flaws(screen) == []

    set_hidden(li, True)
    button(organiser, "Start round 2").click()
    expect(li.get_by_role("link", name="Go to table 1")).to_be_visible()
    expect(zoe).to_have_url(AT_TABLE)
    assert li.url.endswith(path)
    set_hidden(li, False)
    for page in (zoe, li):
        expect(page.locator(".board")).to_be_visible()
    confirm(organiser, "End the round")
    expect(screen.locator(".top-three")).to_be_visible()
    button(organiser, "Correct").click()
    organiser.locator("dialog").get_by_label("Zoé").select_option("1")
    organiser.locator("dialog").get_by_label("Li").select_option("2")
    button(organiser, "Save").click()
    zoe.goto(path)
    expect(zoe.locator("tbody .points")).to_have_text(["4", "0"])
    expect(zoe.locator("#acts li").first).to_contain_text("Correction de la table 1 de la ronde 2.")
    expect(zoe.locator("[data-rank='1'] b")).to_have_text("Zoé")
    assert flaws(zoe) == flaws(organiser) == []
    sheet = zoe.locator("a[href*='.csv']").evaluate("async (a) => (await fetch(a.href)).text()")
    assert "1;Zoé;4;" in sheet

    button(organiser, "Run it again").click()
    button(organiser.locator("dialog"), "Run it again").click()
    expect(button(organiser, "Start round 1")).to_be_enabled()
    expect(screen.locator(".code")).to_be_visible()
    expect(zoe.locator("#about")).to_contain_text("tournoi 2 de la saison")


def test_an_untidy_evening(site, visitors):
    evening = Evening(site, people=2)
    path = f"/t/{evening.made['tournament']}"
    organiser = visitors.open(f"{path}#key={evening.made['token']}")
    lost = visitors.open(f"{path}#key={next(iter(evening.tokens.values()))}")
    confirm(lost, "Stop playing")
    expect(button(organiser, "Start round 1")).to_be_disabled()
    button(lost, "Come back").click()
    expect(button(organiser, "Start round 1")).to_be_enabled()

    button(organiser, "P0").click()
    button(organiser, "Rename").click()
    organiser.fill("dialog [name=name]", "Sam")
    organiser.keyboard.press("Enter")
    button(organiser, "Sam").click()
    confirm(organiser, "Give the seat back")
    found = visitors.open(organiser.locator("dialog [readonly]").input_value())
    expect(found.locator("#own h2")).to_have_text("Sam")
    expect(lost.locator("#join")).to_be_visible()
    confirm(found, "Erase me")
    expect(lost.locator("#standings li")).to_have_text(["P1"])


def test_the_organiser_sees_who_has_come_and_a_screen_shows_its_boards_at_once(site, visitors):
    evening = Evening(site)
    path = f"/t/{evening.made['tournament']}"
    page = visitors.open(f"{path}#key={evening.made['token']}", size=DESKTOP)
    expect(page.locator("#invite")).to_be_in_viewport(ratio=1)
    expect(page.locator("#standings")).to_be_in_viewport(ratio=1)
    button(page, "Start round 1").click()
    expect(page.locator("#tables")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.goto(f"{path}/tv")
    expect(page.locator(".mini .piece")).to_have_count(16)


def test_an_upright_screen_shows_its_whole_invitation(site, visitors):
    page = visitors.open(f"/t/{Evening(site).made['tournament']}/tv", language="fr")
    expect(page.locator(".code")).to_be_visible()
    expect(page.locator(".poster img")).to_be_in_viewport(ratio=1)
    assert page.locator(".poster img").bounding_box()["y"] > 4


def test_an_upright_screen_shows_four_players_and_their_die(site, visitors):
    host, *_ = site.playing(players=4)
    page = visitors.open(f"/r/{host.room}/tv", language="fr")
    expect(page.locator(".piece")).to_have_count(16)
    for part in (".players", ".tray", ".byline"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_visitor_at_the_door_is_not_watching_yet(site, visitors):
    green = site.host()
    page = visitors.new()
    with page.expect_websocket() as opened:
        page.goto(f"/r/{green.room}")
    attendance = site.server.registry.loaded[green.room].attendance
    wait_until(lambda: page.title() and attendance.total == 2, opened.value.url)
    assert green.sync().view["spectators"] == 0
    page.get_by_label("Your name").fill("Sam")
    button(page, "Watch").tap()
    assert green.until(lambda p: p.view["spectators"]).view["spectators"] == 1


def test_a_removed_persons_screen_says_so(site, visitors):
    host = site.host()
    guest = site.join(host.room)
    page = visitors.enter(guest, size=TV)
    page.goto(f"/r/{host.room}/tv")
    expect(page.locator(".code")).to_be_visible()
    host.do("remove", person=guest.person)
    expect(page.locator("#line")).to_contain_text("has removed this browser")


def test_a_restart_is_announced_on_every_screen_until_it_is_over(site, visitors, server):
    evening = Evening(site)
    path, room = f"/t/{evening.made['tournament']}", evening.start()[0]["room"]
    pages = [visitors.open(each, size=TV) for each in (path, f"{path}/tv", f"/r/{room}/tv")]
    for page in pages:
        expect(page.locator(".standings, .players")).to_be_visible()
    server.run(server.site[Tools].announce(5))
    for page in pages:
        expect(page.locator("#line")).to_contain_text("restart")
    server.restart()
    for page in pages:
        expect(page.locator("#line")).to_be_empty()


def test_whoever_reloads_a_finished_table_is_taken_to_the_next_round(site, visitors):
    evening = Evening(site, people=2)
    (table,) = evening.start()
    page = visitors.new()
    page.clock.install()
    token = evening.tokens[table["seats"]["green"]]
    page.goto(f"/t/{evening.made['tournament']}#key={token}")
    expect(page.locator(".board")).to_be_visible()
    evening.green_wins([table])
    page.reload()
    expect(page.locator("#cover h2")).to_be_visible()

    def is_at(room):
        page.clock.fast_forward(8000)
        return page.url.endswith(room)

    assert is_at(table["room"])
    following = evening.start()[0]["room"]
    wait_until(lambda: is_at(following), "the next table")
    page.goto(f"/r/{table['room']}")
    expect(page.locator("#cover h2")).to_be_visible()
    assert is_at(table["room"])


NAMES = [
    f"{first} {last}"
    for first in ("Marie-Amélie", "Jean-Gabriel", "Li", "Maximilienne")
    for last in ("Dupont", "Wu", "de La Rochefoucauld", "Vandenberghe", "Martin", "Nguyen")
]
CUT = """(root) => [...root.querySelectorAll("li, b, th, td, .name-tag span")]
    .filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        if (getComputedStyle(each).visibility === "hidden") return false;
        const cut = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        const tv = root.matches(".tv");
        return cut || left < 0 || right > innerWidth || (tv && (top < 0 || bottom > innerHeight));
    })
    .map((each) => each.textContent)"""
BROKEN_WORDS = """(cells) => cells.flatMap((cell) => {
    const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
    return [...text.data.matchAll(/[^\\s-]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(([word]) => word);
})"""


def test_a_large_tournament_and_a_large_tie_fit_a_phone_and_a_shared_screen(site, visitors):
    evening = Evening(site, people=0, rounds=1, title="Le grand tournoi du vendredi soir")
    for name in NAMES:
        evening.join(name)
    screen = visitors.new(size=TV, language="fr")
    screen.clock.install()
    screen.goto(f"/t/{evening.made['tournament']}/tv")

    def fits(shown):
        for size in (TV, (1024, 768), (720, 1280)):
            resize(screen, size)
            expect(screen.locator(shown).first).to_be_visible()
            assert screen.locator(".tv").evaluate(CUT) == []

    def all_take_turns(names):
        resize(screen, TV)
        seen = set()
        for _ in range(6):
            screen.clock.fast_forward(10_000)
            screen.evaluate("dispatchEvent(new Event('resize'))")
            seen.update(screen.locator(f"{names}:visible").all_text_contents())
            assert screen.locator(".tv").evaluate(CUT) == []
        assert seen == set(NAMES)

    expect(screen.locator(".crowd li")).to_have_count(len(NAMES))
    fits(".crowd")
    all_take_turns(".crowd li")
    tables = evening.start()
    fits(".mini .piece")
    evening.green_wins(tables)
    site.server.deliver()
    fits(".top-three b")
    expect(screen.locator("[data-rank='1'] b")).to_have_text("12 ex æquo")
    all_take_turns("tbody th")

    name = evening.organise("/again").json()["tournament"]
    evening.path = f"/api/tournaments/{name}"
    evening.start()
    evening.organise("/call")
    phone = visitors.open(f"/t/{name}#key={evening.made['token']}", language="fr")
    expect(phone.locator("tbody .name")).to_have_count(len(NAMES))
    assert phone.locator("main").evaluate(CUT) == []
    assert phone.locator("tbody th, .top-three b").evaluate_all(BROKEN_WORDS) == []
    assert flaws(phone) == []
