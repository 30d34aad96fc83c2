"""One person and one result, as the pages show them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, key, part, twin
from tests.browser.harness import DESKTOP
from tests.browser.looks import flaws
from tests.support.clients import Browser
from tests.support.club import Club
from tests.support.post import MailServer
from tests.support.scenes import WINNING_MOVE, about_to_win, groove, play_two_turns_each
from tests.support.servers import ThreadServer, wait_until
from tests.support.stored import everything_stored


@pytest.fixture(scope="module")
def smtp():
    with MailServer() as mails:
        yield mails


@pytest.fixture(scope="module")
def server(tmp_path_factory, smtp):
    with ThreadServer(tmp_path_factory.mktemp("server"), **smtp.settings) as running:
        yield running


def mail_form(page, smtp, name, address):
    """Send an address, and open the link that comes."""
    smtp.mails.clear()
    part(page, name).locator("input").fill(address)
    page.keyboard.press("Enter")
    wait_until(lambda: smtp.mails, "the mail")
    page.goto("about:blank")
    page.goto(smtp.link())


def test_a_lost_phone_comes_back_by_mail_then_through_the_organiser_and_erases_all(
    site, visitors, smtp
):
    club = Club(site, "Bob")
    (bob,), path = club.phones, f"/t/{club.id}"
    lost = visitors.open(path)
    lost.fill("[name=name]", "Philomène")
    lost.keyboard.press("Enter")
    expect(lost.locator("#own h2")).to_have_text("Philomène")
    lost.goto("/me")
    mail_form(lost, smtp, "address", "philo@example.org")
    button(lost, "Confirm").tap()
    expect(lost.get_by_text("philo@example.org")).to_be_visible()
    (first,) = club.start()
    lost.goto(f"/r/{first}")
    hers, his = twin(site, lost), bob.open(first)
    his.do("chat", text="an old whisper", to=hers.seat)

    second = visitors.open(f"/r/{first}")
    assert flaws(second) == []
    second.get_by_role("link", name="Already playing here? Sign in").tap()
    expect(part(second, "signin").locator("input")).to_be_focused()
    mail_form(second, smtp, "signin", "philo@example.org")
    assert flaws(second) == []
    second.get_by_role("switch", name="I have lost a device").tap()
    button(second, "It’s my profile").tap()
    expect(lost.get_by_text("no longer in this room")).to_be_visible()
    expect(second).to_have_url(re.compile(f"/r/{first}$"))
    expect(second.locator(".board")).to_be_visible()
    play_two_turns_each([twin(site, second), his.sync()])
    his.do("resign")
    expect(second.locator(".closing h2")).to_contain_text("You win!")
    second.goto("/me")

    (last,) = club.start()
    his = bob.open(last)
    link = club.organiser.post(f"{club.path}/entrants/{hers.person}/link").json()["url"]
    second.goto(link)
    expect(second).to_have_url(re.compile(f"/r/{last}$"))
    assert his.sync().chat[-1]["line"] == "given_back"
    assert "old whisper" not in second.request.get(f"/api/rooms/{first}/chat").text()
    assert lost.request.get(f"/api/rooms/{last}/me").status == 401
    expect(visitors.open(link).locator(".toast")).to_have_text(
        "That private link is no longer valid."
    )
    his.do("resign")
    expect(second.locator(".closing h2")).to_contain_text("You win!")

    second.goto("/me")
    expect(second.locator("#games .result")).to_have_text(["Won", "Won"])
    button(second, "Erase everything").tap()
    button(second, "Erase for good").tap()
    expect(second.locator(".toast")).to_have_text("Everything has been erased.")
    assert not re.search("Philom|philo@", everything_stored(site))
    assert [(row.get("erased"), row["points"]) for row in club.view["standings"]] == [
        (True, 4),
        (None, 0),
    ]


def test_a_seat_that_was_given_back_does_not_claim_to_erase_the_profile_that_it_left(
    site, visitors
):
    club = Club(site, "Bob")
    entrant = club.view["standings"][0]["entrant"]
    page = visitors.new()
    page.goto(club.organiser.post(f"{club.path}/entrants/{entrant}/link").json()["url"])
    expect(page.locator("#own h2")).to_have_text("Bob")
    page.goto("/me")
    expect(page.locator(".card").first).to_contain_text("is still on the other device")
    assert flaws(page) == []
    button(page, "Erase everything").tap()
    expect(page.locator("dialog[open]")).to_contain_text("your other device is not erased")
    button(page, "Erase for good").tap()
    expect(page.locator(".toast")).to_have_text("All that this device could open has been erased.")


def test_a_leader_who_resigned_is_named_the_winner_nowhere(site, visitors):
    position = groove(4, 1, **about_to_win(4)["pawns"] | {"red1": "g6"})
    green, red, *_ = site.playing(position=position)
    page, screen = visitors.enter(red), visitors.open(f"/r/{red.room}/tv", size=DESKTOP)
    green.do("resign")
    expect(page.locator(".closing h2")).to_contain_text("You win!")
    expect(page.locator(".closing p").first).to_contain_text(
        "Green bot has all four pawns on the finish line. Zoé resigned."
    )
    expect(screen.locator("p.news").first).to_contain_text("Li wins!")
    assert flaws(page) == []
    page.get_by_role("link", name="Replay and analysis").tap()
    expect(page.locator("h1")).to_have_text("Li wins at Groove")
    expect(page.locator("#caption")).to_contain_text("starts")
    page.get_by_role("slider").press("End")
    expect(page.locator("#caption")).to_contain_text("Green bot has all four pawns")


def test_the_history_and_the_score_say_what_happened(site, visitors):
    green, yellow = site.playing(position=about_to_win())
    page = visitors.enter(yellow, language="fr")
    green.act(WINNING_MOVE).do("leave")
    expect(page.locator(".running-score")).to_contain_text("Zoé 1")
    phone = Browser(site)
    phone.host(bots="easy").do("start", first="green").do("resign")
    page.goto(phone.post("/api/me/link").json()["url"])
    button(page, "C’est mon profil").tap()
    expect(page.locator("#games .result")).to_have_text(["Abandon"])
    expect(page.locator("#games")).to_contain_text("non cotée · trop peu de tours joués")
    assert flaws(page) == []


def test_erasing_on_a_tablet_says_how_far_it_reaches(site, visitors):
    page = visitors.enter(site.host(name="Wolfram"))
    page.goto("/me")
    button(page, "Erase everything").tap()
    expect(page.locator("dialog[open]")).to_contain_text("You opened 1 room here by a private link")
    button(page, "Erase for good").tap()
    expect(page.locator(".toast")).to_have_text("All that this device could open has been erased.")
    assert "Wolfram" not in everything_stored(site)


def test_a_temporary_host_is_offered_only_what_keeps_the_game_going(site, visitors, server):
    host, guest = site.seated()
    page = visitors.enter(guest)
    host.close()
    guest.until(lambda p: not p.view["seats"]["green"]["online"])
    server.advance(61)
    expect(key(page, "start")).to_be_enabled()
    expect(key(page, "remove")).to_have_count(0)
    expect(page.get_by_label("Clock")).to_have_count(0)


def test_lessons_and_the_streak_outlive_the_browsers_storage(visitors):
    page = visitors.open("/privacy")
    page.evaluate(
        """() => {
            const now = new Date();
            const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
            const streak = { day: day.toISOString().slice(0, 10), days: 3 };
            localStorage["tablee.puzzles.streak"] = JSON.stringify(streak);
        }"""
    )
    for _ in range(2):
        page.goto("/puzzles/groove")
        expect(page.locator("#streak")).to_contain_text("3")
        page.evaluate("localStorage.clear()")
