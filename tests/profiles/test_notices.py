import json

import psycopg
import pytest
from pydantic import ValidationError

from app.notices import courier, push
from app.notices.courier import Courier
from app.notices.push import Pusher
from app.platform.settings import Settings
from tests.support.clients import Browser, Site
from tests.support.post import MailServer, PushService
from tests.support.scenes import ROLL, sensible
from tests.support.servers import FakeTime, ProcessServer, ThreadServer, wait_until
from tests.tournaments.test_tournaments import Evening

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
def smtp(post, site):
    site.server.deliver(30 * DAY)  # Earlier tests' games have their last words.
    post[1].mails.clear()
    return post[1]


class Pair:
    """Zoé is at the table. Li has joined, subscribed if there is a service, and gone."""

    def __init__(self, site, service=None, language="en", **body):
        self.li = Browser(site, "Li", **{"Accept-Language": language})
        self.zoe = Browser(site).host(**{"pace": "slow", **body})
        self.room = self.zoe.room
        self.li.post(f"/api/rooms/{self.room}/join", name="Li")
        if service:
            assert self.li.post("/api/me/push", **service.subscription("li")).status_code == 201
        self.zoe.by_hand().do("start", first="green")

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
    assert [each["to"] for each in service.pushes] == ["laptop"]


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
    seat = browser.host(players=4, bots="easy", pace="slow")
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
    smtp.mails[:] = [mail for mail in smtp.mails if "Confirm" in mail["Subject"]]
    token = smtp.link().partition("#confirm=")[2]
    assert Browser(site).post("/api/me/adopt", token=token).status_code == 401
    assert site.post("/api/mail/confirm", token=token).status_code == 200
    smtp.mails.clear()


def test_one_mail_for_each_waiting_turn_until_one_click_stops_them(site, smtp):
    pair = Pair(site, clock=2 * DAY)
    confirmed(site, pair.li, smtp, " Li <Li.One@Example.org> ")
    pair.zoe_plays()
    site.server.deliver()
    site.server.deliver(30 * HOUR)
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


@pytest.mark.parametrize("mail", [True, False], ids=["mail", "no mail"])
@pytest.mark.parametrize("pushes", ["working", "refused", "hanging", "none"])
@pytest.mark.parametrize("page", ["open", "hidden", "closed"])
def test_whom_each_kind_of_notice_reaches_and_how(
    site, service, smtp, monkeypatch, page, pushes, mail
):
    li = Browser(site, "Li")
    own, zoe = li.host(pace="slow"), site.host(pace="slow", clock=2 * DAY)
    if mail:
        confirmed(site, li, smtp, f"{page}.{pushes}@example.org")
    if pushes != "none":
        li.post("/api/me/push", **service.subscription("li"))
    if pushes in ("refused", "hanging"):
        service.answers += [(status, {}) for status in (403, 406, 500) * 20]
    if pushes == "hanging":
        monkeypatch.setattr(push, "PATIENCE", 0.02)
        service.open.clear()

    def leave(client):
        if page != "closed":
            return show(client, hidden=page == "hidden")
        client.close()
        attendance = site.server.registry.loaded[client.room].attendance
        return wait_until(lambda: client.person not in attendance, "Li to go")

    def told(title, seconds=0):
        site.server.deliver(seconds)
        by_push = page != "open" and pushes == "working"
        by_mail = page != "open" and mail and not by_push
        assert service.titles == [title] * by_push
        assert [each["Subject"].partition(" · ")[0] for each in smtp.mails] == [title] * by_mail
        service.pushes.clear()
        smtp.mails.clear()

    try:
        leave(own)
        site.join(own.room, "Sam")
        told("Everyone is ready: start the game")
        leave(seat := li.join(zoe.room))
        zoe.by_hand().do("start", first=zoe.seat)
        told("The game has started")
        zoe.do("chat", text="psst", to=seat.seat)
        told("Zoé whispered to you")
        zoe.act(ROLL).do("act", **sensible(zoe.view))
        told("Your turn")
        told("Your time is running out", 36 * HOUR)
        zoe.do("resign")
        told("You won!")
        site.server.advance(61)
        zoe.do("rematch")
        told("Zoé wants to play again")
        noor = site.host(name="Noor", players=4, pace="slow")
        seat = li.join(noor.room)
        noor.do("bot", seat="yellow", level="easy").do("bot", seat="blue", level="easy")
        noor.do("start", first=noor.seat)
        leave(seat)
        noor.do("alliance", op="offer", seat=seat.seat)
        told("Noor offers you an alliance")
    finally:
        li.request("DELETE", "/api/me")
        service.answers += [(403, {})] * 99  # For the requests that still hang.
        service.open.set()


def show(client, hidden):
    client.socket.send(json.dumps({"type": "ping", "hidden": hidden}))
    while client.receive()["type"] != "pong":
        pass


def test_someone_is_away_only_while_all_their_pages_are_hidden(site, service):
    pair = waiting_for_li(site, service, pace="live")
    phone, laptop = pair.li.open(pair.room, hidden=True), pair.li.open(pair.room)
    for page, hidden, count in ((laptop, False, 0), (laptop, True, 1), (phone, False, 1)):
        show(page, hidden)
        pair.zoe.do("chat", text="psst", to="yellow")
        site.server.deliver()
        assert (len(service.pushes), pair.zoe.view["seats"]["yellow"]["online"]) == (count, True)


def test_a_push_that_reaches_one_browser_is_enough(site, service, smtp):
    pair = waiting_for_li(site, service)
    confirmed(site, pair.li, smtp, "two.browsers@example.org")
    pair.li.share_with(Browser(site)).post("/api/me/push", **service.subscription("laptop"))
    service.answers.append((403, {}))
    pair.zoe_plays()
    site.server.deliver()
    site.server.deliver(HOUR)
    assert (service.titles, smtp.mails) == (["Your turn"], [])


def test_whispers_are_mailed_once_a_day_and_a_live_game_never(site, smtp):
    for pace, count in (("live", 0), ("slow", 2)):
        pair = Pair(site, pace=pace)
        confirmed(site, pair.li, smtp, f"{pace}@example.org")
        for seconds in (0, HOUR, HOUR, DAY):
            pair.zoe.do("chat", text="psst", to="yellow")
            site.server.deliver(seconds)
        assert sum("whispered" in mail["Subject"] for mail in smtp.mails) == count


def test_a_service_that_hangs_holds_up_neither_mail_nor_another_service(
    site, service, smtp, monkeypatch
):
    monkeypatch.setattr(courier, "AT_ONCE", 1)
    with PushService() as other:
        origins = f"{service.origin},{other.origin}"
        pusher = site.server.site[Courier].pusher
        settings = pusher._settings.model_copy(update={"push_origins": origins})
        monkeypatch.setattr(pusher, "_settings", settings)
        stuck, free = waiting_for_li(site, other), waiting_for_li(site, service)
        confirmed(site, stuck.li, smtp, "stuck@example.org")
        other.open.clear()
        for _ in range(6):
            stuck.zoe.do("chat", text="psst", to="yellow")
        stuck.zoe_plays()
        site.server.advance(1)
        free.zoe_plays()
        wait_until(lambda: "Your turn" in service.titles, "the other service's push")

        def mailed():
            site.server.advance(30)
            return any("Your turn" in mail["Subject"] for mail in smtp.mails)

        wait_until(mailed, "the mail")
        assert (other.requests, other.pushes) == (1, [])
        stuck.li.request("DELETE", "/api/me")
    site.server.deliver()


def test_all_who_play_a_slow_round_are_mailed(site, smtp):
    evening = Evening(site, people=0, pace="slow")
    for name in ("ann", "bob", "cy", "di"):
        browser = Browser(site)
        browser.post(f"{evening.path}/join", name=name)
        confirmed(site, browser, smtp, f"{name}@example.org")
    evening.start()
    site.server.deliver()
    assert sorted(mail["To"].partition("@")[0] for mail in smtp.mails) == ["ann", "bob", "cy", "di"]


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


def test_strangers_bring_three_confirmations_and_then_one_a_day_however_they_spell(site, smtp):
    for count in (3, 4):
        for address in ("a.b@example.org", "ab+1@example.org", "AB@example.org", "ab@example.org"):
            browser = Browser(site)
            browser.host()
            answer = browser.post("/api/me/email", address=address)
            assert (answer.status_code, answer.json()) == (202, {})
            site.server.deliver(HOUR)
        assert len(smtp.mails) == count
        site.server.deliver(DAY)
    for typed in ("ab", "a@b@example.org", "a@example.org\r\nBcc: c@example.org"):
        assert browser.post("/api/me/email", address=typed).json()["code"] == "bad_address"


@pytest.mark.parametrize("then", ["nothing", "/api/me/email", "/api/me"])
def test_a_stranger_who_asks_three_times_leaves_the_owner_a_link_of_their_own(site, smtp, then):
    stranger, owner, address = Browser(site), Browser(site), f"owner{len(then)}@example.org"
    for browser in (stranger, owner):
        browser.host()
    answers = [stranger.post("/api/me/email", address=address).json() for _ in range(4)]
    assert answers == [{}, {}, {}, {"enough": True}]
    site.server.deliver()
    if then != "nothing":
        assert stranger.request("DELETE", then).status_code == 204
    site.server.deliver(22 * HOUR)
    assert owner.post("/api/me/email", address=address).json() == {}
    site.server.deliver(HOUR)
    assert len(smtp.mails) == 3
    token = smtp.link().partition("#confirm=")[2]
    for _ in range(2):
        assert owner.post("/api/mail/confirm", token=token).status_code == 200
    assert owner.get("/api/me")["email"]["address"] == address
    assert "email" not in stranger.get("/api/me")
    assert stranger.post("/api/mail/confirm", token=token).status_code == 401
    owner.request("DELETE", "/api/me/email")
    confirmed(site, owner, smtp, address)


def test_a_link_that_was_mailed_to_another_address_proves_nothing(site, smtp):
    browser = Browser(site)
    browser.host()
    browser.post("/api/me/email", address="not.mine@example.org")
    site.server.deliver()
    browser.post("/api/me/email", address="mine@example.org")
    site.server.deliver()
    browser.post("/api/mail/confirm", token=smtp.link().partition("#confirm=")[2])
    assert browser.get("/api/me")["email"]["address"] == "mine@example.org"


def test_whatever_strangers_ask_the_latest_mail_signs_its_owner_in(site, smtp):
    lost, address = Browser(site), "li.four@example.org"
    room = lost.host().room
    confirmed(site, lost, smtp, address)

    def ask(times=1):
        for _ in range(times):
            assert site.post("/api/mail/signin", address=address).json() == {}
            site.server.deliver()
        return smtp.link().partition("#link=")[2]

    first = ask()
    ask(25)
    assert ["within a day" in mail.get_content() for mail in smtp.mails] == [False] * 4 + [True]
    assert Browser(site).post("/api/me/adopt", token=first).status_code == 200
    site.server.deliver(20 * HOUR)
    for count in (5, 6):
        new = Browser(site)
        new.post("/api/me/adopt", token=ask())
        assert (new.rooms, len(smtp.mails)) == ([room], count)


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
