from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.learning.puzzles.collection import of_the_day, puzzle_named, puzzles_of
from tests.browser.hands import MOVES, agrees, button, key, press, shows, tap, twin
from tests.browser.harness import DESKTOP, HOME_NETWORK, PHONE
from tests.browser.looks import flaws
from tests.engine.playing import groove
from tests.profiles.test_progress import BLUNDER, near_the_end
from tests.support.scenes import WINNING_MOVE, about_to_win, sensible

DAY = date(2027, 3, 27)


def make(page, game, line, use=tap):
    for action in line:
        with page.expect_response(lambda answer: answer.request.method == "POST") as answered:
            MOVES[game](page, action, use)
        if "right" not in (now := answered.value.json()):
            shows(page, now["state"]["ply"])


def daily(page, game, days):
    """Open the page of puzzles on a day after `DAY`, and give that day's."""
    day = DAY + timedelta(days)
    page.clock.set_system_time(datetime(day.year, day.month, day.day, 12, tzinfo=UTC))
    page.goto(f"/puzzles/{game}")
    expect(page.locator("#coach h2")).to_be_visible()
    return puzzles_of(game)[of_the_day(game, day)]


@pytest.mark.parametrize(
    ("game", "size", "language", "use"),
    [("groove", PHONE, "fr", tap), ("loufok", DESKTOP, "en", press)],
)
def test_the_days_puzzle_is_missed_solved_and_explained(visitors, game, size, language, use):
    page = visitors.new(size=size, language=language, timezone_id="Europe/Paris")
    puzzle = daily(page, game, 0)
    make(page, game, puzzle["other"], use)
    expect(page.locator("#coach .missed")).to_be_visible()
    agrees(page, puzzle["position"] | {"ply": 0})
    make(page, game, puzzle["answer"], use)
    expect(key(page, "next")).to_be_focused()
    expect(page.locator("#streak")).to_contain_text("1")
    use(key(page, "aid"))
    expect(page.locator(".mark[data-kind=better]")).to_have_count(len(puzzle["answer"]))
    title, aids = (page.locator(f"#coach {part}").bounding_box() for part in ("h2", ".aids"))
    assert aids["x"] >= title["x"] + title["width"]
    assert flaws(page) == []
    use(key(page, "next"))
    expect(page.locator("#coach .done")).to_have_count(0)
    assert page.url.rpartition("/")[2] in puzzles_of(game).keys() - {puzzle["id"]}


def test_a_streak_grows_day_by_day_and_an_answer_shown_ends_it(visitors):
    page = visitors.new(timezone_id="Europe/Paris")
    for days in range(2):
        make(page, "groove", daily(page, "groove", days)["answer"])
        expect(page.locator("#streak")).to_contain_text(f"{days + 1} day")
    puzzle = daily(page, "groove", 2)
    tap(key(page, "aid"))
    tap(key(page, "again"))
    expect(key(page, "next")).to_have_count(0)
    make(page, "groove", puzzle["answer"])
    expect(page.locator("#coach .done")).to_be_visible()
    expect(page.locator("#streak")).to_contain_text("2 days")
    daily(page, "groove", 3)
    expect(page.locator("#streak")).to_have_count(0)


def test_a_tab_left_open_past_midnight_moves_on_to_the_new_day(visitors):
    page = visitors.new(size=PHONE, timezone_id="Europe/Paris")
    page.clock.install()
    daily(page, "groove", 0)
    page.clock.fast_forward("13:00:00")
    expect(page.locator(".toast")).to_contain_text("A new day")
    make(page, "groove", puzzle_named("groove", of_the_day("groove", DAY + timedelta(1)))["answer"])
    expect(page.locator("#streak")).to_contain_text("1 day")
    daily(page, "groove", 2)
    expect(page.locator("#streak")).to_contain_text("1 day")  # Had it counted for the eve, none.


def test_yesterdays_puzzle_counts_for_no_day_even_if_todays_cannot_be_fetched(visitors):
    page = visitors.new(timezone_id="Europe/Paris")
    puzzle = daily(page, "groove", 0)
    page.route("**/api/puzzles/groove?day=*", lambda route: route.abort())
    page.clock.set_system_time(datetime(DAY.year, DAY.month, DAY.day + 1, 1, tzinfo=UTC))
    make(page, "groove", puzzle["answer"])
    expect(page.locator("#coach .done")).to_be_visible()
    expect(page.locator("#streak")).to_have_count(0)


def test_a_retired_puzzle_opens_from_its_link_and_leads_on(visitors):
    page = visitors.open("/puzzles/groove/4e5744", size=PHONE, language="fr")
    expect(page.locator("#coach")).to_contain_text("presque aussi bon")
    tap(key(page, "aid"))
    expect(key(page, "next")).to_be_visible()
    assert flaws(page) == []
    tap(key(page, "next"))
    expect(page.locator("#coach")).to_contain_text("nettement")


def test_a_shared_link_names_its_puzzle_even_over_plain_http(visitors):
    name = next(iter(puzzles_of("loufok")))
    link = f"{visitors.url.replace('127.0.0.1', HOME_NETWORK)}/puzzles/loufok/{name}"
    page = visitors.open(link)
    tap(key(page, "aid"))
    tap(key(page, "share"))
    expect(page.locator("dialog input")).to_have_value(link)


def test_a_mistake_is_explained_tried_again_and_counted_in_the_history(visitors, site):
    page = visitors.open("/")
    body = {"game": "groove", "name": "Zoé", "position": near_the_end()}
    room = page.request.post("/api/rooms", data=body).json()["room"]
    page.goto(f"/r/{room}")
    site.join(room)
    twin(site, page).do("start").act(BLUNDER).do("resign")
    page.goto(f"/r/{room}/games/1")
    expect(page.locator("#players li")).to_have_text(["Zoé resigned", "Li"])
    page.locator("#mistakes button").click()
    expect(page.locator("#caption")).to_contain_text("The better move wins the game.")
    expect(page.locator(".mark[data-kind=better]")).to_have_attribute("data-to", "e11")
    expect(page.locator(".mark[data-kind=played]")).to_have_attribute("data-to", "e8")
    assert flaws(page) == []

    page.get_by_role("link", name="Try again", exact=True).click()
    expect(page.locator("#coach")).to_contain_text("In the game, the move made here gave away")
    make(page, "groove", [BLUNDER])
    expect(page.locator("#coach .missed")).to_contain_text("That move gives away")
    make(page, "groove", [{"type": "move", "pawn": "green1", "to": "e11"}])
    expect(page.locator("#lessons")).to_contain_text("1 of 1")

    page.goto("/me")
    expect(page.locator("[data-key=accuracy]")).to_contain_text("(1 of 1): A missed win.")
    assert flaws(page) == []


def test_a_move_is_taken_back_from_the_menu(visitors, site):
    player = site.host(bots="easy", position=groove(3)).do("start")
    page, before = visitors.enter(player), player.state
    player.do("act", **sensible(player.view)).until(lambda p: p.view["legal"])
    shows(page, player.state["ply"])
    key(page, "menu").click()
    button(page, "Take back my move (the game is then unrated)").click()
    player.until(lambda p: "take_back" not in p.view)
    agrees(page, before | {"ply": player.state["ply"]})
    expect(page.locator("#tray")).to_contain_text("3")
    player.do("resign")
    page.goto(f"/r/{player.room}/games/1#step={player.state['ply'] - 1}")
    expect(page.locator("#caption")).to_have_text("Zoé takes a move back.")


def test_the_home_page_suggests_a_lesson_then_a_puzzle_then_the_next_bot(visitors, site):
    page = visitors.open("/")
    expect(page.locator("#next a")).to_have_attribute("href", "/learn/groove")
    body = {"game": "groove", "name": "Zoé", "position": about_to_win(), "bots": "medium"}
    page.goto(f"/r/{page.request.post('/api/rooms', data=body).json()['room']}")
    twin(site, page).do("start").act(WINNING_MOVE)
    page.goto("/")
    page.locator("#next a[href='/puzzles/groove']").click()
    tap(key(page, "aid"))
    expect(key(page, "next")).to_be_visible()
    page.goto("/")
    expect(page.locator("#next")).to_have_text("Next: beat the hard bot at Groove")
    expect(page.locator("#friends")).to_be_in_viewport(ratio=1)
    page.locator("#next button").click()
    page.wait_for_url("**/r/*")
    assert twin(site, page).view["seats"]["yellow"]["bot"] == "hard"
