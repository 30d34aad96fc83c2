"""Offers and their terms, promises, and winning together."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, key, open_chat
from tests.browser.harness import DESKTOP
from tests.browser.network import behind_a_network
from tests.support import scenes

QUIET_MOVE = {"type": "move", "pawn": "green2", "to": "g5"}


def card(page):
    return page.locator(".offer-card")


def pick(page, group, text):
    page.get_by_role("radiogroup", name=group, exact=True).get_by_text(text, exact=True).click()


def ally(green, red, **terms):
    green.do("alliance", op="offer", seat="red", **terms)
    red.do("alliance", op="accept", seat="green")
    return green.sync()


def loyal_step(players):
    actor = next(player for player in players if player.sync().view["legal"])
    legal, betrays = actor.view["legal"], actor.view.get("betrays", {})
    actor.act(next(action for index, action in enumerate(legal) if str(index) not in betrays))
    players[0].sync()


def test_a_plain_offer_is_one_tap_and_can_be_withdrawn_declined_accepted_and_ended(site, visitors):
    green, red, _, blue = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    button(page, "Ally with Li").click()
    button(page, "Withdraw").click()
    expect(page.locator(".line")).to_have_count(2)
    blue.do("alliance", op="offer", seat="green")
    expect(page.locator(".player[data-seat=blue] .offer")).to_be_visible()
    button(page, "Decline").click()
    expect(page.locator(".player .offer")).to_have_count(0)
    red.do("alliance", op="offer", seat="green")
    button(page, "Accept").click()
    expect(page.locator(".player[data-seat=green]")).to_contain_text("allied with Li")
    button(page, "End it").click()
    expect(page.locator(".line")).to_have_text(
        [
            "Zoé offers Li an alliance",
            "Zoé withdraws the offer to Li",
            "Émile offers Zoé an alliance",
            "Zoé declines Émile’s offer",
            "Li offers Zoé an alliance",
            "Zoé and Li are now allies",
            "Zoé ends the alliance with Li",
        ]
    )


def test_terms_take_four_taps_and_are_countered_and_accepted_beside_the_board(site, visitors):
    green, red, *_ = site.playing(players=4)
    zoe, li = visitors.enter(green), visitors.enter(red)
    button(open_chat(zoe), "Terms for Li").tap()
    pick(zoe, "Rounds", "5")
    pick(zoe, "I hit", "Blue")
    button(zoe, "Send the offer").tap()
    expect(card(li).locator("q")).to_have_text(
        "Allies for 5 rounds. You and I hit Blue when we can."
    )
    expect(li.locator(".board")).to_be_in_viewport(ratio=1)
    expect(card(li)).to_be_in_viewport(ratio=1)
    button(li, "Counter").tap()
    expect(button(li, "Send the offer")).to_be_disabled()
    pick(li, "I hit", "nobody")
    pick(li, "Rounds", "2")
    button(li, "Send the offer").tap()
    expect(card(zoe).locator("q")).to_have_text("Allies for 2 rounds. You hit Blue when you can.")
    button(zoe, "Accept").tap()
    expect(zoe.locator(".pact.allied")).to_contain_text("2 rounds left. You promised to hit Blue.")
    expect(open_chat(li).locator(".pact.allied")).to_contain_text("Zoé promised to hit Blue.")
    assert green.sync().view["terms"] == {"until": 3, "strikes": {"green": "blue"}}


def test_terms_that_change_under_the_finger_are_not_accepted(site, visitors):
    green, red, *_ = site.playing(players=4)
    red.do("alliance", op="offer", seat="green", rounds=3)
    page, network = behind_a_network(visitors, green, stopped_clock=True)
    accept = button(page, "Accept")
    expect(accept).to_be_enabled()
    red.do("alliance", op="offer", seat="green", rounds=20)
    expect(card(page)).to_contain_text("20 rounds")
    accept.tap(force=True)
    page.clock.run_for(1500)
    assert [frame for frame in network.sent if frame["type"] == "alliance"] == []
    network.cut()
    accept.tap()
    red.do("alliance", op="offer", seat="green", strikes={"green": "blue"})
    network.down = False
    hands.set_hidden(page, False)
    expect(page.locator(".toast")).to_have_text("That offer no longer stands.")
    assert green.sync().view["alliances"] == []


@pytest.mark.parametrize("kept", [True, False])
def test_a_promise_that_is_due_is_recalled_and_breaking_it_asks_first(site, visitors, kept):
    green, red, yellow, _ = site.playing(position=scenes.about_to_capture(victim="blue1"))
    page = visitors.enter(ally(green, red, strikes={"green": "blue"}))
    expect(page.locator(".note")).to_contain_text("You promised Li to hit Blue")
    expect(page.locator(".note")).to_contain_text("f7")
    hands.choose(page, green.view, scenes.CAPTURE if kept else QUIET_MOVE)
    if not kept:
        expect(page.get_by_role("dialog")).to_contain_text("You promised Li to hit Blue")
        button(page, "Break my word").tap()
        other = visitors.enter(yellow, size=DESKTOP)
        expect(other.locator(".line.betray")).to_have_text("Zoé breaks a promise to Li!")
        expect(other.locator(".player[data-seat=green]")).to_contain_text("word broken once")
        green.do("alliance", op="offer", seat="red")
        expect(card(visitors.enter(red))).to_contain_text("word broken once")
    assert bool(green.until(lambda g: g.state["ply"] == 1).view["alliances"]) == kept


@pytest.mark.parametrize("way", ["End it", "Accept"])
def test_leaving_before_the_agreed_round_asks_first(site, visitors, way):
    green, red, _, blue = site.playing(players=4)
    page = visitors.enter(ally(green, red, rounds=2), size=DESKTOP)
    blue.do("alliance", op="offer", seat="green")
    button(page, way).click()
    button(page.get_by_role("dialog", name="Leave Li early?"), "Break my word").click()
    expect(page.locator(".player[data-seat=green]")).to_contain_text("word broken once")


def test_an_alliance_that_runs_its_course_is_kept_by_both(site, visitors):
    players = green, red, *_ = site.playing(players=4)
    page = visitors.enter(ally(green, red, rounds=1), size=DESKTOP)
    expect(page.locator(".player.own")).to_contain_text("1 round left")
    while green.view["alliances"]:
        loyal_step(players)
    expect(page.locator(".line.expire")).to_be_visible()
    expect(page.locator(".player .kept")).to_have_count(2)


def test_the_seats_show_when_an_alliance_is_old_enough_to_share_a_win(site, visitors):
    players = green, red, yellow, _ = site.playing(players=4, rules={"victory": "allies"})
    ally(green, red)
    page = visitors.enter(yellow.sync(), size=DESKTOP)
    seat = page.locator(".player[data-seat=green]")
    expect(seat).to_contain_text("shares a win in 3 rounds")
    while green.view["round"] < 4:
        assert not green.view.get("sharing")
        loyal_step(players)
    expect(seat).to_contain_text("would win with Li")


def test_an_alliance_that_will_expire_first_promises_no_shared_win(site, visitors):
    green, red, yellow, _ = site.playing(players=4, rules={"victory": "allies"})
    page = visitors.enter(ally(green, red, rounds=2), size=DESKTOP)
    for seat in ("green", "red"):
        expect(page.locator(f".player[data-seat={seat}]")).to_contain_text("ends too soon")
    outsider = visitors.enter(yellow.sync(), size=DESKTOP)  # Its length is the allies' secret.
    expect(outsider.locator(".player[data-seat=green]")).to_contain_text("3 rounds if it lasts")


def test_a_team_wins_together_and_the_one_who_finished_proposes(site, visitors):
    green, red, yellow, _ = site.playing(
        position=scenes.about_to_win(4), rules={"victory": "teams"}
    )
    partner, loser = visitors.enter(red), visitors.enter(yellow)
    expect(open_chat(partner).locator(".pact")).to_have_text(["In a team with Zoé.", "Promise…"])
    hands.close_chat(partner)
    green.act(scenes.WINNING_MOVE)
    expect(partner.locator("#cover h2")).to_have_text("You and Zoé win!")
    expect(partner.locator("#cover")).to_contain_text("Zoé may propose the next game.")
    expect(loser.locator("#cover h2")).to_have_text("Zoé and Li win!")
    score = hands.from_menu(loser, "crown")
    expect(score.locator(".tally li")).to_have_text(["1 Zoé", "1 Li", "0 Noor", "0 Émile"])
    expect(score).to_contain_text("Zoé and Li won")


def test_in_teams_hitting_a_partner_asks_first_and_ends_nothing(site, visitors):
    green, *_ = site.playing(position=scenes.about_to_capture(), rules={"victory": "teams"})
    page = visitors.enter(green)
    hands.choose(page, green.view, scenes.CAPTURE)
    button(page.get_by_role("dialog", name="Hit your partner, Li?"), "Play it anyway").tap()
    assert len(green.until(lambda g: g.state["ply"] == 1).view["alliances"]) == 2


def test_a_bot_takes_a_whispered_phrase_and_answers_it(site, visitors):
    green = site.host(players=4, bots="medium").do("start", first="green")
    page = visitors.enter(green)
    open_chat(page).get_by_label("Visible to").select_option(label="Margot (bot) alone (whisper)")
    page.click("#phrases")
    button(page, "Stop Gaspard (bot)!").tap()
    expect(page.locator(".message.whisper:not(.mine)")).to_contain_text("Margot (bot)")
    expect(key(page, "point")).to_be_visible()


def test_another_offer_that_slides_under_the_finger_is_not_accepted(site, visitors):
    green, red, _, blue = site.playing(players=4)
    red.do("alliance", op="offer", seat="green", rounds=3)
    blue.do("alliance", op="offer", seat="green", rounds=10)
    page, network = behind_a_network(visitors, green, stopped_clock=True)
    expect(button(page, "Accept").first).to_be_enabled()
    red.do("alliance", op="withdraw", seat="green")
    expect(card(page)).to_contain_text(["10 rounds"])
    expect(card(page)).to_have_count(1)
    button(page, "Accept").tap(force=True)
    page.clock.run_for(1500)
    assert [frame for frame in network.sent if frame["type"] == "alliance"] == []
