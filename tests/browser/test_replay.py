import json
import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.verify import verify
from tests.browser.fitting import CRAMPED, spilling, with_font
from tests.browser.hands import agrees, button, key, tap, twin
from tests.browser.harness import DESKTOP, HOME_NETWORK, PHONE, SIDEWAYS
from tests.browser.looks import flaws
from tests.support.clients import Site, synced
from tests.support.node import call
from tests.support.scenes import (
    CAPTURE,
    WINNING_MOVE,
    about_to_win,
    finished,
    groove,
    play,
    sensible,
)
from tests.support.servers import wait_until


class Played:
    """A finished game, and what the server tells of it."""

    def __init__(self, site, room):
        self.room, self.path = room, f"/r/{room}/games/1"
        self.api = f"/api/rooms/{room}/games/1"
        self.record = site.get(self.api).json()
        self.frames = site.get(f"{self.api}/frames").json()["frames"]
        wait_until(lambda: site.get(f"{self.api}/analysis").status_code == 200, "the analysis")
        self.analysis = site.get(f"{self.api}/analysis").json()


@pytest.fixture(scope="module")
def loufok(server):
    """A whole game between beginners, so that it has mistakes."""
    with Site(server) as site:
        south, north = players = site.seated("loufok")
        south.do("start", nonce="abc123")
        north.until(lambda player: player.view["status"] == "playing")
        while south.view["status"] == "playing":
            actor = south if south.view["legal"] else north
            actor.do("act", **sensible(actor.view, "easy"))
            for player in players:
                player.sync()
        return Played(site, south.room)


def at_step(page, played, step):
    expect(page.get_by_role("slider")).to_have_value(str(step))
    agrees(page, played.frames[step]["state"])


def test_buttons_keys_slider_and_graph_move_through_the_game(visitors, loufok):
    page, last = visitors.open(loufok.path, size=DESKTOP), len(loufok.frames) - 1
    at_step(page, loufok, 0)
    for stroke, step in (("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(stroke)
        at_step(page, loufok, step)
    for name, step in (("last", last), ("forward", last), ("back", last - 1), ("first", 0)):
        key(page, name).click(force=True)
        at_step(page, loufok, step)
    page.get_by_role("slider").fill("20")
    page.keyboard.press("ArrowRight")
    at_step(page, loufok, 21)
    chance = loufok.analysis["chances"][21]["south"]
    shown = page.locator(".legend b").first.inner_text()
    assert abs(int(shown.removesuffix("%")) - chance * 100) < 1
    width = page.locator(".graph").bounding_box()["width"]
    page.locator(".graph").click(position={"x": width * 9 / last, "y": 120})
    at_step(page, loufok, 9)
    assert flaws(page) == []


def test_it_plays_by_itself_pauses_and_stops_at_the_end(visitors, loufok):
    page, last = visitors.new(), len(loufok.frames) - 1
    page.clock.install(time=0)
    page.goto(loufok.path)
    page.get_by_role("slider").fill(str(last - 4))
    page.clock.pause_at(3600)
    button(page, "Play").click()
    button(page, "Pause").click()
    page.clock.run_for(60_000)
    at_step(page, loufok, last - 3)
    button(page, "Play").click()
    page.clock.run_for(60_000)
    at_step(page, loufok, last)
    button(page, "Play").click()
    at_step(page, loufok, 0)


def test_the_replay_is_usable_while_the_analysis_is_computed(visitors, loufok):
    page = visitors.new()
    page.route("**/analysis", lambda route: route.fulfill(status=202, json={"done": 3, "total": 9}))
    page.goto(loufok.path)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "3")
    tap(key(page, "forward"))
    at_step(page, loufok, 1)
    assert flaws(page) == []
    page.unroute("**/analysis")
    expect(page.locator(".graph polygon")).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_turning_points_and_mistakes_lead_to_their_steps(visitors, loufok):
    page = visitors.open(loufok.path, language="fr", size=PHONE)
    turns, mistakes = loufok.analysis["turning_points"], loufok.analysis["mistakes"]
    expect(page.locator(".flagpole")).to_have_count(len(turns))
    page.locator("#turns button").last.click()
    at_step(page, loufok, turns[-1]["frame"])
    expect(page.locator("#mistakes button")).to_have_count(len(mistakes))
    page.locator("#mistakes details").evaluate_all("all => all.forEach(d => d.open = true)")
    index, mistake = next(each for each in enumerate(mistakes) if "to" in each[1]["better"])
    page.locator("#mistakes button").nth(index).click()
    at_step(page, loufok, mistake["frame"] - 1)
    expect(page.locator(".board")).to_be_in_viewport()
    expect(page.locator(".mark[data-kind]")).to_have_count(len(mistake["marks"]))
    expect(page.locator("#caption")).to_contain_text(f"en {mistake['better']['to']}")
    expect(page.locator(".merits li")).to_have_count(2)
    assert flaws(page) == []
    key(page, "played").click()
    at_step(page, loufok, mistake["frame"])
    expect(page.locator(".hint-ring")).to_have_count(0)


def test_play_on_against_a_bot_starts_before_a_half_made_move(site, visitors, loufok):
    page = visitors.open(loufok.path)
    step = next(n for n, frame in enumerate(loufok.frames) if n > 9 and "position" not in frame)
    position = loufok.frames[step - 1]["position"]
    page.get_by_role("slider").fill(str(step))
    page.click("#play-on")
    expect(page.locator("dialog")).to_contain_text(f"just before, at step {step - 1}")
    assert flaws(page) == []
    key(page, "bots").click()
    expect(page.locator("body[data-mode=play]")).to_be_attached()
    view = twin(site, page).view
    assert view["you"] == position["turn"]
    assert {field: view["state"][field] for field in position} == position


def test_play_on_with_friends_needs_a_name_and_waits_for_them(site, visitors):
    page = visitors.open(f"/r/{finished(site, 4)[0].room}/games/1")
    page.click("#play-on")
    key(page, "friends").click()
    expect(page.locator("dialog .problem")).to_contain_text("Type a name")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Your side").select_option("blue")
    key(page, "friends").click()
    expect(page.locator("body[data-mode=lobby]")).to_be_attached()
    view = twin(site, page).view
    assert (view["custom"], view["seats"]["blue"]["name"], len(view["seats"])) == (True, "Ana", 4)


def test_the_record_is_downloaded_and_its_rolls_are_counted(visitors, loufok):
    page = visitors.open(loufok.path)
    expect(page.locator("#dice")).to_be_hidden()
    page.locator("#audit > summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert verify(json.loads(Path(download.value.path()).read_bytes())).game == "loufok"
    rolls = [entry for entry in loufok.record["log"] if entry["action"]["type"] == "roll"]
    counts = Counter(outcome for entry in rolls for _, outcome in entry["draws"])
    expect(page.locator(".faces b")).to_have_text([str(counts[face]) for face in range(6)])
    expect(page.locator(".verdict")).to_contain_text("can’t tell when it was sealed")
    expect(page.locator(".checks .unknown")).to_contain_text("no note of the seal")


def test_a_players_browser_checks_what_it_saw_on_plain_http(site, visitors):
    green, yellow = site.seated(position=groove())
    origin, page = site.url.replace("127.0.0.1", HOME_NETWORK), visitors.new()
    page.goto(f"{origin}/r/{green.room}#key={green.token}")
    key(page, "start").click()
    for player in (green, yellow):
        player.until(lambda p: p.view["status"] == "playing")
    play([green, yellow], 2)
    yellow.do("resign")
    page.get_by_role("link", name=re.compile("Replay")).click()
    expect(page.locator(".verdict")).to_contain_text("Yes.")
    expect(page.locator(".checks .sound")).to_have_count(5)
    assert page.evaluate("crypto.subtle") is None


def test_a_browser_that_only_watched_claims_less(visitors, loufok):
    page = visitors.open(loufok.path)
    seen = json.dumps({"commitment": loufok.record["fair"]["commitment"]})
    page.evaluate(f"seen => localStorage['tablee.fair.{loufok.room}.1'] = seen", seen)
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("as far as this browser can tell")
    expect(page.locator(".checks .unknown")).to_contain_text("added no random word")


def test_an_altered_record_is_reported(visitors, loufok):
    page, record = visitors.new(), json.loads(json.dumps(loufok.record))
    roll = next(n for n, entry in enumerate(record["log"]) if entry["action"]["type"] == "roll")
    record["log"][roll]["draws"][0][1] ^= 1
    page.route(f"**{loufok.api}", lambda route: route.fulfill(json=record))
    page.goto(loufok.path)
    expect(page.locator(".verdict")).to_contain_text("has been altered")
    expect(page.locator(".checks .wrong").first).to_contain_text(f"at step {roll} is not what")
    expect(page.locator(".graph")).to_be_visible()
    assert flaws(page) == []


def test_each_kind_of_alteration_is_named(loufok):
    fair = loufok.record["fair"]
    seen = {"commitment": fair["commitment"], "nonce": "abc123", "nonces": fair["nonces"]}

    def wrong(record=None, frames=loufok.frames, **memory):
        given = [loufok.record | (record or {}), frames, seen | memory]
        findings = call("replays/verify-dice.js", "({audit}, given) => audit(...given)", given)
        return [each["code"] for each in findings if each["result"] == "wrong"]

    assert wrong() == []
    assert wrong({"fair": fair | {"secret": "00" * 32}}) == ["secret_wrong", "draws_wrong"]
    assert wrong({"fair": fair | {"nonces": {}}}) == ["draws_wrong", "nonce_wrong"]
    assert wrong({"log": loufok.record["log"][:-1]}) == ["rolls_wrong"]
    assert wrong(frames=loufok.frames[::-1]) == ["rolls_wrong"]
    assert wrong({"log": [None]}) == wrong({"fair": None}) == ["form_wrong"]
    assert wrong(commitment="ff" * 32) == ["seen_wrong"]
    assert wrong(nonces={"south": "other"}) == ["nonce_wrong"]
    assert wrong(nonce="replaced before the start") == []


def test_a_game_has_a_page_before_its_end_and_a_replay_after_one_move(site, visitors):
    green, _ = site.playing(position=about_to_win())
    page = visitors.open(f"/r/{green.room}/games/1")
    expect(page.get_by_role("heading")).to_have_text("This game isn’t over yet")
    assert flaws(page) == []
    green.act(WINNING_MOVE)
    page.route("**/frames", lambda route: route.abort(), times=1)
    page.reload()
    button(page, "Try again").click()
    key(page, "last").click()
    expect(page.locator("#caption")).to_contain_text("Zoé has all four pawns on the finish line.")
    expect(page.locator("#dice")).to_contain_text("No die was rolled")
    expect(page.locator(".graph")).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_the_whole_viewer_fits_a_phone(visitors, loufok, size):
    page = visitors.open(loufok.path, size=size)
    agrees(page, loufok.frames[0]["state"])
    for part in (".board", "#transport", "#caption", ".hand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_reload_keeps_the_step_and_enter_plays_on(visitors, loufok):
    page = visitors.open(f"{loufok.path}#step=7")
    at_step(page, loufok, 7)
    page.get_by_role("slider").fill("12")
    page.reload()
    at_step(page, loufok, 12)
    page.click("#play-on")
    page.get_by_label("Your name").press("Enter")
    expect(page.locator("body[data-mode=play]")).to_be_attached()


def test_a_stand_ins_move_is_not_told_as_the_persons(site, visitors):
    played = Played(site, finished(site)[0].room)
    page, frames = visitors.new(), [played.frames[0], played.frames[1] | {"by": "bot"}]
    page.route("**/frames", lambda route: route.fulfill(json={"frames": frames}))
    page.goto(f"{played.path}#step=1")
    expect(page.locator("#caption")).to_contain_text("Zoé’s stand-in bot brings pawn 1")
    expect(page.locator("#merit")).not_to_contain_text("this win")


@pytest.mark.parametrize(("size", "font"), CRAMPED)
def test_the_replay_fits_a_large_font_and_a_short_screen(visitors, loufok, size, font):
    page = with_font(visitors.open(loufok.path, size=size, language="fr"), font)
    expect(page.locator(".graph")).to_be_visible()
    assert spilling(page) == []


def test_the_story_tells_alliances_and_play_on_keeps_the_rules(site, visitors):
    position = groove(4, 1, green1="f6", green2="g11", red1="f7", yellow1="e3", yellow2="e2")
    rules = {"goal": 3, "victory": "allies"}
    green, red, yellow, blue = table = site.playing(position=position, rules=rules)
    green.do("alliance", op="offer", seat="red", rounds=3, strikes={"green": "blue"})
    red.do("alliance", op="accept", seat="green")
    yellow.do("alliance", op="offer", seat="blue")
    blue.do("alliance", op="accept", seat="yellow")
    green.do("act", ply=0, action=CAPTURE, betray=True)
    play(synced(table), 6)
    for player in table:
        player.do("resign")
    page = visitors.open(f"/r/{green.room}/games/1")
    story = page.locator("#alliances button")
    expect(story.nth(0)).to_contain_text("Allies for 3 rounds. Zoé hits")
    expect(story.nth(1)).to_contain_text(re.compile(r"Zoé betrays .* gets \d+%, against \d+% with"))
    expect(page.locator(".ribbon")).to_have_count(2)
    expect(page.locator("#chances-title")).to_have_text("Chance of finishing first")
    story.nth(1).click()
    expect(page.locator("#caption")).to_contain_text("Zoé betrays")
    assert flaws(page) == []
    page.click("#play-on")
    key(page, "bots").click()
    expect(page.locator("body[data-mode=play]")).to_be_attached()
    assert twin(site, page).view["rules"] == rules
