import psycopg
import pytest
from pydantic import ValidationError

from app.notices.push import Pusher
from app.settings import Settings
from tests.support.clients import Browser, Site
from tests.support.post import MailServer, PushService
from tests.support.scenes import ROLL, sensible
from tests.support.servers import FakeTime, ProcessServer, ThreadServer, wait_until

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture(scope="module")
def post():
    with PushService() as pushes, MailServer() as mails:
        yield pushes, mails


@pytest.fixture(scope="module")
def protocol_server(new_database, tmp_path_factory, post):
    settings = {"push_origins": post[0].origin, "contact": "club@example.org", **post[1].settings}
    folder, time = tmp_path_factory.mktemp("server"), FakeTime(frozen=True)
    with ThreadServer(folder, time=time, database_url=new_database(), **settings) as running:
        yield running


@pytest.fixture
def service(post):
    post[0].pushes.clear()
    post[0].answers.clear()
    post[0].requests = 0
    return post[0]


@pytest.fixture
def smtp(post):
    post[1].mails.clear()
    return post[1]


class Pair:
    """Zoé is at the table. Li has joined, subscribed if there is a service, and gone."""

    def __init__(self, site, service=None, language="en", **body):
        self.li = Browser(site, "Li", **{"Accept-Language": language})
        self.zoe = Browser(site).host(**{"pace": "slow", **body})
        self.room = self.zoe.room
        self.li.post(f"/api/rooms/{self.room}/join", name="Li", autoplay=True)
        if service:
            assert self.li.post("/api/me/push", **service.subscription("li")).status_code == 201
        self.zoe.do("start", first="green")

    def zoe_plays(self):
        self.zoe.until(lambda p: p.view["legal"]).act(ROLL).do("act", **sensible(self.zoe.view))
        self.zoe.until(lambda p: (p.state["turn"], p.state["phase"]) == ("yellow", "move"))

    def li_plays(self):
        back = self.li.open(self.room)
        back.do("act", **sensible(back.view)).close()
        self.zoe.until(lambda p: p.view["legal"] and not p.view["seats"]["yellow"]["online"])


def waiting_for_li(site, service, **body):
    pair = Pair(site, service, **body)
    site.server.deliver()
    service.pushes.clear()
    service.requests = 0
    return pair


def test_a_real_choice_is_pushed_once_signed_and_in_the_readers_language(site, service):
    pair = Pair(site, service, "fr")
    site.server.deliver()
    pair.zoe_plays()
    site.server.deliver(HOUR)
    assert service.titles == ["La partie a commencé", "À vous de jouer"]
    start, turn = service.pushes
    assert (turn["url"], turn["body"]) == (f"{site.url}/r/{pair.room}", "Groove avec Zoé")
    assert (turn["tag"], turn["claims"]["sub"]) == (start["tag"], "mailto:club@example.org")
    site.server.restart()
    assert site.get("/api/push").json() == {"key": turn["key"]}


def test_a_whisper_an_ending_and_a_rematch_are_pushed_without_their_words(site, service):
    pair = waiting_for_li(site, service)
    for command, fields in (("chat", {"text": "psst", "to": "yellow"}), ("resign", {})):
        pair.zoe.do(command, **fields)
        site.server.deliver(60)
    pair.zoe.do("rematch")
    site.server.deliver()
    assert service.titles == ["Zoé whispered to you", "You won!", "Zoé wants to play again"]
    assert "psst" not in str(service.pushes)


def test_an_offer_is_pushed_unless_its_sender_is_muted(site, service):
    host, li = Browser(site).host(players=4), Browser(site, "Li")
    seat = li.join(host.room)
    host.do("bot", seat="yellow", level="easy").do("bot", seat="blue", level="easy")
    li.post("/api/me/push", **service.subscription("li"))
    host.do("start", first="green")
    for muted, rounds in ((True, 1), (False, 2)):
        seat.do("mute", person=host.person, muted=muted).close()
        host.until(lambda p: not p.view["seats"]["red"]["online"])
        host.do("alliance", op="offer", seat="red", rounds=rounds)
        site.server.deliver()
        seat = li.open(host.room)
        host.sync()
    assert service.titles == ["Zoé offers you an alliance"]


def test_one_reminder_comes_before_the_clock_runs_out_and_an_outage_moves_it(site, service):
    waiting_for_li(site, service, clock=2 * DAY).zoe_plays()
    site.server.deliver()
    site.server.restart(outage=DAY)
    site.server.deliver(36 * HOUR - 1)
    assert service.titles == ["Your turn"]
    site.server.deliver(1)
    site.server.deliver(HOUR)
    assert service.titles == ["Your turn", "Your time is running out"]


def test_someone_who_has_the_room_open_is_told_only_if_they_leave_without_playing(site, service):
    pair = waiting_for_li(site, service)
    looking = pair.li.open(pair.room)
    pair.zoe_plays()
    site.server.deliver(120)
    assert service.titles == []
    looking.close()
    pair.zoe.until(lambda p: not p.view["seats"]["yellow"]["online"])
    site.server.deliver(60)
    assert service.titles == ["Your turn"]


def test_a_failure_is_tried_again_no_sooner_than_asked_even_after_a_restart(site, service):
    pair = waiting_for_li(site, service)
    service.answers += [(429, {"Retry-After": "120"}), (503, {})]
    pair.zoe_plays()
    site.server.deliver()
    site.server.restart()
    site.server.deliver(119)
    assert service.requests == 1
    site.server.deliver(1)
    site.server.deliver(3)
    assert (service.requests, service.titles) == (2, [])
    site.server.deliver(1)
    assert service.titles == ["Your turn"]


def test_a_notice_whose_turn_has_been_played_is_dropped(site, service):
    pair = waiting_for_li(site, service)
    service.answers.append((500, {}))
    pair.zoe_plays()
    site.server.deliver()
    pair.li_plays()
    site.server.deliver(HOUR)
    assert (service.requests, service.titles) == (1, [])


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_ends_and_each_browser_is_told_of_its_own(site, service, status):
    pair = waiting_for_li(site, service)
    laptop = pair.li.share_with(Browser(site))
    assert ("push" in pair.li.get("/api/me"), "push" in laptop.get("/api/me")) == (True, False)
    service.answers.append((status, {}))
    pair.zoe_plays()
    site.server.deliver()
    assert "push" not in pair.li.get("/api/me")
    laptop.post("/api/me/push", **service.subscription("laptop"))
    pair.zoe.do("resign")
    site.server.deliver()
    assert [push["to"] for push in service.pushes] == ["laptop"]


def test_a_push_goes_to_no_other_origin_not_even_by_a_redirect(site, service):
    pair = waiting_for_li(site, service)
    with PushService() as other:
        sound, host = service.subscription("x"), service.origin.removeprefix("http://")
        for subscription in (
            other.subscription("x"),
            sound | {"endpoint": other.origin.replace("//", f"//{host}@")},
            sound | {"endpoint": f"https://{host}/x"},
            sound | {"endpoint": "\n"},
            sound | {"keys": {"p256dh": "AAAA", "auth": sound["keys"]["auth"]}},
            {},
        ):
            refusal = pair.li.post("/api/me/push", **subscription)
            assert (refusal.status_code, refusal.json()["code"]) == (422, "bad_endpoint")
        service.answers.append((307, {"Location": f"{other.origin}/x"}))
        pair.zoe_plays()
        site.server.deliver(HOUR)
        assert (service.requests, other.requests) == (1, 0)


def test_a_service_that_hangs_delays_no_game(site, service):
    pair = waiting_for_li(site, service)
    service.open.clear()
    try:
        pair.zoe_plays()
        wait_until(lambda: service.requests, "the push")
        pair.li_plays()
    finally:
        service.open.set()
    assert pair.zoe.act(ROLL).state["phase"] == "move"
    site.server.deliver()


def test_bots_play_in_a_slow_room_with_nobody_there_even_after_a_restart(site, service):
    browser = Browser(site)
    seat = browser.host(players=4, bots="easy", pace="slow", autoplay=True)
    browser.post("/api/me/push", **service.subscription("zoe"))
    seat.do("start", first="red")
    site.server.restart()
    site.server.deliver(60)
    site.server.deliver(60)
    state = site.get(f"/api/rooms/{seat.room}").json()["state"]
    assert (state["turn"], state["phase"], service.titles[-1]) == ("green", "move", "Your turn")


def test_two_processes_send_each_push_once_and_a_kill_loses_none(postgres, tmp_path, service):
    settings = {"database_url": postgres.new_database(), "push_origins": service.origin}
    with (
        ProcessServer(tmp_path, **settings) as first,
        ProcessServer(tmp_path, **settings) as second,
        Site(first) as site,
    ):
        pair = Pair(site, service)
        wait_until(lambda: service.pushes, "the start")
        for turn in range(2):
            pair.zoe_plays()
            wait_until(lambda turn=turn: len(service.pushes) >= turn + 2, "the push")
            pair.li_plays()
        assert service.titles == ["The game has started", "Your turn", "Your turn"]
        service.open.clear()
        pair.zoe.do("resign")
        wait_until(lambda: service.requests == 4, "the push to be under way")
        for server in (first, second):
            server.kill()
        service.open.set()
        with psycopg.connect(settings["database_url"]) as db:  # As when its lease has run out.
            assert db.execute("UPDATE outbox SET due = 0").rowcount == 1
        first.start()
        wait_until(lambda: len(service.pushes) == 5, "the push to be sent again")
    again, once_more = service.pushes[3:]
    assert (again["title"], again["tag"]) == (once_more["title"], once_more["tag"])


def confirmed(site, browser, smtp, address):
    assert browser.post("/api/me/email", address=address).status_code == 202
    site.server.deliver()
    token = smtp.link().partition("#confirm=")[2]
    assert Browser(site).post("/api/me/adopt", token=token).status_code == 401
    assert site.post("/api/mail/confirm", token=token).status_code == 200
    smtp.mails.clear()


def test_one_mail_for_each_waiting_turn_until_one_click_stops_them(site, smtp):
    pair = Pair(site, clock=2 * DAY)
    confirmed(site, pair.li, smtp, " Li <Li.One@Example.org> ")
    pair.zoe_plays()
    site.server.deliver()
    site.server.deliver(40 * HOUR)
    (mail,) = smtp.mails
    assert (mail["To"], mail["Subject"]) == ("li.one@example.org", "Your turn · Groove with Zoé")
    assert (smtp.link(), mail["List-Unsubscribe-Post"]) == (
        f"{site.url}/r/{pair.room}",
        "List-Unsubscribe=One-Click",
    )
    stop = mail["List-Unsubscribe"].strip("<>")
    assert (site.get(stop).status_code, pair.li.get("/api/me")["email"]["turns"]) == (200, True)
    assert site.request("POST", stop, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    pair.li_plays()
    pair.zoe_plays()
    site.server.deliver()
    assert len(smtp.mails) == 1


def test_mail_is_for_those_whom_push_cannot_reach(site, service, smtp):
    pair = waiting_for_li(site, service)
    confirmed(site, pair.li, smtp, "li.two@example.org")
    pair.zoe_plays()
    site.server.deliver()
    assert (service.titles, smtp.mails) == (["Your turn"], [])
    pair.li_plays()
    service.answers.append((410, {}))
    pair.zoe_plays()
    site.server.deliver()
    assert len(smtp.mails) == 1


def test_a_stranger_gets_three_mails_at_most(site, smtp):
    for address in ("a.b@example.org", "ab+1@example.org", "AB@example.org", "ab@example.org"):
        browser = Browser(site)
        browser.host()
        assert browser.post("/api/me/email", address=address).status_code == 202
        site.server.deliver(DAY)
    assert len(smtp.mails) == 3
    for typed in ("ab", "a@b@example.org", "a@example.org\r\nBcc: c@example.org"):
        assert browser.post("/api/me/email", address=typed).json()["code"] == "bad_address"


def test_a_sign_in_link_brings_a_profile_back_and_tells_nobody_who_is_known(site, smtp):
    lost, new = Browser(site), Browser(site, Host="evil.example")
    room = lost.host().room
    confirmed(site, lost, smtp, "li.three@example.org")
    answers = [
        new.post("/api/mail/signin", address=f"{who}@example.org") for who in ("LI.three", "x")
    ]
    assert {(answer.status_code, answer.text) for answer in answers} == {(202, "{}")}
    site.server.deliver()
    origin, _, token = smtp.link().partition("/me#link=")
    assert (len(smtp.mails), origin) == (1, site.url)
    new.post("/api/me/adopt", token=token)
    assert new.rooms == [room]


@pytest.mark.parametrize("contact", ["me@localhost", "me @example.org", "http://example.org", "me"])
def test_a_contact_that_a_push_service_would_refuse_is_refused_at_start(contact):
    with pytest.raises(ValidationError, match="real address"):
        Settings(contact=contact)


def test_the_default_origins_are_the_browsers_own_services():
    allows = Pusher(Settings(), None).allows
    assert allows("https://web.push.apple.com/x") and allows("https://FCM.googleapis.com:443/x")
    for host in ("push.apple.com.example.org", "xpush.apple.com", "fcm.googleapis.com:8443"):
        assert not allows(f"https://{host}/x")
