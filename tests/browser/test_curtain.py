"""Zoé and Li share a tablet, and play Noor and Émile, who are elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, key, open_chat
from tests.browser.harness import DESKTOP, TABLET, violations
from tests.support import scenes

LANDSCAPE = (1180, 820)
IN_HAND = 5000
QUIET_MOVE = {"type": "move", "pawn": "green2", "to": "g5"}
WITNESS = """{
  window.seen = new Set();
  window.everything = () =>
    [document.title, document.body?.textContent, document.querySelector(".entry input")?.value]
      .join(" ");
  const note = () => {
    for (const [secret] of everything().matchAll(/secret of (?:Zoé|Li)|for 1[13] rounds/g))
      seen.add(secret);
  };
  new MutationObserver(note).observe(document, {
    subtree: true, childList: true, characterData: true, attributes: true,
  });
}"""
"""Notes each secret that is in the page even for an instant, in sight or for a screen reader."""
SECRETS = {"Zoé": {"secret of Zoé", "for 11 rounds"}, "Li": {"secret of Li", "for 13 rounds"}}


def tablet(visitors, players, size=TABLET):
    page = visitors.new(size=size)
    page.clock.install()
    page.add_init_script(WITNESS)
    visitors.enter(players[1], visitors.enter(players[0], page))
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    return page


def seen(page):
    """The secrets that have been in the page since the last look."""
    return set(page.evaluate("{ const all = [...seen]; seen.clear(); all }"))


def is_covered(page):
    expect(key(page, "hide")).to_have_count(0)
    assert "secret of" not in page.evaluate("everything()")
    assert " rounds" not in page.evaluate("everything()")


def take(page, name):
    button(open_chat(page), f"I’m {name}").click()
    expect(key(page, "hide")).to_be_visible()


def end_turn(players, page):
    actor = players[0].sync().state["actor"]
    while players[0].state["actor"] == actor:
        scenes.step(players)
    hands.shows(page, players[0].state["ply"])


@pytest.mark.parametrize("size", [TABLET, LANDSCAPE, DESKTOP])
def test_two_on_a_tablet_play_two_others_and_neither_sees_the_others_secrets(site, visitors, size):
    players = green, red, yellow, blue = site.playing(players=4)
    page = tablet(visitors, players, size)
    blue.do("alliance", op="offer", seat="green", rounds=11)
    yellow.do("alliance", op="offer", seat="red", rounds=13)
    for turn in range(4):
        for name, seat in (("Zoé", "green"), ("Li", "red")):
            yellow.do("chat", to=seat, text=f"a secret of {name}")
        for name in ("Li", "Zoé") if green.sync().view["legal"] else ("Zoé", "Li"):
            if key(page, "hide").count():
                key(page, "hide").click()
            is_covered(page)
            seen(page)
            take(page, name)
            expect(page.locator(".message.whisper").last).to_contain_text(f"secret of {name}")
            page.locator(".entry input").fill(f"the draft, a secret of {name}")
            assert seen(page) == SECRETS[name]
        page.clock.fast_forward(IN_HAND)
        end_turn(players, page)
        is_covered(page)
        seen(page)
        blue.do("chat", to="green", text="a secret of Zoé").do(
            "chat", to="red", text="secret of Li"
        )
        blue.do("chat", text=f"Turn {turn} is over")
        expect(page.locator(".message").last).to_contain_text(f"Turn {turn} is over")
        assert seen(page) == set()
    assert red.sync().view["offers"]


@pytest.mark.parametrize("way", ["close", "back", "hide", "put away"])
def test_secrets_hide_when_their_person_is_done(site, visitors, way):
    players = *_, blue = site.playing(players=4)
    page = tablet(visitors, players)
    blue.do("alliance", op="offer", seat="green", rounds=11)
    blue.do("chat", to="green", text="a secret of Zoé")
    take(page, "Zoé")
    expect(page.locator("#side")).to_contain_text("secret of Zoé")
    if way == "hide":
        assert violations(page) == []
    if way == "back":
        page.go_back()
    elif way == "put away":
        hands.set_hidden(page, True)
    else:
        key(page, way).click()
    is_covered(page)


def test_a_whisper_is_never_put_in_a_toast(site, visitors):
    players = *_, blue = site.playing(players=4)
    page = tablet(visitors, players)
    blue.do("alliance", op="offer", seat="green")
    button(page.locator("#notice"), "I’m Zoé").click()
    expect(page.locator(".offer-card")).to_be_visible()
    blue.do("chat", to="green", text="a secret of Zoé")
    expect(page.locator(".toast")).to_have_text("Something private has come for Zoé, in the chat.")
    assert seen(page) == set()


def test_moves_made_elsewhere_wait_for_a_writer_and_then_close_their_dialog(site, visitors):
    players = site.playing(players=4)
    page = tablet(visitors, players, LANDSCAPE)
    end_turn(players, page)
    end_turn(players, page)
    take(page, "Li")
    button(page, "Terms for Noor").click()
    expect(page.locator(".bargain")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.keyboard.press("Tab")
    while players[0].sync().state["actor"] == "yellow":
        scenes.step(players)
    expect(page.locator(".turn")).to_have_text("Émile’s turn")
    expect(page.locator(".bargain")).to_be_visible()
    page.clock.run_for(IN_HAND)
    expect(page.locator(".bargain")).to_have_count(0)
    is_covered(page)


def test_a_promise_is_told_only_to_its_person_even_when_a_move_would_break_it(site, visitors):
    players = green, _, _, blue = site.playing(position=scenes.about_to_capture(victim="yellow1"))
    green.do("alliance", op="offer", seat="blue", strikes={"green": "yellow"})
    blue.do("alliance", op="accept", seat="green")
    page = tablet(visitors, players)
    hands.choose(page, green.sync().view, QUIET_MOVE)
    expect(page.get_by_role("dialog")).to_contain_text("Something private waits for Zoé.")
    expect(page.locator("body")).not_to_contain_text("promise")
    button(page.get_by_role("dialog"), "I’m Zoé").click()
    expect(page.get_by_role("dialog")).to_contain_text("You promised Émile to hit Yellow")
    expect(page.locator("#announcer")).to_contain_text("You promised")
    hands.set_hidden(page, True)
    expect(page.locator("body")).not_to_contain_text("promise")


def test_a_draft_and_its_audience_outlive_a_reload_until_it_is_sent(site, visitors):
    green, red, *_ = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    page.get_by_label("Visible to").select_option(red.person)
    page.locator(".entry input").fill("Between us")
    for draft in ("Between us", ""):
        page.reload()
        expect(page.locator(".entry input")).to_have_value(draft)
        expect(page.get_by_label("Visible to")).to_have_value(red.person)
        page.locator(".entry input").press("Enter")
        expect(page.locator(".message.whisper")).to_have_count(1)
    assert [(m["to"], m["text"]) for m in red.sync().chat] == [("red", "Between us")]


def test_erasing_takes_the_draft_too(site, visitors):
    green, *_ = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    page.locator(".entry input").fill("Call me Zoé")
    assert hands.remembered(page, f"draft.{green.room}.{green.person}")["text"] == "Call me Zoé"
    green.do("erase")
    expect(page.locator(".entry input")).to_have_value("")
    assert hands.remembered(page, f"draft.{green.room}.{green.person}") is None


def test_a_muted_persons_offer_shows_nowhere(site, visitors):
    green, red, _, blue = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    red.do("alliance", op="offer", seat="green", rounds=11)
    expect(page.locator(".offer-card")).to_be_visible()
    green.do("mute", person=red.person, muted=True)
    red.do("alliance", op="offer", seat="green", rounds=13)
    blue.do("chat", text="Anyone?")
    expect(page.locator(".message")).to_contain_text("Anyone?")
    expect(page.locator(".offer-card, .pact.received, .line")).to_have_count(0)
