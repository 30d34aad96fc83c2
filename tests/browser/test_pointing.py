"""Pointing at the board in a message, and talking with the board in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, centre, key, open_chat, piece, say
from tests.browser.harness import DESKTOP
from tests.support import scenes


def marks(scope):
    return scope.locator(".board .mark")


@pytest.mark.parametrize(("game", "own"), [("groove", "green1"), ("loufok", "south1")])
def test_a_tap_on_a_piece_points_at_it_on_the_readers_board(site, visitors, game, own):
    first, second = site.playing(game)
    spot = first.state.get("pawns", first.state.get("pieces"))[own]
    writer, reader = visitors.enter(first), visitors.enter(second)
    key(open_chat(writer), "point").tap()
    expect(writer.locator(".pointing")).to_be_visible()
    hands.tap(piece(writer, own))
    expect(writer.locator("[data-key=marks].drafted")).to_contain_text(spot)
    say(writer, "This one")
    expect(marks(reader)).to_have_count(1)
    expect(open_chat(reader).locator(".message .marks")).to_contain_text(spot)
    assert second.sync().chat[-1]["marks"] == [{"to": spot}]
    assert second.state["ply"] == 0


def test_an_arrow_is_drawn_in_a_whisper_and_reaches_its_reader_alone(site, visitors):
    green, red, yellow, _ = site.playing(position=scenes.about_to_capture())
    writer, outsider = visitors.enter(green, size=DESKTOP), visitors.enter(yellow)
    writer.get_by_label("Visible to").select_option(label="Li alone (whisper)")
    key(writer, "point").click()
    expect(writer.locator(".pointing")).to_be_visible()
    writer.mouse.move(*centre(piece(writer, "green2")))
    writer.mouse.down()
    writer.mouse.move(*centre(piece(writer, "red1")), steps=4)
    writer.mouse.up()
    button(writer, "Send").click()
    assert red.until(lambda r: r.chat).chat[0]["marks"] == [{"from": "g4", "to": "f7"}]
    hands.choose(writer, green.sync().view, scenes.CAPTURE, use=lambda target: target.click())
    hands.shows(outsider, 1)
    expect(marks(outsider)).to_have_count(0)


def test_a_spectator_points_by_keyboard(site, visitors):
    green, _ = site.playing()
    other = site.watch(green.room, "Kim")
    page = visitors.enter(site.watch(green.room), size=DESKTOP)
    hands.press(key(page, "point"))
    expect(key(page, "cursor")).to_be_focused()
    for stroke in ("ArrowUp", "Enter", "Escape"):
        page.keyboard.press(stroke)
    expect(page.locator(".entry input")).to_be_focused()
    page.keyboard.press("Enter")
    (mark,) = other.until(lambda o: o.chat).chat[0]["marks"]
    expect(page.locator("#announcer")).to_contain_text(mark["to"])


def test_an_old_message_shows_on_the_position_of_its_moment(site, visitors):
    green, yellow = site.playing(position=scenes.about_to_capture(2, "yellow1"))
    green.do("chat", text="Watch this", marks=[{"from": "f6", "to": "f7"}]).act(scenes.CAPTURE)
    page = visitors.enter(yellow)
    expect(marks(page)).to_have_count(0)
    open_chat(page).get_by_text("Watch this").tap()
    moment = page.get_by_role("dialog", name="When Zoé pointed")
    expect(marks(moment)).to_have_count(1)
    expect(piece(moment, "green1")).to_have_attribute("data-at", "f6")
    expect(piece(page.locator("#surface"), "green1")).to_have_attribute("data-at", "f7")


def test_marks_in_a_whisper_stay_behind_the_curtain(site, visitors):
    green, red, yellow, _ = site.playing(players=4)
    yellow.do("chat", to="green", marks=[{"to": "f6"}])
    page = visitors.enter(red, visitors.enter(green, size=DESKTOP))
    expect(page.locator(".turn.mine")).to_have_text("Zoé’s turn")
    expect(marks(page)).to_have_count(0)
    button(page, "I’m Zoé").click()
    expect(marks(page)).to_have_count(1)


def test_a_phone_shows_the_board_with_the_latest_messages_and_above_a_keyboard(site, visitors):
    green, red, *_ = site.playing(players=4)
    red.do("chat", text="One").do("chat", text="Two")
    page = visitors.enter(green)
    open_chat(page)
    for part in (page.locator(".board"), *page.locator(".message").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator(".board").bounding_box()["width"] >= 240
    page.locator(".entry input").focus()
    page.set_viewport_size({"width": 360, "height": 330})
    for part in (".board", ".entry input"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".board").bounding_box()["width"] >= 110
