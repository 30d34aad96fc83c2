"""Choosing a board, and playing on it."""

import json

from playwright.sync_api import expect

from engine.registry import GAMES
from tests.browser import hands
from tests.browser.hands import button, centre, piece
from tests.browser.harness import violations
from tests.browser.home import way_in
from tests.support.servers import ROOT

STANDARD, FOR_FOUR = map(GAMES["groove"].presets["standard"].for_players, (2, 4))
RING = json.loads((ROOT / "engine/games/groove/boards/ring.json").read_bytes())
OURS = RING | {"name": "<b>Chez nous</b>", "finish": "e12 f12 g12 h12", "start": "e2 f2 g2 h2"}


def bring(page, file):
    saved = json.dumps(file).encode("utf-8-sig")
    page.set_input_files("[type=file]", {"name": "a.txt", "mimeType": "", "buffer": saved})


def test_the_host_brings_a_file_and_all_see_it_and_play_on_it(site, visitors):
    green, yellow = site.seated(rules=STANDARD)
    host, guest = visitors.enter(green, language="fr"), visitors.enter(yellow)
    expect(hands.part(guest, "preset")).to_contain_text(" min")
    bring(host, OURS | {"exit": "z9"})
    expect(host.locator(".board-choice .problem")).to_contain_text('"z9", qui n’est pas une case')
    bring(host, OURS)
    expect(guest.locator(".chosen-board")).to_contain_text("<b>Chez nous</b>")
    expect(guest.locator(".chosen-board .zone")).to_have_count(4)
    expect(hands.part(guest, "preset")).to_have_text("Standard")
    expect(host.locator(".board-tile svg")).to_have_count(5)
    assert violations(host) == []
    host.get_by_role("radio", name="Rapide").check()
    green.until(lambda g: g.view["rules"] == {**STANDARD, "goal": 2, "board": OURS})
    green.do("start")
    hands.agrees(guest, green.until(lambda g: g.view["status"] == "playing").state)
    stars = guest.locator("[data-seat=green] > .stars .star")
    assert centre(stars.first)[1] > centre(piece(guest, "yellow1"))[1]

    green.do("resign")
    yellow.do("rematch", rules=STANDARD)
    green.do("ready")
    yellow.do("start")
    expect(piece(guest, "yellow1")).to_have_attribute("data-at", "h12")
    assert centre(stars.first)[1] < centre(piece(guest, "yellow1"))[1]


def test_a_preset_brings_its_board_and_teams_offer_the_other_pairing(site, visitors):
    green, *_ = site.seated(players=4, rules=FOR_FOUR)
    page = visitors.enter(green)
    page.get_by_role("radio", name="Rulebook").check()
    expect(page.get_by_role("radio", name="Ring", exact=True)).to_be_checked()
    expect(page.get_by_role("radio", name="Other teams")).to_have_count(0)
    page.get_by_role("radio", name="Teams").check()
    page.get_by_role("radio", name="Other teams").check()
    green.until(lambda g: g.view["rules"] == {**STANDARD, "victory": "other_teams"})
    button(page, "Start the game").tap()
    expect(hands.open_chat(page).locator(".pact.allied")).to_have_attribute("data-seat", "blue")
    expect(page.locator(".pact.allied button, .pact.offer")).to_have_count(0)


def test_a_tournament_is_made_on_a_board_chosen_by_its_picture(visitors):
    page = visitors.open("/t/new")
    expect(page.locator("label:has([name=preset])")).to_contain_text(" min")
    page.get_by_role("radio", name="Ring").check()
    expect(page.locator("label:has([name=preset])")).not_to_contain_text(" min")
    page.fill("[name=title]", "Friday")
    page.fill("[name=name]", "Li")
    page.keyboard.press("Enter")
    expect(page.locator(".chosen-board:has(svg)")).to_have_text("Board: Ring", use_inner_text=True)


def test_two_players_can_be_red_and_blue_and_a_tapped_bomb_shows_its_zone(site, visitors):
    page = visitors.open("/")
    start = way_in(page, "Play a bot", "Groove")
    page.get_by_text("Red against Blue").tap()
    start.tap()
    expect(page.locator(".board")).to_be_visible()
    assert hands.twin(site, page).view["order"] == ["red", "blue"]
    still = visitors.enter(site.playing(rules=STANDARD)[1])
    still.touchscreen.tap(*centre(still.locator(".bomb").first))
    expect(still.locator(".blast-zone")).to_be_visible()
