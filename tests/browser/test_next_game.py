"""What the table agrees before a game, and what it is told after one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, from_menu
from tests.support import scenes


def test_who_starts_follows_the_person_and_everyone_sees_it(site, visitors):
    green, yellow = site.seated()
    host, guest = visitors.enter(green), visitors.enter(yellow)
    host.get_by_label("Who starts?").select_option(label="Li")
    expect(guest.locator(".terms")).to_have_text("Li starts")
    green.do("start")
    yellow.do("resign")
    green.do("rematch", seat="yellow")
    yellow.do("ready")
    host.reload()
    expect(host.get_by_label("Who starts?").locator("option:checked")).to_have_text("Li")
    button(host, "Start the game").tap()
    expect(guest.locator(".turn")).to_have_text("Your turn")


def test_the_pace_is_chosen_by_the_host_and_shown_to_the_guests(site, visitors):
    green, yellow = site.seated()
    host, guest = visitors.enter(green), visitors.enter(yellow)
    host.get_by_label("Time for a turn").select_option(label="2 days")
    expect(guest.locator(".terms")).to_contain_text("Everyone comes and goes between turns")
    expect(guest.locator(".terms")).to_contain_text("2 days for a turn")


def test_a_rematch_says_who_is_away_and_can_be_declined(site, visitors):
    green, yellow = scenes.finished(site)
    host = visitors.enter(green)
    yellow.close()
    green.do("rematch")
    expect(host.locator(".lobby")).to_contain_text("Li is away, and has yet to accept.")
    guest = visitors.enter(yellow)
    expect(guest).to_have_title("● Another game? · Groove · Tablée")
    guest.goto("/")
    guest.get_by_role("link", name="The next game waits for your answer").tap()
    button(guest, "Not this time: I’ll watch").tap()
    expect(host.locator(".toast")).to_have_text("Li won’t play this one, and watches")


def test_everyone_sees_who_is_host_and_hears_when_it_changes(site, visitors):
    green, yellow = site.seated()
    page = visitors.enter(yellow)
    expect(page.locator(".place[data-seat=green]")).to_contain_text("host")
    green.close()
    expect(page.locator(".place[data-seat=green]")).to_contain_text("away")
    site.server.advance(61)
    expect(page.locator(".toast")).to_have_text("You are now the host.")
    site.again(green)
    site.server.advance(1)
    expect(page.locator(".toast")).to_have_text("Zoé is now the host.")


def test_a_lone_player_who_resigns_against_bots_gets_an_ending(site, visitors):
    host = site.host(players=4, bots="easy").do("start", first="green")
    page = visitors.enter(host)
    expect(from_menu(page, "flag")).to_contain_text("the game ends now")
    button(page, "Resign").tap()
    expect(page.locator("#cover h2")).to_contain_text("(bot) wins!")
    expect(page.locator("#cover h2 + p")).to_have_text(
        "Zoé resigned. Unrated: too few turns played."
    )
    expect(button(page, "Play again")).to_be_visible()
    page.get_by_role("link", name="Replay").tap()
    expect(page.locator("html[data-ready] .board")).to_be_visible()
    expect(page.locator("#transport button").first).to_be_visible()
    assert page.locator(".heading").inner_text().count("wins") == 1


@pytest.mark.parametrize(
    ("players", "language", "title", "cause"),
    [
        (2, "en", "Zoé wins!", "Li resigned. Zoé may propose the next game."),
        (4, "fr", "Pas de vainqueur", re.compile("^Zoé, Li, Noor et Émile ont abandonné")),
    ],
)
def test_a_resignation_is_told_by_who_resigned(site, visitors, players, language, title, cause):
    table = site.playing(players=players)
    page = visitors.enter(site.watch(table[0].room), language=language)
    for player in table[1:] if players == 2 else table:
        player.do("resign")
    expect(page.locator("#cover h2")).to_have_text(title)
    expect(page.locator("#cover h2 + p")).to_have_text(cause)


def test_an_ending_keeps_its_winner_and_counts_a_stand_ins_turns(site, visitors):
    green, yellow = site.playing(position=scenes.about_to_win(), clock=60)
    page = visitors.enter(yellow)
    site.server.advance(61)
    expect(page.locator("#cover")).to_contain_text("A bot played 1 turn for Zoé.")
    green.do("leave")
    expect(page.locator(".player[data-seat=green]")).not_to_contain_text("Zoé")
    expect(page.locator("#cover h2")).to_have_text("Zoé wins!")
    expect(from_menu(page, "crown")).to_contain_text("Zoé won, with 1 turn played by a bot")


def test_a_turn_whose_undos_are_spent_says_so(site, visitors):
    green, _ = site.playing(position=scenes.groove(2, 4, green1="f6", green2="g4", green3="h9"))
    sacrifice = next(action for action in green.view["legal"] if action["type"] == "groove")
    for _ in range(20):
        green.act(sacrifice).act({"type": "undo"})
    page = visitors.enter(green.act(sacrifice))
    expect(page.locator(".note")).to_contain_text("all of this turn’s undos")
    expect(hands.key(page, "undo")).to_have_count(0)
