"""A season of tournaments for three entrants, so that a bot fills a table in every round."""

from collections import Counter
from collections.abc import Sequence

from bench.soak.errand import Errand
from engine.game import Json
from tests.support.clients import Site, bearer
from tests.support.servers import wait_until
from tests.support.traffic import Player, audit_rooms

ROUNDS = 3
_EVENING = {"title": "Club", "name": "Orla", "game": "groove", "rules": {"goal": 2}}


class Season(Errand):
    def __init__(self, sites: Sequence[Site], seed: int) -> None:
        super().__init__(sites, seed)
        made = sites[0].post("/api/tournaments", rounds=ROUNDS, **_EVENING).json()
        self._organiser = bearer(made["token"])
        self._paths = [f"/api/tournaments/{made['tournament']}"]
        joined = [sites[0].post(f"{self._paths[0]}/join", name=name).json() for name in "ABC"]
        self._tokens = {each["entrant"]: each["token"] for each in joined}
        self._players: dict[tuple[str, str], Player] = {}
        self._closing = self._closed = False

    def step(self, site: Site) -> None:
        path = self._paths[-1]
        view = site.get(path).raise_for_status().json()
        if view["status"] == "over" and self._closing:
            self._closed = True
        elif view["status"] == "over":
            made = site.post(f"{path}/again", self._organiser).raise_for_status().json()
            self._paths.append(f"/api/tournaments/{made['tournament']}")
        elif "open" not in view:
            asked = f"{path}/rounds?round={view.get('round', 0) + 1}"
            assert site.post(asked, self._organiser).status_code in (201, 409)
        else:
            for table in view["tables"]:
                for entrant in table["seats"].values():
                    self._seat(table["room"], entrant)

    def _seat(self, room: str, entrant: str) -> None:
        if (room, entrant) not in self._players:
            place = {"room": room, "person": entrant, "token": self._tokens[entrant]}
            player = Player([site.url for site in self.sites], place, self.random.random())
            self._players[room, entrant] = player
            player.start()
        if failure := self._players[room, entrant].failure:
            raise failure

    def finished(self) -> int:
        return len(self._paths) - 1

    def audit(self, database_url: str) -> str:
        """Each entrant sat at one table a round, and has the points of those tables' games."""
        self._closing = True
        wait_until(lambda: self._closed or self.failure, "the last tournament to end")
        self.stop()
        players = list(self._players.values())
        wait_until(lambda: not any(each.is_alive() for each in players), "all to see their ends")
        site, seated = self.sites[0], set()
        audit_rooms(site, players, database_url)
        for path in self._paths:
            points = Counter[str]()
            for number in range(1, ROUNDS + 1):
                tables = site.get(f"{path}/rounds/{number}").json()["tables"]
                sitting = [(t["room"], who) for t in tables for who in t["seats"].values()]
                assert sorted(who for _, who in sitting) == sorted(self._tokens), "paired wrongly"
                seated.update(sitting)
                for table in tables:
                    points.update(_points(table, site.get(f"/api/rooms/{table['room']}").json()))
            counted = {row["entrant"]: row["points"] for row in site.get(path).json()["standings"]}
            assert counted == {who: points[who] for who in self._tokens}, "counted wrongly"
        assert seated == set(self._players), "a pairing was shown, and then changed"
        return f"{len(self._paths)} tournaments are paired and counted once"


def _points(table: Json, room: Json) -> dict[str, float]:
    winner = room["state"]["winner"]
    won = {
        seat: 2.0 * (seat == winner) if winner in room["seats"] else 0.5 for seat in room["seats"]
    }
    return {who: won[seat] for seat, who in table["seats"].items()}
