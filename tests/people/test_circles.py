"""A circle: its members, tables, notices and season, and how the one identity reaches it."""

import pytest

from app.circles import members
from tests.support.clients import Browser
from tests.support.club import Club, give_address
from tests.support.stored import everything_stored


class Circle:
    def __init__(self, site, *names, title="Family"):
        self.people = [Browser(site, name) for name in names]
        self.made = self.people[0].post("/api/circles", title=title, name=names[0]).json()
        self.id, self.ids = self.made["circle"], {self.people[0]: self.made["member"]}
        self.path = f"/api/circles/{self.id}"
        for browser in self.people[1:]:
            self.join(browser)

    def join(self, browser):
        answer = browser.post(f"{self.path}/join", name=browser.name).json()
        self.ids[browser] = answer.get("member")
        return answer.get("code")

    def about(self, browser):
        return f"{self.path}/members/{self.ids[browser]}"

    def column(self, field, browser=None):
        rows = (browser or self.people[0]).get(self.path)["members"]
        return {row["name"]: row.get(field) for row in rows}


def code(response):
    return response.json()["code"] if response.content else response.status_code


def test_its_link_or_its_code_lets_anyone_join_once_and_only_members_look(site):
    circle = Circle(site, "Ann", "Bob")
    assert circle.made.keys() == {"circle", "url", "code", "member"}
    site.server.advance(20 * 86400)
    for text in (circle.made["code"], circle.id, f"Join us: {circle.made['url']}."):
        assert site.post("/api/destination", text=text).json() == {"path": f"/c/{circle.id}"}
    circle.join(circle.people[1])
    assert circle.column("played") == {"Ann": 0, "Bob": 0}
    body = {"game": "groove", "name": "Cy", "title": "Cup", "rounds": 1, "circle": circle.id}
    refused = [site.post(path, **body) for path in ("/api/rooms", "/api/tournaments")]
    assert {(r.status_code, code(r)) for r in (*refused, site.get(circle.path))} == {
        (403, "not_member")
    }
    assert code(site.post("/api/circles/nowhere/join", name="Cy")) == "no_such_circle"
    assert code(site.post("/api/circles", title=" ", name="Cy")) == "bad_request"


def test_it_shows_the_tables_that_wait_or_play_and_counts_their_results(site):
    circle = Circle(site, "Ann", "Bob")
    ann, bob = circle.people

    def tables():
        return [(t["room"], t["status"], t.get("you")) for t in bob.get(circle.path)["tables"]]

    host, elsewhere = ann.host(circle=circle.id), ann.host(bots="easy")
    elsewhere.do("start").do("resign")
    assert tables() == [(host.room, "waiting", None)]
    assert circle.id not in "".join(host.frames)
    guest = bob.join(host.room)
    host.do("start")
    assert tables() == [(host.room, "playing", "yellow")]
    host.do("resign")
    assert tables() == []
    assert (circle.column("played"), circle.column("won")) == (
        {"Ann": 1, "Bob": 1},
        {"Ann": 0, "Bob": 1},
    )
    guest.do("rematch")
    assert tables() == [(host.room, "waiting", "yellow")]


def test_those_invited_or_else_all_are_told_by_push_or_mail(site, pushes, smtp):
    circle = Circle(site, "Ann", "Bob", "Cy")
    ann, bob, cy = circle.people
    for browser in (ann, bob):
        browser.post("/api/me/push", **pushes.subscription(browser.name))
    for browser in (bob, cy):
        give_address(browser, smtp, f"{browser.name}.{circle.id}@example.org")

    def told():
        site.server.deliver(1)
        site.server.deliver(1)
        found = [(push["to"], push["title"]) for push in pushes.pushes]
        found += [("mail", mail["Subject"]) for mail in smtp.mails]
        del pushes.pushes[:], smtp.mails[:]
        return found

    told()
    ann.host(circle=circle.id)
    opened = "Ann has opened a game"
    assert told() == [("Bob", opened), ("mail", f"{opened} · Groove, in Family")]
    challenge = ann.host(circle=circle.id, invite=[circle.ids[bob]], clock=30)
    challenge.close()
    assert told() == [("Bob", "Ann challenges you")]
    waiting = [
        [(t["room"], t["clock"]) for t in b.get("/api/me/circles")["invitations"]]
        for b in (bob, cy)
    ]
    assert waiting == [[(challenge.room, 30)], []]
    bob.post(f"{circle.path}/tables/{challenge.room}/decline")
    assert bob.get("/api/me/circles")["invitations"] == []
    ann.host(circle=circle.id, bots="easy")
    assert told() == []
    for _ in range(5):
        ann.host(circle=circle.id, invite=[circle.ids[cy]])
    assert len(told()) == 3
    Club(site, by=ann, circle=circle.id)
    assert told()[0] == ("Bob", "Ann is holding a tournament")
    for wrong in ({"invite": ["nobody"], "circle": circle.id}, {"invite": [circle.ids[bob]]}):
        assert code(ann.post("/api/rooms", game="groove", name="Ann", **wrong)) == "bad_request"


def test_any_organiser_removes_a_member_who_stays_out_until_readmitted(site):
    circle = Circle(site, "Ann", "Bob", "Cy")
    ann, bob, cy = circle.people
    assert code(bob.request("DELETE", circle.about(cy))) == "not_host"
    assert code(ann.request("DELETE", f"{circle.path}/members/%00")) == "not_found"
    assert code(bob.request("PATCH", circle.about(bob), json={"organiser": True})) == "not_host"
    assert code(ann.request("PATCH", circle.about(ann), json={"organiser": False})) == "not_allowed"
    assert code(ann.request("PATCH", circle.about(bob), json={"organiser": True})) == 204
    removed = circle.about(cy)
    assert code(bob.request("DELETE", removed)) == 204
    assert (cy.get(circle.path)["code"], circle.join(cy)) == ("not_member", "removed")
    ann.post(f"{removed}/readmit")
    ann.request("PATCH", circle.path, json={"closed": True})
    assert circle.join(cy) == "circle_closed"
    ann.request("PATCH", circle.path, json={"closed": False})
    assert circle.join(cy) is None


def test_erasing_takes_the_name_and_the_title_and_the_last_member_takes_the_circle(site):
    circle = Circle(site, "Founder7", "Bob", title="Title7")
    ann, bob = circle.people
    bob.post(f"{circle.path}/reports", person=circle.ids[ann])
    assert all(word in str(ann.get("/api/me/export")) for word in ("Founder7", "Title7"))
    ann.request("DELETE", "/api/me")
    assert not any(word in everything_stored(site) for word in ("Founder7", "Title7"))
    assert circle.column("organiser", bob) == {"Bob": True}
    bob.request("DELETE", circle.about(bob))
    assert site.get(f"/c/{circle.id}").status_code == 404


def test_the_operator_reaches_a_member_who_cannot_undo_it(site, operate):
    circle = Circle(site, "Ann", "Rude")
    bob = circle.people[1]
    operate("rename", circle.made["url"], "Polite", circle.ids[bob])
    assert code(bob.request("PATCH", circle.about(bob), json={"name": "Rude"})) == "not_allowed"
    bob.request("DELETE", circle.about(bob))
    circle.join(bob)
    assert circle.column("won").keys() == {"Ann", "Polite"}
    operate("block_person", circle.id, circle.ids[bob], 1)
    assert bob.get(circle.path)["code"] == "blocked"
    operate("delete", circle.id)
    assert circle.people[0].get("/api/me/circles")["circles"] == []


def test_a_circle_and_a_profile_have_limits(site, monkeypatch):
    assert members.MAX_MEMBERS >= 500
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    monkeypatch.setattr(members, "MAX_CIRCLES", 1)
    circle = Circle(site, "Ann", "Bob")
    assert circle.join(Browser(site)) == "limit_reached"
    assert Circle(site, "Cy").join(circle.people[0]) == "limit_reached"


@pytest.mark.parametrize("founded", [False, True])
def test_a_circle_holds_a_season_and_a_season_founds_one_if_it_has_none(site, founded):
    circle = Circle(site, "Orla")
    held = {} if founded else {"circle": circle.id}
    club = Club(site, "Ann", "Bob", by=circle.people[0], **held)
    ann, bob = club.phones
    room = club.play(ann, bob)
    first = club.again()
    club.play(ann, bob)
    link = ann.get(f"{club.path}/me").get("circle")
    assert (link is not None) == founded
    circle.path = f"/api/circles/{link or circle.id}"
    for phone in club.phones:
        circle.join(phone)
    assert circle.column("points") == {"Ann": 4, "Bob": 0, "Orla": None}
    assert len(ann.get(circle.path)["tournaments"]) == 2
    route, level = f"{first}/tables/{room}", {"places": {"green": 1, "yellow": 1}}
    assert code(bob.request("PUT", route, json=level)) == "not_host"
    club.organiser.request("PATCH", circle.about(bob), json={"organiser": True})
    assert bob.request("PUT", route, json=level).is_success
    assert (circle.column("points")["Ann"], circle.column("won")["Ann"]) == (2.5, 1)
