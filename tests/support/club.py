"""Browsers at a tournament, and signing in by mail."""

from tests.support.clients import Browser
from tests.support.scenes import play_two_turns_each


class Club:
    def __init__(self, site, *names, title="Club", organiser="Orla", by=None, **body):
        self.site, self.organiser, self.entrants = site, by or Browser(site, organiser), {}
        body = {"title": title, "name": organiser, "game": "groove", "rounds": 2, **body}
        self.id = self.organiser.post("/api/tournaments", **body).json()["tournament"]
        self.phones = [self.join(Browser(site, name)) for name in names]

    @property
    def path(self):
        return f"/api/tournaments/{self.id}"

    @property
    def view(self):
        return self.site.get(self.path).json()

    def row(self, phone):
        return next(r for r in self.view["standings"] if r["entrant"] == self.entrants[phone])

    def join(self, phone):
        self.entrants[phone] = phone.post(f"{self.path}/join", name=phone.name).json()["entrant"]
        return phone

    def start(self):
        self.site.server.deliver(1)
        return [
            table["room"] for table in self.organiser.post(f"{self.path}/rounds").json()["tables"]
        ]

    def play(self, winner, loser):
        """A rated round of one table. Gives its room."""
        (room,) = self.start()
        seats = [winner.open(room), loser.open(room)]
        play_two_turns_each(seats)
        seats[1].do("resign")
        self.site.server.deliver()
        return room

    def give_back(self, phone):
        return self.organiser.post(f"{self.path}/entrants/{self.entrants[phone]}/link").json()[
            "token"
        ]

    def correct(self, room, **places):
        return self.organiser.request("PUT", f"{self.path}/tables/{room}", json={"places": places})

    def again(self):
        """Go on to the next edition. Gives the path of this one."""
        self.organiser.post(f"{self.path}/finish")
        before, self.id = self.path, self.organiser.post(f"{self.path}/again").json()["tournament"]
        return before


def mailed_token(site, smtp):
    site.server.deliver()
    return smtp.link().rpartition("=")[2]


def give_address(browser, smtp, address):
    assert browser.post("/api/me/email", address=address).status_code == 202
    return browser.post("/api/mail/confirm", token=mailed_token(browser.site, smtp))


def sign_in(browser, smtp, address):
    browser.post("/api/mail/signin", address=address)
    return browser.post("/api/me/adopt", token=mailed_token(browser.site, smtp))
