"""Face to face on one device, watching with no name, and what is done for a player."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.fitting import gap
from tests.browser.hands import button, come_in, key, part
from tests.browser.harness import TABLET, violations
from tests.browser.positions import loufok_midgame
from tests.support import scenes


def round_a_tablet(visitors, players):
    page = visitors.new(size=TABLET, fake_time=True)
    for player in players:
        visitors.enter(player, page)
    return page


def test_three_names_and_one_tap_start_a_game_with_a_bot_in_the_fourth_seat(visitors):
    page = visitors.open("/", size=TABLET)
    page.tap("#device")
    page.get_by_label("Player 1").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Type at least two names.")
    page.keyboard.type("Bob")
    page.get_by_label("Player 3").fill("C" * 99)
    page.get_by_label("Time for a turn").select_option("30")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .problem")).to_contain_text("characters")
    page.get_by_label("Player 3").fill("Cy")
    button(page, "Start the game").tap()
    expect(page.locator(".player b")).to_contain_text(["Ann", "Bob", "Cy", ""])
    expect(page.locator(".player[data-side=right] .bot")).to_be_visible()
    expect(page.get_by_role("timer")).to_be_visible()
    assert len(page.request.get("/api/me/rooms").json()["rooms"]) == 1


def test_the_tray_and_the_clock_go_to_each_side_in_turn(site, visitors):
    players = site.playing(position=scenes.groove(4, 1), clock=60)
    page = round_a_tablet(visitors, players)
    tray, board = page.locator("#tray"), page.locator(".board")
    for turned, (right, down) in {0: (0, 1), 90: (-1, 0), 180: (0, -1), 270: (1, 0)}.items():
        for each in (tray, page.locator("#turn")):
            expect(each).to_have_css("rotate", f"{turned}deg")
        (x, y), (middle_x, middle_y) = hands.centre(tray), hands.centre(board)
        assert (x - middle_x) * right + (y - middle_y) * down > board.bounding_box()["width"] / 2
        expect(page.get_by_role("timer")).to_be_in_viewport(ratio=0.9)
        player = players[turned // 90]
        while player.sync().view["legal"]:
            ply = player.state["ply"]
            hands.choose(page, player.view)
            player.until(lambda p, ply=ply: p.state["ply"] > ply)
    assert violations(page) == []
    key(page, "menu").tap()
    button(page, "Sit side by side").tap()
    expect(tray).to_have_css("rotate", "none")


def test_face_to_face_the_board_stays_put_and_a_hand_waits_for_its_owner(site, visitors):
    players = site.playing("loufok", position=loufok_midgame(phase="move", dice=[1]))
    page = round_a_tablet(visitors, players)
    hands.tap(button(page, "I’m Zoé: show my cards"))
    before = hands.centre(hands.piece(page, "north1"))
    hands.tap(key(page, "south1"))
    hands.tap(key(page, "to-a5"))
    expect(button(page, "I’m Li: show my cards")).to_be_visible()
    expect(page.locator("#tray")).to_have_css("rotate", "180deg")
    expect(page.locator(".panel .playing-card:not(.back)")).to_have_count(0)
    assert hands.centre(hands.piece(page, "north1")) == before


def test_watching_takes_no_name_and_ends_when_the_room_closes(site, visitors):
    green, _ = site.playing(position=scenes.groove(2, 1))
    page, silent = visitors.open(f"/r/{green.room}"), visitors.open(f"/r/{green.room}")
    green.until(lambda g: g.view["spectators"] == 2)
    green.act({"type": "move", "pawn": "green1", "to": "e2"}).do("chat", text="Off I go")
    expect(page.locator(".player:has(.leads)")).to_contain_text("Zoé")
    expect(page.locator(".message")).to_contain_text("Off I go")
    expect(page.get_by_role("link", name="Sign in")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    expect(come_in(page, "Sam").get_by_label("Your message")).to_be_focused()
    hands.say(page, "Good luck")
    expect(page.locator(".message.mine")).to_contain_text("Good luck")
    green.do("configure", closed=True)
    expect(silent.locator(".door")).to_contain_text("closed this room")
    expect(silent.locator(".board")).to_have_count(0)


def test_a_stranger_is_reported_and_muted_from_their_message(site, visitors):
    green, yellow = site.playing(listed=True)
    yellow.do("chat", text="Rude words")
    page = visitors.enter(green, fake_time=True)
    hands.tap(button(page, "Report Li"))
    expect(page.get_by_role("dialog")).to_contain_text("Rude words")
    assert violations(page) == []
    with page.expect_response("**/reports?*") as sent:
        page.keyboard.press("Enter")
    assert sent.value.status == 201
    assert sent.value.request.post_data_json["seq"] == yellow.sync().chat[-1]["seq"]
    expect(page.locator("dialog")).to_have_count(0)
    hands.tap(button(page, "Mute Li"))
    expect(page.locator(".message")).to_have_count(0)


def test_a_captured_pawn_is_placed_until_its_player_asks_to_choose(site, visitors):
    position = scenes.groove(2, 1, green1="f6", yellow1="f7", yellow2="f8")
    green, yellow = site.playing(position=position)
    page = visitors.enter(yellow, fake_time=True)
    green.act(scenes.CAPTURE)
    expect(part(page, "placing")).to_contain_text("put back for you")
    site.server.advance(5)
    yellow.until(lambda y: y.state["phase"] == "roll")
    hands.tap(button(page, "Let me choose"))
    yellow.until(lambda y: not y.view.get("autoplay"))

    green, yellow = site.playing(position=position)
    visitors.enter(yellow, page)
    green.act(scenes.CAPTURE)
    hands.tap(key(page, "to-g12"))
    assert yellow.until(lambda y: y.state["phase"] == "roll").state["pawns"]["yellow1"] == "g12"
    assert not yellow.view.get("autoplay")


@pytest.mark.parametrize(("players", "die"), [(2, None), (4, None), (4, 1)])
def test_a_tip_keeps_clear_of_the_name_and_of_the_buttons(site, visitors, players, die):
    page = visitors.new(size=TABLET, language="fr")
    for player in reversed(site.playing(position=scenes.groove(players, die))):
        visitors.enter(player, page)
    expect(page.locator("body")).to_have_attribute("data-facing", "near")
    tip = page.locator(".note.tip")
    expect(tip).to_be_visible()
    for other in (".player[aria-current] b", "#tray .controls"):
        assert gap(tip, page.locator(other)) >= 6
