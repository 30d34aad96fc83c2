import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import agrees, button, centre, key, piece, shows
from tests.browser.harness import DESKTOP, violations
from tests.browser.positions import GROOVE_MIDGAME, loufok_midgame
from tests.support.node import exposing
from tests.support.scenes import CAPTURE, about_to_win, groove


def at(page, name, where):
    expect(piece(page, name)).to_have_attribute("data-at", where)


def note(page):
    return page.locator(".note")


def test_a_bomb_shows_its_zone_and_victims_before_it_is_set_off(site, visitors):
    green, *_ = site.playing(position=GROOVE_MIDGAME)
    page = visitors.enter(green, motion=True)
    key(page, "green1").tap()
    key(page, "to-h5").tap()
    expect(page.locator(".blast-zone")).to_be_visible()
    expect(page.locator(".prompt")).to_contain_text("green pawn 2 and blue pawn 1")
    button(page, "Cancel").tap()
    assert green.sync().state["ply"] == 0
    key(page, "to-h5").tap()
    button(page, "Set it off").tap()
    for pawn in ("green1", "green2", "blue1"):
        at(page, pawn, "rescue")


def test_the_groove_is_guided_step_by_step_and_can_be_undone(site, visitors):
    green, *_ = site.playing(position=GROOVE_MIDGAME)
    page = visitors.enter(green, motion=True)
    button(page, "GROOVE").tap()
    expect(page.locator(".prompt")).to_contain_text("1/3")
    key(page, "green3").tap()
    key(page, "to-e1").tap()
    expect(page.locator(".prompt")).to_contain_text("2/3")
    key(page, "green1").tap()
    key(page, "to-f5").tap()
    button(page, "1 step").tap()
    expect(page.locator(".prompt")).to_contain_text("3/3")
    expect(page.locator(".pips")).to_have_text("3 steps left")
    button(page, "Undo").tap()
    at(page, "green3", "h9")
    at(page, "green1", "f6")


def test_a_captured_pawn_is_placed_out_of_turn(site, visitors):
    green, yellow = site.playing(position=groove(2, 1, green1="f6", yellow1="f7", yellow2="d9"))
    page = hands.placing_by_hand(visitors.enter(yellow, motion=True))
    green.act(CAPTURE)
    expect(page.locator(".turn")).to_have_text("Your turn")
    expect(page.locator(".prompt")).to_contain_text("Your pawn was captured")
    key(page, "to-g12").tap()
    at(page, "yellow1", "g12")


def test_a_tap_near_a_legal_spot_takes_it_and_a_tap_elsewhere_says_why(site, visitors):
    green, *_ = site.playing(position=groove(4, 1, green1="f6"))
    page = visitors.enter(green)
    key(page, "green1").tap()
    (x, y), (_, ahead) = centre(key(page, "green1")), centre(key(page, "to-f7"))
    cell = y - ahead
    page.touchscreen.tap(x, y - 3 * cell)
    expect(note(page)).to_have_text("Too far along the lines for a 1.")
    page.touchscreen.tap(x - 4 * cell, y)
    expect(note(page)).to_contain_text("closed to your colour")
    page.touchscreen.tap(x, ahead - 0.65 * cell)
    at(page, "green1", "f7")


def test_a_pawn_that_cannot_move_says_why(site, visitors):
    green, _ = site.playing(position=groove(2, 3, green1="rescue") | {"frozen": ["green1"]})
    page = visitors.enter(green)
    page.touchscreen.tap(*centre(piece(page, "green1").locator(".top")))
    expect(note(page)).to_contain_text("frozen by a blast")


def test_helps_mark_danger_and_warn_of_the_wrong_chequer_colour_unless_turned_off(site, visitors):
    pawns = {"green1": "f9", "green2": "f11", "green3": "h11", "yellow1": "f8"}
    green, _ = site.playing(position=groove(2, 1, **pawns))
    page = visitors.enter(green)
    expect(piece(page, "green1").locator(".peril path")).to_have_count(5)
    key(page, "green1").tap()
    key(page, "to-e10").tap()
    expect(page.locator(".prompt")).to_contain_text("no free finish spot")
    button(page, "Cancel").tap()
    hands.from_menu(page, "sliders").get_by_label("Mark dangers").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator(".warning, .peril, .risky")).to_have_count(0)
    key(page, "to-e10").tap()
    at(page, "green1", "e10")


def test_a_tip_appears_the_first_time_only(site, visitors):
    page = visitors.enter(site.playing()[0])
    expect(page.locator(".note.tip")).to_contain_text("bring your four pawns")
    visitors.enter(site.playing()[0], page)
    expect(page.locator(".note.news")).to_have_text("Zoé starts.")


def test_a_hint_rings_the_best_action_and_gives_its_reason(site, visitors):
    page = visitors.enter(site.playing(position=about_to_win(), hints=True)[0])
    button(page, "Hint").tap()
    expect(note(page)).to_have_text("Hint: pawn 1 to e11, because this wins the game.")
    page.touchscreen.tap(*centre(page.locator(".hint-ring")))
    expect(page.locator("#cover h2")).to_have_text("You win!")


def test_the_last_move_stays_marked_and_is_told_in_words(site, visitors):
    green, yellow = site.playing(position=groove(2, 2))
    page = visitors.enter(yellow, size=DESKTOP)
    green.act({"type": "move", "pawn": "green1", "to": "e3"})
    expect(page.locator("#announcer")).to_contain_text("Zoé moves pawn 1 to e3.")
    page.reload()
    expect(page.locator(".trail")).to_have_count(1)
    button(page, "Moves").click()
    expect(page.locator("#log li").last).to_have_text("Zoé moves pawn 1 to e3.")


def test_the_position_can_be_read_as_text_and_each_colour_has_its_shape(site, visitors):
    page = visitors.enter(site.playing(position=GROOVE_MIDGAME)[0])
    shapes = page.locator(".piece .top").evaluate_all("all => all.map(p => p.getAttribute('d'))")
    tokens = page.locator(".player > .token").evaluate_all(
        "all => all.map(token => getComputedStyle(token).clipPath)"
    )
    assert len(set(shapes)) == len(set(tokens)) == 4
    expect(hands.from_menu(page, "list")).to_contain_text("Pawn 3: the rescue zone, frozen")


def test_the_arrow_keys_move_between_choices_and_escape_puts_the_pawn_down(site, visitors):
    page = visitors.enter(site.playing(position=groove(2, 1, green1="f6"))[0], size=DESKTOP)
    hands.press(key(page, "green1"))
    key(page, "to-e6").focus()
    page.keyboard.press("ArrowRight")
    expect(key(page, "green1")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("button", name="Move to f7")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".landing")).to_have_count(0)
    expect(page.locator(".target:focus")).to_have_count(1)


HOLD_ANIMATIONS = """
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        return animation;
    };
"""
MOVING = "pawn => pawn.getAnimations().map(({ effect }) => effect.getKeyframes().length)"


def test_a_pawn_walks_its_path_without_holding_up_the_next_move(site, visitors):
    green, yellow = site.playing(position=groove(2, 3))
    page = visitors.new(motion=True)
    page.add_init_script(HOLD_ANIMATIONS)
    visitors.enter(yellow, page)
    green.act({"type": "move", "pawn": "green1", "to": "e4"})
    shows(page, 1)
    assert piece(page, "green1").evaluate(MOVING) == [7]  # Four spots, and three hops between.
    key(page, "roll").tap()
    hands.choose(page, yellow.until(lambda y: y.state["ply"] == 2).view)
    shows(page, 3)
    assert piece(page, "green1").evaluate(MOVING) == []


def test_nothing_moves_for_those_who_ask_for_reduced_motion(site, visitors):
    green, _ = site.playing(position=groove(2, 3))
    page = visitors.new()
    page.add_init_script(HOLD_ANIMATIONS)
    visitors.enter(green, page)
    green.act({"type": "move", "pawn": "green1", "to": "e4"})
    shows(page, 1)
    assert page.evaluate("document.getAnimations().length") == 0


def test_each_board_is_turned_toward_its_player(site, visitors):
    page = visitors.new()
    for game, players in (("groove", 4), ("loufok", 2)):
        for index in range(players):
            player = site.playing(game, players=players)[index]
            visitors.enter(player, page)
            _, own = centre(piece(page, f"{player.seat}1"))
            board = page.locator(".board").bounding_box()
            assert own > board["y"] + 0.9 * board["height"], player.seat


def test_loufok_shows_the_odds_before_the_roll_and_the_hand_to_its_owner_alone(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame(hand={"diagonal": 1}))
    page = visitors.enter(south)
    expect(page.locator(".totals")).to_have_count(0)
    key(page, "odds").click()
    expect(page.locator(".totals .yes")).to_have_text(["1", "2", "3", "4", "5"])
    expect(key(page, "roll-1")).to_contain_text("83% playable")
    expect(key(page, "roll-2")).to_contain_text("28% playable")
    spectator = visitors.enter(site.watch(south.room))
    expect(spectator.locator(".hand")).to_have_text("Zoé holds 1 card")


def test_a_loufok_move_is_built_leg_by_leg_and_can_be_undone(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame(phase="move", dice=[3, 4]))
    page = visitors.enter(south)
    key(page, "south2").tap()
    page.get_by_role("button", name="Move to d3: 2 steps, card: Diagonal").tap()
    expect(page.locator(".pips")).to_have_text("5 steps left")
    expect(page.locator("[data-key=laid-south2] .diagonal")).to_be_visible()
    expect(key(page, "card-diagonal")).to_have_text("Diagonal 1")
    button(page, "Undo").tap()
    at(page, "south2", "b1")
    expect(key(page, "card-diagonal")).to_have_text("Diagonal 2")


def test_an_attack_and_a_defence_are_laid_on_worlds(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame())
    page = visitors.enter(south)
    page.touchscreen.tap(*centre(page.locator("[data-key=laid-south4]")))
    expect(note(page)).to_contain_text("holds Zoé’s Loufok 4 on e3")
    key(page, "card-defence").tap()
    key(page, "world-south4").tap()
    shows(page, 1)
    key(page, "card-attack").tap()
    page.touchscreen.tap(*centre(piece(page, "north3")))
    expect(piece(page, "north3").locator(".bolt")).to_be_visible()
    assert sorted(south.sync().state["blocked"]) == ["north3", "north5"]


def test_a_forced_pass_says_why_and_discards_the_cards_tapped(site, visitors):
    position = loufok_midgame(phase="move", dice=[6, 6], hand={"diagonal": 1, "defence": 5})
    south, _ = site.playing("loufok", position=position)
    page = visitors.enter(south)
    expect(page.locator(".prompt")).to_have_text(
        "Your cards allow 5 at most, not 12. You must pass."
    )
    for _ in range(2):
        key(page, "card-defence").tap()
    button(page, "Discard 2 and pass").tap()
    shows(page, 1)
    assert south.sync().state["hand"]["defence"] == 3


def test_a_double_click_plays_once(site, visitors):
    green, _ = site.playing()
    page = visitors.enter(green, size=DESKTOP)
    key(page, "roll").evaluate("roll => { roll.click(); roll.click(); }")
    shows(page, 1)
    assert [event["type"] for event in green.sync().events].count("roll") == 1
    expect(page.locator(".toast")).to_have_count(0)


def test_the_second_half_of_a_double_click_spares_the_button_that_has_just_appeared(site, visitors):
    frozen = {f"green{n}": "rescue" for n in range(1, 5)}
    green, _ = site.playing(position=groove(**frozen) | {"frozen": list(frozen)})
    page = visitors.enter(green, size=DESKTOP)
    key(page, "roll").click()
    key(page, "pass").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    hands.say(page, "Still my turn")
    agrees(page, green.until(lambda g: g.texts).state)
    assert green.state["ply"] == 1


def test_a_tap_on_a_blocked_loufok_takes_up_the_defence(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame())
    page = visitors.enter(south)
    page.touchscreen.tap(*centre(piece(page, "south4")))
    key(page, "world-south4").tap()
    assert south.until(lambda s: s.state["ply"]).state["blocked"] == ["north5"]


def test_after_a_turn_the_keyboard_rests_on_the_prompt(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame(phase="move", dice=[1]))
    page = visitors.enter(south, size=DESKTOP)
    hands.choose(page, south.view, use=hands.press)
    shows(page, 1)
    expect(page.locator(".prompt")).to_be_focused()


def test_of_two_captured_pawns_the_one_being_placed_is_shown(site, visitors):
    pawns = {"green1": "f6", "green2": "h6", "green3": "d4", "yellow1": "f7", "yellow2": "h7"}
    green, yellow = site.playing(position=groove(2, 2, **pawns))
    page = hands.placing_by_hand(visitors.enter(yellow))
    green.act({"type": "groove", "pawn": "green3", "to": "e1"})
    for pawn, to in (("green1", "f7"), ("green2", "h7")):
        green.sync().act({"type": "leg", "pawn": pawn, "to": to, "steps": 1})
    expect(page.locator(".prompt")).to_contain_text("Put pawn 1 back")
    assert math.dist(*(centre(piece(page, pawn)) for pawn in ("yellow1", "yellow2"))) > 20


def test_a_second_tap_on_a_bomb_leaves_the_question_open(site, visitors):
    page = visitors.enter(site.playing(position=GROOVE_MIDGAME)[0])
    key(page, "green1").tap()
    bomb = centre(key(page, "to-h5"))
    page.touchscreen.tap(*bomb)
    page.touchscreen.tap(*bomb)
    expect(button(page, "Set it off")).to_be_visible()


def test_a_slow_second_tap_on_two_dice_does_not_pass(site, visitors):
    south, _ = site.playing("loufok", position=loufok_midgame(hand={"attack": 0, "defence": 8}))
    page = visitors.new()
    page.clock.install(time=0)
    visitors.enter(south, page)
    box = key(page, "roll-2").bounding_box()
    page.clock.pause_at(5)
    finger = box["x"] + box["width"] * 0.3, box["y"] + box["height"] / 2
    page.touchscreen.tap(*finger)
    expect(key(page, "pass")).to_be_disabled()
    page.clock.run_for(600)
    page.touchscreen.tap(*centre(key(page, "pass")))
    expect(page.locator(".board:not([data-pending])")).to_have_attribute("data-ply", "1")
    assert south.sync().state["phase"] == "pass"
    page.clock.run_for(400)
    hands.tap(key(page, "pass"))
    shows(page, 2)


def test_the_prompt_tells_a_duty_from_a_choice(site, visitors):
    home = {"green1": "e11", "green2": "f11", "green3": "g11", "green4": "d1"}
    green, _ = site.playing(position=groove(2, 3, **home, yellow1="d2", yellow2="e1"))
    expect(visitors.enter(green).locator(".prompt")).to_have_text(
        "No racing pawn can walk 3. Send one back to the start, or play another way."
    )


def test_by_keyboard_the_focus_is_plain_and_escape_goes_back_to_the_card(site, visitors):
    page = visitors.enter(site.playing("loufok", position=loufok_midgame())[0], size=DESKTOP)
    key(page, "roll-1").focus()
    expect(key(page, "roll-1")).not_to_have_css("outline-style", "none")
    hands.press(key(page, "card-attack"))
    expect(page.locator(".target:focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(key(page, "card-attack")).to_be_focused()


def test_the_board_follows_the_house_rules_to_the_limit(site, visitors):
    position = groove(2, 1, green1="f6") | {"round": 10, "opener": "yellow"}
    green, _ = site.playing(position=position, rules={"goal": 2, "rounds": 10, "at_limit": "lead"})
    page = visitors.enter(green)
    expect(page.locator(".limit")).to_have_text("Last round: the leader wins")
    hands.choose(page, green.view, {"type": "move", "pawn": "green1", "to": "f7"})
    expect(page.locator("#cover")).to_contain_text("Round 10 has ended with Zoé in the lead.")


def test_a_forfeit_is_warned_of_and_told(site, visitors):
    position = loufok_midgame(hand={"straight": 2, "defence": 6}, phase="move", left=9)
    page = visitors.enter(site.playing("loufok", position=position, rules={"forfeit": True})[0])
    hands.tap(key(page, "south2"))
    expect(key(page, "to-b2")).to_have_accessible_name(re.compile("can’t be completed"))
    hands.tap(key(page, "to-b2"))
    shows(page, 1)
    expect(key(page, "undo")).to_have_count(0)
    hands.tap(key(page, "south1"))
    hands.tap(key(page, "to-a5"))
    expect(page.locator(".prompt")).to_contain_text("its cards are lost")
    at(page, "south2", "b1")


@pytest.mark.parametrize(
    ("game", "origin", "end", "words"),
    [
        ("groove", "e1", "e4", "an arrow from green pawn 1 on e1 to e4"),
        ("loufok", "a1", "a4", "an arrow from Orange’s Loufok 1 on a1 to a4"),
    ],
)
def test_marks_are_picked_by_tap_drag_and_keyboard(visitors, game, origin, end, words):
    page = visitors.open(f"/rules/{game}", size=DESKTOP)
    page.evaluate(exposing("games/load.js", "platform/texts.js"))
    page.evaluate(
        """async (name) => {
            await exposed.loadTexts("ui");
            const game = await exposed.loadGame(name);
            const { scenes } = JSON.parse(document.getElementById("page-data").textContent);
            const { state } = scenes.board;
            const surface = document.querySelector("figure .surface");
            surface.replaceChildren();
            const board = game.createBoard({ surface });
            const onMark = (mark) => (marks.push(mark), board.show({ state, marks, onMark }));
            Object.assign(window, { marks: [], tell: (mark) => game.tellMarks([mark], state) });
            board.show({ state, onMark });
            board.focus();
        }""",
        game,
    )
    figure = page.locator("figure").first
    expect(key(page, "cursor")).to_be_focused()
    figure.scroll_into_view_if_needed()
    x, y = centre(figure.locator(f".piece[data-at={origin}] text"))
    cell = key(page, "cursor").bounding_box()["height"]
    page.mouse.click(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 3 * cell, steps=3)
    page.mouse.up()
    for stroke in ("Enter", "Shift+Enter", *["ArrowDown"] * 3, "Enter"):
        page.keyboard.press(stroke)
    arrow, back = {"from": origin, "to": end}, {"from": end, "to": origin}
    assert page.evaluate("marks") == [{"to": origin}, arrow, {"to": end}, back]
    expect(figure.locator(".mark")).to_have_count(4)
    assert page.evaluate("tell(marks[1])") == words
    assert violations(page) == []
