"""Slow games between two people who come only when told: one by push, and one by mail.

A lost notice would stop their game for good.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from app.notices.courier import LEASE, STILL_THERE
from bench.soak.errand import Errand
from tests.support.clients import Browser, Client, Site
from tests.support.post import MailServer, PushService
from tests.support.scenes import sensible
from tests.support.servers import PATIENCE, wait_until


class Letters(Errand):
    def __init__(
        self, sites: Sequence[Site], seed: int, service: PushService, smtp: MailServer
    ) -> None:
        super().__init__(sites, seed)
        self._people = {"green": Browser(sites[0], "Zoé"), "yellow": Browser(sites[0], "Li")}
        self._inboxes = {"green": service.pushes, "yellow": smtp.mails}
        self._turns = Counter[str]()
        self._begin()
        self._people["green"].post("/api/me/push", **service.subscription("zoe")).raise_for_status()
        self._people["yellow"].post("/api/me/email", address="li@example.org").raise_for_status()
        wait_until(lambda: smtp.mails, "the mail that confirms")
        token = smtp.link().partition("#confirm=")[2]
        sites[0].post("/api/mail/confirm", token=token).raise_for_status()

    def _begin(self) -> None:
        zoe, li = self._people.values()
        room = zoe.post("/api/rooms", game="groove", name="Zoé", pace="slow").json()["room"]
        li.post(f"/api/rooms/{room}/join", name="Li").raise_for_status()
        with closing(Client(li.site.url, room, headers=li.headers)) as guest:
            guest.by_hand()
        with closing(Client(zoe.site.url, room, headers=zoe.headers)) as host:
            host.by_hand().do("start", first="green")
        self._room, self._playing, self._read = room, "green", 0

    def step(self, site: Site) -> None:
        view = site.get(f"/api/rooms/{self._room}").raise_for_status().json()
        if view["status"] == "over":
            self._begin()
            return
        seat = view["state"]["actor"]
        if seat != self._playing:
            if len(self._inboxes[seat]) == self._read:
                return
            self._playing = seat
            self._turns[seat] += 1
        other = next(inbox for each, inbox in self._inboxes.items() if each != seat)
        with closing(Client(site.url, self._room, headers=self._people[seat].headers)) as client:
            while client.view["legal"]:
                self._read = len(other)
                client.attempt("act", **sensible(client.view, "easy"))

    def finished(self) -> int:
        return self._turns.total()

    def audit(self, database_url: str) -> str:
        before, longest = self._turns.copy(), (LEASE + STILL_THERE) / 1000 + PATIENCE
        wait_until(
            lambda: len(self._turns - before) == 2 or self.failure, "both to be told", longest
        )
        self.stop()
        return f"{self._turns['green']} turns are told by push and {self._turns['yellow']} by mail"
