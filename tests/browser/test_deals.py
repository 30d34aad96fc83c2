"""Talking while playing: one screen, typed deals, promises, bots that listen, and the story."""

import pytest
from playwright.sync_api import expect

from engine.registry import GAMES
from tests.browser import hands
from tests.browser.hands import button, part, say
from tests.browser.harness import DESKTOP, PHONE, SIDEWAYS
from tests.browser.looks import flaws
from tests.browser.test_over_days import as_browser
from tests.support import scenes
from tests.support.clients import Browser

KEYBOARD = (360, 330)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def whole(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)


def tap(page, name):
    """With the board and the turn in sight, and nothing to scroll."""
    expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    whole(page, ".board", ".turn")
    button(page, name).tap()


def bargain(site, visitors, shoot=lambda page: None):
    """An alliance, its counter-offer, two promises, and the betrayal that wins."""
    position = scenes.groove(4, 1, green1="d9", green2="f10", green3="g10", green4="h10")
    position["pawns"] |= {
        "yellow1": "e10",
        "yellow2": "g6",
        "red1": "e7",
        "red3": "d5",
        "blue2": "i8",
    }
    table = site.playing(
        position=position, rules=GAMES["groove"].presets["standard"].for_players(4)
    )
    zoe, li, noor, emile = (
        visitors.enter(player, language="fr" if player is table[1] else "en") for player in table
    )
    button(li, "Parler en privé avec Zoé").tap()
    li.locator(".entry input").fill("on s'allie 3 tours contre emile ?")
    expect(li.locator(".preview")).to_have_text(
        "Compris : Alliance avec Zoé, 3 tours, contre Émile"
    )
    shoot(li)
    li.keyboard.press("Enter")
    expect(zoe.locator(".player[data-seat=red] .speech.whisper")).to_contain_text("on s'allie")
    expect(button(zoe, "Offer this")).to_be_visible()
    say(emile, "what are you two plotting?")
    tap(noor, "React: Oops")
    expect(zoe.locator(".speech")).to_have_count(3)
    expect(noor.locator(".speech")).to_have_count(2)
    assert (table[0].sync().view["offers"], table[0].view["alliances"]) == ([], [])

    zoe.locator(".entry input").fill("make it five rounds")
    tap(zoe, "Whisper to Li")
    expect(zoe.locator(".preview")).to_contain_text("5 rounds, against Émile")
    zoe.keyboard.press("Enter")
    expect(li.locator(".deal").last).to_have_text("Alliance avec Zoé, 5 tours, contre Émile")
    tap(li, "Le proposer")
    expect(zoe.locator(".offer-card q")).to_contain_text("5 rounds. You and I hit Blue")
    say(zoe, "deal!")
    expect(zoe.locator(".deal").last).to_have_text("Yes to Li")
    expect(button(zoe, "Accept")).to_be_enabled()
    shoot(zoe)
    tap(zoe, "Accept")
    expect(emile.locator(".line.accept")).to_have_text("Zoé and Li are now allies")

    say(noor, "Zoe, leave me alone for 2 turns and I'll go after blue")
    expect(zoe.locator(".deal").last).to_contain_text("Not promised yet: Noor to hit Émile")
    tap(noor, "Give my word")
    tap(zoe, "Whisper with Li")
    expect(zoe.locator(".promise-card")).to_contain_text("Noor promises: hit Émile")
    tap(zoe, "Promise my part")
    expect(noor.locator(".promise-card")).to_have_count(2)
    expect(emile.locator(".promise-card")).to_have_count(0)
    expect(zoe.locator(".note")).to_contain_text("You promised to spare Noor")
    assert flaws(zoe) == []
    shoot(zoe)

    zoe.locator(".entry input").fill("sorry in advance")
    hands.choose(zoe, table[0].sync().view, {**scenes.WINNING_MOVE, "to": "e10"})
    expect(zoe.locator("dialog[open]")).to_contain_text("You promised to spare Noor")
    button(zoe, "Break my word").tap()
    expect(emile.locator(".closing")).to_contain_text(
        "Li and Noor kept their word. Zoé broke their word."
    )
    shoot(emile)
    return table, (zoe, li, emile)


def test_four_phones_ally_counter_promise_betray_and_win_by_typing_and_single_taps(site, visitors):
    table, (zoe, li, emile) = bargain(site, visitors)
    assert flaws(li) == []
    expect(hands.open_chat(zoe).locator(".entry input")).to_have_value("sorry in advance")
    expect(zoe.locator(".line.betray")).to_have_text("Zoé breaks a promise to Noor!")

    replay = f"/r/{table[0].room}/games/1"
    button(zoe, "Open my whispers").tap()
    expect(zoe.locator(".reveal")).to_contain_text("show in its replay")
    emile.goto(replay)
    expect(emile.locator("#talked")).to_contain_text("what are you two plotting?")
    expect(emile.locator("#talked")).not_to_contain_text("five rounds")
    button(hands.open_chat(li), "Ouvrir mes messages privés").tap()
    table[0].until(lambda p: p.sync().view["games"][0].get("revealed") == ["green", "red"])
    emile.reload()
    expect(emile.locator("#talked")).to_contain_text("make it five rounds")
    expect(emile.locator("#said li")).to_have_count(3)
    expect(emile.locator("#alliances")).to_contain_text("Zoé promises Noor to spare Noor")
    assert flaws(emile) == []


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_the_board_the_turn_the_dice_the_lines_and_the_box_are_in_sight_together(
    site, visitors, game
):
    own, other = site.playing(game)
    page = visitors.enter(own, language="fr")
    other.do("chat", text="one").do("chat", text="two")
    for size in (PHONE, SIDEWAYS, DESKTOP):
        resize(page, size)
        whole(page, ".board", ".turn", ".die", ".message", ".entry input", ".reaction")


def test_with_the_keyboard_up_an_offers_terms_stay_beside_the_board(site, visitors):
    green, red, *_ = site.playing(players=4)
    page = visitors.enter(green, language="fr")
    page.locator(".entry input").fill("voyons")
    resize(page, KEYBOARD)
    red.do("alliance", op="offer", seat="green", rounds=4, strikes={"red": "blue", "green": "blue"})
    expect(button(page, "Accepter")).to_be_enabled()
    whole(
        page, ".board", ".turn", ".offer-card q", "[data-key=accept]", ".entry input", "button.roll"
    )
    hands.choose(page, green.sync().view, scenes.ROLL)
    green.until(lambda p: p.state["ply"])
    expect(page.locator(".entry input")).to_have_value("voyons")


def test_a_deal_can_be_dropped_and_a_bot_says_what_it_understood(site, visitors):
    player = site.host(players=4, bots="medium").do("start", first="green")
    page = visitors.enter(player)
    tap(page, "Whisper with Margot (bot)")
    page.locator(".entry input").fill("Ally?")
    button(page, "Send it as plain talk").tap()
    expect(page.locator(".preview")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator(".message").last).to_contain_text("I didn’t follow. An alliance, a target")
    say(page, "Ally?")
    expect(page.locator(".message").last).to_contain_text(
        "I understood: Alliance with Margot (bot)"
    )
    button(hands.open_chat(page), "Promise…").tap()
    button(page, "Promise it to Margot (bot)").tap()
    expect(page.locator(".message").last).to_contain_text("How generous, Zoé.")
    assert flaws(page) == []


def test_a_shared_devices_dock_and_replay_show_no_secret(site, visitors):
    tablet = Browser(site)
    green = tablet.host(position=scenes.about_to_win(4))
    red, yellow = tablet.join(green.room, name="Li", guest=True), site.join(green.room, "Noor")
    site.join(green.room, "Émile")
    green.do("start")
    for own in (green, red):
        yellow.do("chat", text="a secret", to=own.seat)
    yellow.do("promise", seat="green", rounds=2, spare="green").do("chat", text="for all")
    page = as_browser(visitors, tablet, f"/r/{green.room}")
    expect(page.locator("#messages")).to_contain_text("for all")
    assert "secret" not in page.locator("body").text_content()
    expect(part(page, "entry")).to_have_count(0)
    expect(page.locator(".promise-card")).to_have_count(0)
    green.act(scenes.WINNING_MOVE)
    page.goto(f"/r/{green.room}/games/1")
    expect(page.locator("#talked")).to_contain_text("for all")
    expect(page.locator("#talked")).not_to_contain_text("secret")
