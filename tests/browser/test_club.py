"""Shared screens and tournaments."""

import re

from playwright.sync_api import expect

from tests.browser.hands import agrees, button, press, set_hidden, twin
from tests.browser.harness import DESKTOP
from tests.browser.looks import flaws
from tests.support.scenes import sensible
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
    expect(page.locator(".news").first).to_have_text("Zoé wins by resignation.")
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
    expect(lost.locator("#standings")).to_contain_text("Anonymous")


def test_the_organiser_sees_who_has_come_and_a_screen_shows_its_boards_at_once(site, visitors):
    evening = Evening(site)
    path = f"/t/{evening.made['tournament']}"
    page = visitors.open(f"{path}#key={evening.made['token']}", size=DESKTOP)
    expect(page.locator("#invite")).to_be_in_viewport(ratio=1)
    expect(page.locator("#standings")).to_be_in_viewport(ratio=1)
    evening.start()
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
