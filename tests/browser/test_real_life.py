import re

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, come_in, from_menu, key, shows
from tests.support import scenes

SPIES = """
    window.calls = [];
    const lock = { release: async () => calls.push("sleep") };
    navigator.wakeLock.request = async () => (calls.push("awake"), lock);
    window.Notification = class {
        static permission = "granted";
        constructor(title) { calls.push(title); document.body.dataset.notified = title; }
    };
    localStorage.setItem("tablee.notify", "true");
"""
NOTE_THE_BANNER = """() => new MutationObserver(() => {
    const title = document.querySelector(".banner b")?.textContent;
    const confetti = document.querySelector(".confetti") ? " with confetti" : "";
    if (title) document.body.dataset.banner ??= title + confetti;
}).observe(document.querySelector("#surface"), { childList: true })"""


def test_a_private_link_moves_a_seat_and_its_maker_can_sign_the_other_device_out(site, visitors):
    host = site.host()
    old = visitors.open(f"/r/{host.room}")
    come_in(old, "Li")
    host.do("start", first="yellow")
    link = from_menu(old, "device").get_by_label("Your private link").input_value()
    new = visitors.open(link)
    key(new, "roll").tap()
    shows(old, 1)
    assert "key=" not in new.url
    old.keyboard.press("Escape")
    from_menu(old, "device").get_by_role("link", name="Sign out other devices").tap()
    button(old, "Sign out my other devices").tap()
    old.locator("dialog[open] .danger").tap()
    expect(new.get_by_text("no longer in this room")).to_be_visible()
    old.goto(f"/r/{host.room}")
    expect(old.locator(".turn")).to_have_text("Your turn")
    late = visitors.open(link)
    expect(late.locator(".toast")).to_have_text("That private link is no longer valid.")


def test_the_table_hands_a_seat_back_to_a_player_who_lost_everything(site, visitors):
    green, yellow = site.playing()
    green.do("chat", text="Between us", to="yellow")
    green.close()
    other = visitors.enter(yellow)
    page = come_in(visitors.open(f"/r/{green.room}"), "Zoé again")
    expect(from_menu(page, "people")).to_contain_text("can be asked for after a minute away")
    expect(button(page, "It’s my seat")).to_have_count(0)
    site.server.advance(61)
    button(page, "It’s my seat").tap()
    expect(button(other, "Let a bot stand in")).to_be_visible()
    expect(other.locator("#notice")).to_contain_text("Zoé again asks for Zoé’s seat.")
    button(other, "Agree").tap()
    expect(page.locator(".toast")).to_have_text("The table agrees: the seat is yours.")
    key(page, "roll").tap()
    shows(other, 1)
    expect(hands.open_chat(page)).not_to_contain_text("Between us")
    former = visitors.enter(green)
    expect(former.locator("#notice")).to_contain_text("the table gave your seat to Zoé again")
    button(former, "Take my seat back").tap()
    expect(former.locator(".turn")).to_have_text("Your turn")


def ask_at_the_door(site, visitors, absent):
    absent.close()
    page = visitors.open(f"/r/{absent.room}")
    button(page, "It’s mine").tap()
    page.get_by_label("Your name").fill("Zoé again")
    button(page, "Ask for my seat back").tap()
    site.server.advance(61)
    button(page, "It’s my seat").tap()
    return page


def test_a_seat_is_asked_for_at_the_door_and_everyone_hears_how_the_vote_goes(site, visitors):
    green, red, yellow, blue = site.playing(players=4)
    voter, page = visitors.enter(red), ask_at_the_door(site, visitors, green)
    button(voter, "Agree").tap()
    expect(voter.locator("#notice")).to_contain_text("Still to answer: Noor and Émile.")
    yellow.do("vote", agree=False)
    expect(page.locator(".toast")).to_contain_text("ended without a yes")
    assert blue.sync().view["seats"]["green"]["name"] == "Zoé"


def test_a_vote_can_be_closed_when_its_last_voters_leave(site, visitors):
    green, red, yellow, blue = site.playing(players=4)
    voter, page = visitors.enter(red), ask_at_the_door(site, visitors, green)
    button(voter, "Agree").tap()
    expect(voter.locator("#notice")).to_contain_text("Still to answer")
    yellow.close()
    blue.close()
    button(voter, "Agree").tap()
    expect(page.locator(".turn")).to_have_text("Your turn")


def test_a_stand_in_plays_for_someone_who_stalls_until_they_take_their_seat_back(site, visitors):
    green, yellow = site.playing()
    page = visitors.enter(yellow)
    green.close()
    expect(page.locator(".player[data-seat=green]")).to_contain_text("away")
    site.server.advance(61)
    button(page, "Let a bot stand in").tap()
    expect(page.locator(".turn")).to_have_text("Your turn")
    expect(page.locator(".player[data-seat=green]")).to_contain_text("a bot stands in")
    expect(page.locator("#announcer")).to_contain_text("Zoé’s stand-in bot rolls")
    button(visitors.enter(green), "Take my seat back").tap()
    expect(page.locator(".player[data-seat=green]")).not_to_contain_text("a bot stands in")


def test_a_clock_counts_down_in_the_servers_time_and_a_bot_plays_when_it_runs_out(site, visitors):
    site.server.advance(3600)
    green, _ = site.playing(clock=600)
    page = visitors.enter(green)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d$"))
    site.server.advance(600)
    expect(page.locator("#announcer")).to_contain_text("Time is up for Zoé")
    expect(page.locator(".toast")).to_contain_text("Your time ran out")
    expect(page.locator(".turn")).to_contain_text("Li’s turn")


def test_the_tab_says_your_turn_and_the_screen_stays_awake_while_it_is_shown(site, visitors):
    players = site.playing()
    page = visitors.new()
    page.add_init_script(SPIES)
    visitors.enter(players[1], page)
    expect(page).to_have_title("Groove · Tablée")
    hands.set_hidden(page, True)
    scenes.play(players, 2)
    expect(page).to_have_title("● Your turn · Groove · Tablée")
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    expect(page.locator("body[data-notified]")).to_be_attached()
    assert page.evaluate("calls") == ["awake", "sleep", "Your turn"]


def test_the_next_game_may_be_another_and_keeps_its_spectators_and_the_score(site, visitors):
    green, yellow = site.playing()
    winner, loser = visitors.enter(green), visitors.enter(yellow)
    spectator = visitors.enter(site.watch(green.room))
    button(from_menu(loser, "flag"), "Resign").tap()
    expect(loser.locator("#cover")).to_contain_text("Zoé may propose the next game.")
    replay = f"/r/{green.room}/games/1"
    expect(spectator.get_by_role("link", name="Replay")).to_have_attribute("href", replay)
    button(winner, "Play again").tap()
    winner.get_by_role("combobox", name="Game").select_option("loufok")
    winner.get_by_label("Your colour").select_option(label="Purple")
    button(winner, "Propose it").tap()
    expect(spectator.locator(".tally li")).to_have_text(["0 Li", "1 Zoé"])
    expect(spectator.get_by_role("link", name="Game 1: Groove")).to_have_attribute("href", replay)
    button(loser, "I’m in").tap()
    button(winner, "Start the game").tap()
    expect(spectator.locator(".board.loufok")).to_be_visible()
    expect(winner.locator(".player[data-seat=north]")).to_contain_text("Zoé")


def test_a_proposal_gives_the_colour_that_it_shows_and_says_who_must_watch(site, visitors):
    green, *_, blue = scenes.finished(site, 4)
    winner, dropped = visitors.enter(green), visitors.enter(blue)
    button(winner, "Play again").tap()
    winner.get_by_role("combobox", name="Game").select_option("loufok")
    expect(winner.get_by_role("dialog")).to_contain_text("2 players will have to watch.")
    shown = winner.get_by_label("Your colour").input_value()
    button(winner, "Propose it").tap()
    expect(dropped.locator(".terms")).to_have_text("You are watching")
    assert green.sync().seat == shown


def test_bots_go_by_their_name_and_namesakes_keep_their_number(site, visitors):
    host = site.host(players=4, name="Marie-Antoinette")
    site.join(host.room, "marie-antoinette")
    for seat in ("yellow", "blue"):
        host.do("bot", seat=seat, level="easy")
    page = visitors.enter(host, language="fr")
    expect(page.locator(".place[data-seat=blue] b")).to_have_text("Bruno (robot)")
    host.do("start", first="green")
    names = page.locator(".player b")
    expect(names).to_have_text(["Marie-Antoinette", "marie-antoinette (2)", "Gaspard", "Bruno"])
    assert names.nth(1).evaluate("name => name.scrollWidth <= name.clientWidth")


def test_moves_made_before_a_resignation_are_not_put_down_to_the_bot(site, visitors):
    players = site.playing(players=4)
    scenes.play(players, 2)
    players[0].do("resign")
    page = visitors.enter(players[1])
    hands.open_chat(page)
    page.click("#tab-moves")
    expect(page.locator("#log")).to_contain_text("Green moves pawn")
    expect(page.locator("#log li").last).to_have_text("Green resigns, and a bot takes the seat.")
    expect(page.locator("#log")).not_to_contain_text("Green bot")


def test_the_loser_is_not_congratulated(site, visitors):
    green, yellow = site.playing()
    winner, loser = (visitors.enter(player, motion=True) for player in (green, yellow))
    for page in (winner, loser):
        page.evaluate(NOTE_THE_BANNER)
    yellow.do("resign")
    expect(winner.locator("body")).to_have_attribute("data-banner", "Bravo! with confetti")
    expect(loser.locator("body")).to_have_attribute("data-banner", "The end")
