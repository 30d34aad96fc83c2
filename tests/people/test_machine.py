"""Profiles, rooms, circles, tournaments and the operator, crossed at random on a real server.

The test keeps its own idea of who is who, and holds the server to it after every step.
"""

import itertools
import os
import random

import pytest

from app.admin.orders import Orders
from app.admin.tools import Tools
from app.results.service import Results
from engine.verify import verify
from tests.support.clients import Browser, bearer
from tests.support.club import Club, give_address, sign_in
from tests.support.scenes import play_two_turns_each
from tests.support.servers import FakeTime
from tests.support.stored import everything_stored

SEEDS, STEPS = (range(40), 150) if os.environ.get("SOAK") else (range(1), 90)


class Human:
    def __init__(self):
        self.browsers, self.people, self.words = [], set(), set()
        self.address, self.taken_from = None, set()
        self.role, self.members = None, set()


class World:
    def __init__(self, site, smtp, seed):
        self.site, self.smtp, self.chance = site, smtp, random.Random(seed)
        self.numbers = itertools.count(1000 * seed)
        self.humans, self.rooms, self.tables, self.editions = [], [], [], []
        self.browsers, self.tokens, self.guests, self.gone = [], {}, {}, set()
        """`tokens` has the person that each opens, or None. `guests` has each one's browser."""
        founder, self.in_circle = Browser(site), set()
        self.circle = founder.post("/api/circles", title="Club", name="Orla").json()["circle"]
        self.club = Club(site, rounds=3, by=founder, circle=self.circle)
        self.editions.append(self.club.path)

    def word(self, human):
        """A text that nobody else has."""
        human.words.add(word := f"word{next(self.numbers)}x")
        return word

    def browser(self, human):
        self.browsers.append(browser := Browser(self.site))
        human.browsers.append(browser)
        return browser

    def someone(self, new=0.0):
        known = [human for human in self.humans if human.browsers]
        if known and (self.chance.random() >= new or len(self.browsers) > 9):
            human = self.chance.choice(known)
            return human, self.chance.choice(human.browsers)
        self.humans.append(human := Human())
        self.browser(human).post("/api/me/learnt", learnt=[self.word(human)])
        return human, human.browsers[0]

    def owner(self, person):
        return next(
            (human for human in self.humans if person in human.people | human.members), None
        )

    def note(self, human, answer):
        person = answer.get("person") or answer["entrant"]
        human.people.add(person)
        self.tokens[answer["token"]] = person

    def end_tokens(self, people):
        self.tokens |= {token: None for token, person in self.tokens.items() if person in people}

    def keep_only(self, human, kept):
        human.browsers[:] = kept
        self.end_tokens(human.people)

    def merge(self, source, target, browser):
        if source is target:
            return
        parted = [
            one for one, other in ((source, target), (target, source)) if one in other.taken_from
        ]
        for former in parted:
            former.browsers[:] = [each for each in former.browsers if each is browser]
        target.browsers += source.browsers
        target.people |= source.people
        target.words |= source.words
        target.members |= source.members
        target.role = min(target.role, source.role, key=["removed", "member", None].index)
        target.address = target.address or source.address
        self.humans.remove(source)
        target.taken_from = (target.taken_from | source.taken_from) - {source, target}
        for human in self.humans:
            human.taken_from = {target if each is source else each for each in human.taken_from}
        if parted:
            self.end_tokens(target.people)

    def erased(self, human):
        self.gone |= human.words
        self.end_tokens(human.people)
        self.humans.remove(human)

    def seated(self, room):
        """A socket for each seat of a room, if each has a person who can open it."""
        view, players = self.view(room), []
        for who in view["seats"].values():
            human = self.owner(who.get("person"))
            browser = self.guests.get(who.get("person")) or (
                human and human.browsers and human.browsers[0]
            )
            if not browser:
                return []
            players.append(browser.open(room, person=who["person"]))
        return players

    def view(self, room):
        return self.site.get(f"/api/rooms/{room}").json()

    def members(self):
        return self.club.organiser.get(f"/api/circles/{self.circle}")["members"]

    def operate(self, act, *arguments):
        return self.site.server.run(getattr(self.site.server.site[Tools], act)(*arguments))

    # The steps. Each gives whether it could be taken.

    def step_make_a_room(self):
        if len(self.rooms) > 3:
            return False
        (host, hosts), (other, others) = self.someone(0.5), self.someone(0.5)
        body = {"name": self.word(host), "title": self.word(host)}
        body["circle"] = self.circle if host.role == "member" else None
        made = hosts.post("/api/rooms", game="groove", **body)
        self.in_circle |= {made.json()["room"]} if body["circle"] else set()
        self.note(host, made.json())
        self.rooms.append(room := made.json()["room"])
        if other is host:
            self.humans.append(other := Human())
        joined = others.post(f"/api/rooms/{room}/join", name=self.word(other)).json()
        self.note(other, joined)
        if not other.browsers:
            self.guests[joined["person"]] = others
        return True

    def step_play(self):
        rooms = [room for room in self.rooms + self.tables if self.view(room)["status"] != "over"]
        players = self.seated(self.chance.choice(rooms)) if rooms else []
        if not players:
            return False
        for player in players:
            player.attempt("ready")
        for player in players:
            player.attempt("start")
        for player, other in zip(players, players[::-1], strict=True):
            player.do("chat", text=self.word(self.owner(player.person)), to=other.seat)
        if self.chance.random() < 0.8:
            play_two_turns_each([player.sync() for player in players])
        loser, winner = self.chance.sample(players, 2)
        loser.do("resign")
        winner.attempt("rematch")
        return True

    def step_join_the_circle(self):
        human, browser = self.someone(0.3)
        answer = browser.post(f"/api/circles/{self.circle}/join", name=self.word(human)).json()
        assert answer.get("code") == ("removed" if human.role == "removed" else None)
        human.role = human.role or "member"
        human.members |= {answer["member"]} if "member" in answer else set()
        return True

    def step_go_from_the_circle(self):
        human, browser = self.someone()
        if human.role != "member":
            return False
        path = f"/api/circles/{self.circle}"
        asker, human.role = self.chance.choice([(browser, None), (self.club.organiser, "removed")])
        assert asker.request("DELETE", f"{path}/members/{browser.get(path)['you']}").is_success
        return True

    def step_add_a_device(self):
        human, browser = self.someone()
        return len(self.browsers) < 12 and browser.share_with(self.browser(human))

    def step_merge(self):
        (target, giver), (source, taker) = self.someone(), self.someone()
        giver.share_with(taker)
        self.merge(source, target, taker)
        return source is not target

    def step_use_an_address(self):
        human, browser = self.someone(0.3)
        known = [each for each in self.humans if each.address]
        if known and self.chance.random() < 0.7:
            target = self.chance.choice(known)
            self.site.server.advance(0)
            if sign_in(browser, self.smtp, target.address).status_code != 200:
                return False  # It has had its mails for the day.
            self.merge(human, target, browser)
        else:
            human.address = f"{self.word(human)}@example.org"
            give_address(browser, self.smtp, human.address)
        return True

    def step_sign_out(self):
        human, browser = self.someone()
        assert browser.request("DELETE", "/api/me/devices").status_code == 204
        self.keep_only(human, [browser])
        return True

    def step_enter(self):
        human, browser = self.someone(0.6)
        answer = browser.post(f"{self.club.path}/join", name=self.word(human), unless_here=True)
        return answer.is_success and not self.note(human, answer.json())

    def step_organise(self):
        club, view = self.club, self.club.view
        if view["status"] == "over":
            club.again()
            self.editions.append(club.path)
        elif "open" in view:
            club.organiser.post(f"{club.path}/call")
        elif (answer := club.organiser.post(f"{club.path}/rounds")).is_success:
            self.tables += [table["room"] for table in answer.json()["tables"]]
        else:
            return False
        return True

    def step_correct(self):
        path = self.chance.choice(self.editions)
        tables = [table for table in self.tables_of(path) if "places" in table]
        if tables:
            places = {seat: self.chance.randint(1, 2) for seat in ("green", "yellow")}
            route = f"{path}/tables/{self.chance.choice(tables)['room']}"
            assert self.club.organiser.request("PUT", route, json={"places": places}).is_success
        return tables

    def step_give_back(self):
        entrants = [row["entrant"] for row in self.club.view["standings"] if "erased" not in row]
        if not entrants:
            return False
        entrant = self.chance.choice(entrants)
        former, path = self.owner(entrant), self.club.path
        answer = self.club.organiser.post(f"{path}/entrants/{entrant}/link").json()
        self.humans.append(given := Human())
        former.people.remove(entrant)
        given.taken_from = {former, *former.taken_from}
        former.words = set()  # Some have gone with the seat, and some have stayed.
        self.end_tokens({entrant})
        self.note(given, answer)
        human, browser = self.someone(0.5)
        if "code" in browser.get(f"{path}/me") and self.chance.random() < 0.8:
            assert browser.post(f"{path}/adopt", token=answer["token"]).is_success
            self.merge(given, human, browser)
        return True

    def step_report(self):
        human, browser = self.someone()
        return browser.post(f"{self.club.path}/reports", note=self.word(human)).is_success

    def step_erase(self):
        human, browser = self.someone()
        assert browser.request("DELETE", "/api/me").status_code == 204
        self.erased(human)
        return True

    def step_operate(self):
        places = [
            (room, who.get("person"))
            for room in self.rooms
            for who in self.view(room)["seats"].values()
        ]
        places += [(self.club.id, row["entrant"]) for row in self.club.view["standings"]]
        places += [(self.circle, row["member"]) for row in self.members()]
        places = [(place, person) for place, person in places if self.owner(person)]
        if not places:
            return False
        place, person = self.chance.choice(places)
        human, act = self.owner(person), self.chance.choice(["rename", "erase", "block"])
        if act == "rename":
            self.operate("rename", place, name := self.word(human), person)
            shown = [
                who
                for room in self.rooms + self.tables
                for who in self.view(room)["seats"].values()
            ]
            shown += [{**row, "person": row["entrant"]} for row in self.club.view["standings"]]
            shown += [{**row, "person": row["member"]} for row in self.members()]
            assert {who["name"] for who in shown if self.owner(who.get("person")) is human} == {
                name
            }
        elif act == "erase":
            self.operate("erase", place, person)
            self.erased(human)
        else:
            for hours, code in ((1, "blocked"), (0, None)):
                self.operate("block_person", place, person, hours)
                self.site.server.run(self.site.server.site[Orders].poll())
                assert all(each.get(self.club.path).get("code") == code for each in human.browsers)
        return True

    def step_restart(self):
        self.site.server.restart()
        return True

    # What must hold after each.

    def check_credentials(self):
        for browser in self.browsers:
            own = {
                who for human in self.humans if browser in human.browsers for who in human.people
            }
            own |= {
                guest
                for guest, host in self.guests.items()
                if host is browser and self.owner(guest)
            }
            opened = {
                who
                for path in self.editions
                for who in browser.get(f"{path}/me").get("entrants", ())
            }
            listed = browser.get("/api/me/rooms")["rooms"]
            for room in listed:
                me = browser.get(f"/api/rooms/{room['room']}/me")
                opened |= {me["person"], *(who["person"] for who in me["device"])}
            assert opened <= own
            for room, seats in self.seats.items():
                assert (room in [each["room"] for each in listed]) == bool(own & seats)
        places = [f"/api/rooms/{room}" for room in self.seats] + self.editions
        for token, person in self.chance.sample(
            list(self.tokens.items()), min(4, len(self.tokens))
        ):
            for me in (
                self.site.get(f"{place}/me", headers=bearer(token)).json() for place in places
            ):
                assert "code" in me or [me.get("person")] == [person] or me["entrants"] == [person]

    def check_the_erased(self):
        stored = everything_stored(self.site)
        assert [word for word in self.gone if word in stored] == []

    def tables_of(self, path):
        rounds = range(1, self.site.get(path).json()["round"] + 1)
        return [
            table for n in rounds for table in self.site.get(f"{path}/rounds/{n}").json()["tables"]
        ]

    def check_results(self):
        games = {
            (room, game["number"]): game
            for room, view in self.views.items()
            for game in view.get("games", ())
        }
        for (room, number), game in games.items():
            record = self.site.get(f"/api/rooms/{room}/games/{number}").json()
            assert all(
                record[field] == game[field] for field in ("winner", "winners", "places", "seats")
            )
            assert verify(record).winner == game["winner"]
            assert set(game["winners"]) in ({s for s, p in game["places"].items() if p == 1}, set())
        for human in self.humans:
            told = (
                human.browsers[0].get("/api/me/games?limit=100")["games"]
                if human.browsers
                else None
            )
            theirs = {
                (*key, s)
                for key, g in games.items()
                for s, who in g["seats"].items()
                if who["person"] in human.people
            }
            assert told is None or {(g["room"], g["number"], g["seat"]) for g in told} == theirs
            for past in told or ():
                game, own = games[past["room"], past["number"]], past["seats"][past["seat"]]
                assert (past["places"], "won" in past) == (
                    game["places"],
                    past["seat"] in game["winners"],
                )
                assert ("rated" in past) == ("unrated" not in own)
                assert own.get("unrated") in (
                    "same_person",
                    game["seats"][past["seat"]].get("unrated"),
                )
        season = {}
        for path in self.editions:
            points = {}
            for table in (table for table in self.tables_of(path) if "places" in table):
                game = games[table["room"], 1]
                assert (table["places"], table.get("winners", [])) == (
                    game["places"],
                    game["winners"],
                )
                for seat, entrant in table["seats"].items():
                    other = next(place for each, place in game["places"].items() if each != seat)
                    earned = (other > game["places"][seat]) + (other == game["places"][seat]) / 2
                    earned += seat in game["winners"]
                    points[entrant] = points.get(entrant, 0) + earned * (
                        "absent" not in game["seats"][seat]
                    )
            for row in self.site.get(path).json()["standings"]:
                season[row["entrant"]] = season.get(row["entrant"], 0) + row["points"]
                assert row["points"] == points.get(row["entrant"], 0)
                assert row.get("season", row["points"]) == season[row["entrant"]]

    def check_the_circle(self):
        members = self.members()
        rows = {self.owner(row["member"]): row for row in members}
        inside = [human for human in self.humans if human.role == "member"]
        assert (rows.keys(), len(members)) == ({None, *inside}, 1 + len(inside))
        games = [
            g for room in {*self.in_circle, *self.tables} for g in self.views[room].get("games", ())
        ]
        for human in self.humans:
            for browser in human.browsers[-1:] if self.chance.random() < 0.2 else ():
                you = browser.get(f"/api/circles/{self.circle}").get("you")
                assert you == rows.get(human, {}).get("member")
            won = [
                seat in game["winners"]
                for game in games
                for seat, who in game["seats"].items()
                if who["person"] in human.people and "absent" not in who
            ]
            if human in inside:
                assert (rows[human]["played"], rows[human]["won"]) == (len(won), sum(won))

    def check(self):
        self.site.close_sockets()
        self.site.server.deliver(1)
        self.site.server.run(self.site.server.site[Results].poll())
        self.views = {room: self.view(room) for room in self.rooms + self.tables}
        self.seats = {
            room: {who.get("person") for who in view["seats"].values()}
            for room, view in self.views.items()
        }
        self.check_credentials()
        self.check_the_erased()
        self.check_results()
        self.check_the_circle()


WEIGHTS = {"play": 5, "enter": 4, "organise": 4, "make_a_room": 2, "give_back": 2, "correct": 2}
WEIGHTS["join_the_circle"] = 3
KINDS = [name.removeprefix("step_") for name in vars(World) if name.startswith("step_")]


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_each_is_one_person_with_one_result(own_site, new_database, smtp, seed):
    site = own_site(database_url=new_database(), time=FakeTime(frozen=True), **smtp.settings)
    world, taken = World(site, smtp, seed), []
    while len(taken) < STEPS:
        (kind,) = world.chance.choices(KINDS, [WEIGHTS.get(kind, 1) for kind in KINDS])
        try:
            if getattr(world, f"step_{kind}")():
                taken.append(kind)
                world.check()
        except AssertionError as error:
            error.add_note(f"at {kind}, after {taken}")
            raise
    assert len(set(taken)) >= len(KINDS) - 2
