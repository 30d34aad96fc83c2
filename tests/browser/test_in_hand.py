"""What a player sees between a tap and its answer, dragging, and the board on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import centre, come_in, key, piece, set_hidden, shows
from tests.browser.harness import DESKTOP, violations
from tests.browser.network import behind_a_network
from tests.browser.positions import GROOVE_MIDGAME, loufok_midgame
from tests.support import scenes
from tests.support.servers import wait_until

RACE = scenes.groove(2, 2, green1="f4", yellow1="f9")
MOVES = [
    ("groove", RACE, "green1", "f6"),
    ("loufok", loufok_midgame(phase="move", dice=[6, 6]), "south2", "d3"),
]


def near(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) < 12


@pytest.mark.parametrize(("game", "position", "name", "to"), MOVES)
def test_a_move_shows_before_its_answer_and_walks_back_if_it_is_refused(
    site, visitors, game, position, name, to
):
    host, _ = site.playing(game, position=position)
    page, network = behind_a_network(visitors, host)
    key(page, name).tap()
    end = centre(key(page, f"to-{to}"))
    network.mute = True
    key(page, f"to-{to}").tap()
    expect(page.locator(".waiting-move")).to_be_visible()
    assert near(centre(piece(page, name)), end) and host.sync().state["ply"] == 0
    host.do("hold")
    network.cut()
    network.down = False
    expect(page.locator("#toasts")).to_contain_text("paused")
    expect(page.locator(".waiting-move")).to_have_count(0)
    host.do("hold", held=False)
    expect(key(page, name)).to_be_visible()
    assert near(centre(piece(page, name)), centre(key(page, name)))


def test_a_die_is_thrown_at_once_and_shows_no_number_until_it_is_known(site, visitors):
    page, network = behind_a_network(visitors, site.playing()[0])
    network.mute = True
    key(page, "roll").tap()
    expect(page.locator(".die.thrown")).to_be_visible()
    expect(page.locator(".panel .die circle")).to_have_count(0)
    network.cut()
    network.down = False
    expect(page.locator(".die.live")).to_be_visible()


@pytest.mark.parametrize(("game", "position", "name", "to"), MOVES)
def test_a_piece_is_dragged_to_a_spot_and_goes_back_from_anywhere_else(
    site, visitors, game, position, name, to
):
    host, _ = site.playing(game, position=position)
    page = visitors.enter(host, size=DESKTOP, motion=True)
    start = centre(key(page, name))

    def drag(to):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*to, steps=4)
        assert near(centre(piece(page, name).locator(".halo")), to)
        page.mouse.up()

    drag((start[0] + 60, 70))
    assert near(centre(piece(page, name).locator(".halo")), start)
    drag(centre(key(page, f"to-{to}")))
    shows(page, 1)
    assert to in host.sync().state.get("pawns", host.state.get("pieces")).values()


def test_groove_for_two_drops_its_wings_on_a_phone_and_tells_each_risk(site, visitors):
    green, yellow = site.playing(position=RACE)
    page = visitors.enter(green)
    key(page, "green1").tap()
    assert key(page, "to-f6").bounding_box()["width"] >= 40
    guide = site.connect(green.room, green.token, guide=True).view["guide"]
    index = green.view["legal"].index({"type": "move", "pawn": "green1", "to": "f6"})
    faces = guide["previews"][index]["risk"]
    expect(key(page, "to-f6")).to_have_accessible_name(
        re.compile(f"captured on {faces} faces of 6")
    )
    expect(page.locator(".landing.risky .peril").first).to_be_visible()
    assert violations(page) == []
    key(page, "to-f6").tap()
    yellow.until(lambda p: p.view["legal"]).act(scenes.ROLL)
    shows(page, 2)
    expect(page.locator(".peril path")).to_have_count(faces)
    expect(page.locator(".note")).to_contain_text("f6")
    page.set_viewport_size({"width": 1440, "height": 900})
    expect(page.locator(".vacant").first).to_be_attached()
    yellow.do("resign")
    expect(page.locator(".running-score b")).to_have_text([" Zoé 1", " Li 0"])


def test_paths_risks_and_reasons_need_no_answer_from_the_server(site, visitors):
    page, network = behind_a_network(visitors, site.playing(position=GROOVE_MIDGAME)[0])
    network.mute = True
    key(page, "green1").tap()
    expect(page.locator(".landing.risky").first).to_be_visible()
    page.touchscreen.tap(*centre(piece(page, "yellow1")))
    expect(page.locator(".note.why")).to_contain_text("exactly 4")
    key(page, "to-h5").tap()
    expect(key(page, "confirm-bomb")).to_be_visible()
    assert not [frame for frame in network.sent if frame["type"] == "explain" or "guide" in frame]
    expect(page.locator(".blast-zone + .route")).to_have_attribute(
        "points", re.compile(r"^(\S+ ){3}\S+$")
    )


def test_a_player_who_comes_back_has_the_board_and_can_move_before_a_socket_opens(site, visitors):
    green, _ = site.playing()
    page, network = behind_a_network(visitors, green)
    network.cut()
    page.reload()
    key(page, "roll").tap()
    expect(page.locator(".die.thrown")).to_be_visible()
    expect(page.locator("#line")).to_contain_text("(a WebSocket) doesn’t get through")
    network.down = False
    set_hidden(page, False)
    shows(page, 1)
    expect(page.locator("#line")).to_be_empty()


def test_the_door_works_before_the_table_has_come(site, visitors):
    host, page, held = site.host(), visitors.new(), []
    page.route(re.compile("/rooms/table-"), lambda route: held.append(route))
    page.goto(f"/r/{host.room}", wait_until="commit")
    come_in(page, "Li")
    host.until(lambda p: p.view["seats"]["yellow"].get("online"))
    wait_until(lambda: page.evaluate("1") and held, "the page to ask for its table")
    held[0].continue_()
    expect(page.locator(".lobby .place", has_text="you")).to_contain_text("Li")


def test_a_table_that_never_came_is_still_said_after_news_of_the_room(site, visitors):
    host, page, frames = site.host(), visitors.new(), []
    page.on("websocket", lambda line: line.on("framereceived", lambda text: frames.append(text)))
    page.route(re.compile("/rooms/table-"), lambda route: route.abort())
    page.goto(f"/r/{host.room}")
    expect(page.get_by_role("alert")).to_contain_text("couldn’t be fetched")
    host.do("rename", name="Odile")
    wait_until(lambda: page.evaluate("1") and "Odile" in "".join(frames), "the news")
    expect(page.get_by_role("alert")).to_contain_text("couldn’t be fetched")
