import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import agrees, button, key, shows
from tests.browser.harness import Visitors
from tests.browser.network import behind_a_network
from tests.support import scenes
from tests.support.clients import Site
from tests.support.servers import ProcessServer

LONG_RACE = {"board": "ring"}


def test_the_board_is_up_to_date_after_a_reconnection_and_tells_what_was_missed(site, visitors):
    players = site.playing()
    page, network = behind_a_network(visitors, players[1])
    network.cut()
    expect(page.locator("#line")).to_have_text("Connection lost. Reconnecting…")
    scenes.play(players, 6)
    network.down = False
    agrees(page, players[1].state)
    expect(page.locator("#line")).to_be_empty()
    button(page, "Catch up").tap()
    expect(page.get_by_role("dialog", name="While you were away").locator("li")).to_have_count(6)


def test_a_move_made_as_the_line_drops_is_shown_waiting_and_sent_again(site, visitors):
    green, _ = site.playing()
    page, network = behind_a_network(visitors, green)
    network.mute = True
    key(page, "roll").tap()
    expect(page.locator("#line")).to_have_text("Sending…")
    network.cut()
    expect(page.locator("#line")).to_contain_text("What you did will be sent")
    network.down = False
    shows(page, 1)
    assert len(network.acts()) > 1
    assert len({frame["id"] for frame in network.acts()}) == 1


def test_a_move_whose_answer_was_lost_counts_once(site, visitors):
    green, _ = site.playing()
    page, network = behind_a_network(visitors, green)
    network.deaf = True
    key(page, "roll").tap()
    expect(page.locator("#line")).to_have_text("Sending…")
    network.sockets[-1].close()
    shows(page, 1)
    expect(page.locator("#line")).to_be_empty()
    expect(page.locator(".toast")).to_have_count(0)
    assert green.sync().state["ply"] == 1


@pytest.mark.parametrize("loss", ["mute", "deaf"])
def test_an_unanswered_message_outlives_a_reload_and_counts_once(site, visitors, loss):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, green)
    hands.open_chat(page)
    setattr(network, loss, True)
    hands.say(page, "Still there?")
    expect(page.locator("#line")).to_have_text("Sending…")
    page.reload()
    key(page, "roll").tap()
    shows(page, 1)
    assert yellow.sync().texts == ["Still there?"]
    expect(page.locator("#line")).to_be_empty()
    assert page.evaluate("sessionStorage.length") == 0


def test_a_move_that_a_reload_delayed_too_long_is_refused_in_words(site, visitors):
    green, _ = site.playing()
    page, network = behind_a_network(visitors, green)
    network.mute = True
    key(page, "roll").tap()
    green.act(scenes.ROLL)
    page.reload()
    expect(page.locator(".toast")).to_contain_text("moved on")


def test_a_command_left_from_one_game_is_not_sent_in_the_next(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, green)
    network.mute = True
    key(page, "roll").tap()
    yellow.do("resign")
    green.do("rematch")
    yellow.do("ready")
    green.do("start", first="green")
    page.reload()
    hands.open_chat(page)
    hands.say(page, "Again")
    assert yellow.until(lambda y: y.texts).state["ply"] == 0


def test_a_phone_that_slept_reconnects_as_soon_as_it_is_shown(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, yellow, stopped_clock=True)
    hands.set_hidden(page, True)
    network.cut()
    green.act(scenes.ROLL)
    network.down = False
    hands.set_hidden(page, False)
    shows(page, 1)
    expect(page.locator(".player[data-seat=yellow]")).to_contain_text("you")


def test_a_line_that_died_in_silence_is_noticed(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, yellow, stopped_clock=True)
    network.deaf = True
    green.act(scenes.ROLL)
    page.clock.run_for(24_000)
    shows(page, 1)
    assert {"type": "ping"} in network.sent
    assert len(network.sockets) > 1


def test_two_tabs_both_stay_live_and_closing_one_leaves_the_player_online(site, visitors):
    green, yellow = site.playing()
    first = visitors.enter(green)
    green.close()
    second = first.context.new_page()
    second.goto(first.url)
    key(second, "roll").tap()
    shows(first, 1)
    second.close()
    hands.choose(first, hands.twin(site, first).view)
    assert yellow.until(lambda y: y.state["ply"] == 2).view["seats"]["green"]["online"]


def test_a_game_goes_on_in_the_same_page_after_the_server_is_killed(browser, tmp_path):
    with (
        ProcessServer(tmp_path) as server,
        Site(server) as site,
        Visitors(browser, server.url) as visitors,
    ):
        page = visitors.enter(site.playing()[0])
        server.kill()
        key(page, "roll").tap()
        expect(page.locator("#line")).to_contain_text("Reconnecting")
        server.start()
        shows(page, 1)
        expect(page.locator(".prompt")).to_contain_text("You rolled")
        assert visitors.faults == []


def test_a_message_written_offline_is_shown_waiting_and_no_toast_hides_why(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, green)
    hands.open_chat(page)
    network.cut()
    hands.say(page, "Anyone?")
    expect(page.locator(".message")).to_have_text("Not sent yetAnyone?")
    expect(page.locator("#line")).to_contain_text("What you did will be sent")
    hands.say(page, "a" * 1001)
    line, toast = (page.locator(part).bounding_box() for part in ("#line p", ".toast"))
    assert line["y"] + line["height"] <= toast["y"]
    network.down = False
    expect(page.locator(".message")).to_have_text("ZoéAnyone?")
    assert yellow.sync().texts == ["Anyone?"]


def test_offline_the_waiting_move_is_shown_and_the_board_takes_no_other(site, visitors):
    green, _ = site.playing(position=scenes.about_to_capture(2, "yellow1"))
    page, network = behind_a_network(visitors, green)
    network.cut()
    hands.choose(page, green.view, scenes.CAPTURE)
    expect(page.locator(".board[data-pending]")).to_be_visible()
    expect(key(page, "green2")).to_have_count(0)
    network.down = False
    shows(page, 1)
    assert [frame["action"] for frame in network.acts()] == [scenes.CAPTURE]


def test_a_resignation_queued_in_one_game_dies_with_it(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, green)
    dialog = hands.from_menu(page, "flag")
    network.cut()
    button(dialog, "Resign").tap()
    yellow.do("resign")
    green.do("rematch")
    yellow.do("ready")
    green.do("start", first="green")
    network.down = False
    expect(page.locator(".toast")).to_contain_text("moved on")
    assert green.sync().view["status"] == "playing"


def test_a_second_tap_on_a_button_that_waits_sends_nothing_more(site, visitors):
    green, yellow = site.playing()
    page, network = behind_a_network(visitors, yellow)
    green.close()
    expect(page.locator(".player.away")).to_be_visible()
    site.server.advance(61)
    call = button(page, "Let a bot stand in")
    expect(call).to_be_visible()
    network.deaf = True
    call.dblclick()
    expect(page.locator("#line")).to_have_text("Sending…")
    assert [frame["type"] for frame in network.sent].count("standin") == 1


def test_catching_up_outlives_a_reload_and_reaches_back_past_the_snapshot(site, visitors):
    players = site.playing(players=4, rules=LONG_RACE)
    page = visitors.enter(players[1])
    page.goto("about:blank")
    scenes.play(players, 130)
    page.goto(f"/r/{players[0].room}")
    expect(button(page, "Catch up")).to_be_visible()
    page.reload()
    button(page, "Catch up").tap()
    expect(page.get_by_role("dialog").locator("li")).to_have_count(130)


def test_earlier_moves_load_on_demand(site, visitors):
    players = site.playing(players=4, rules=LONG_RACE)
    scenes.play(players, 125)
    page = visitors.enter(players[0])
    hands.open_chat(page).locator("#tab-moves").tap()
    button(page, "Earlier moves").tap()
    expect(page.locator("#log .move")).to_have_count(126)
    expect(page.locator("#log li").first).to_have_text("Zoé starts.")


def test_the_countdown_ignores_a_correction_of_the_devices_clock(site, visitors):
    page, _ = behind_a_network(visitors, site.playing(clock=600)[0], stopped_clock=True)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 3600)
    page.clock.run_for(1000)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d$"))
