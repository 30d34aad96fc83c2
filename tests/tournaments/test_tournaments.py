import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from websockets.sync.client import connect

from app.platform.refusal import UnavailableError
from app.tournaments.rounds import Rounds
from engine.verify import verify
from tests.support.clients import Browser, Site, bearer, close_code
from tests.support.scenes import ROLL, sensible
from tests.support.servers import PATIENCE, ProcessServer, wait_until


class Evening:
    def __init__(self, site, people=4, **body):
        body = {"title": "Club", "name": "Orla", "game": "groove", "rounds": 2, **body}
        made = site.post("/api/tournaments", **body).json()
        self.site, self.made, self.path = site, made, f"/api/tournaments/{made['tournament']}"
        self.tokens = {}
        for number in range(people):
            self.join(f"P{number}")

    def join(self, name):
        place = self.site.post(f"{self.path}/join", name=name).json()
        self.tokens[place["entrant"]] = place["token"]
        return place["entrant"]

    def organise(self, path, method="POST", **body):
        return self.site.request(
            method, self.path + path, json=body, headers=bearer(self.made["token"])
        )

    @property
    def view(self):
        return self.site.get(self.path).json()

    @property
    def points(self):
        return {row["entrant"]: row["points"] for row in self.view["standings"]}

    def start(self):
        started = self.organise("/rounds")
        assert started.status_code == 201, started.text
        return started.json()["tables"]

    def sit(self, table, seat):
        return self.site.connect(table["room"], self.tokens[table["seats"][seat]])

    def green_wins(self, tables):
        for table in tables:
            self.sit(table, "yellow").do("resign")


def code_of(response):
    return response.status_code, response.json()["code"]


def test_a_whole_tournament_then_the_next_of_its_season(site):
    evening = Evening(site)
    assert evening.view["status"] == "waiting"
    entrant = bearer(next(iter(evening.tokens.values())))
    assert code_of(site.post(f"{evening.path}/rounds", entrant)) == (403, "not_host")
    assert code_of(site.post(f"{evening.path}/rounds")) == (401, "bad_token")
    for _ in range(2):
        tables = evening.start()
        assert code_of(evening.organise("/rounds")) == (409, "round_open")
        evening.green_wins(tables)
        site.server.deliver()
    view = evening.view
    assert (view["status"], [row["points"] for row in view["standings"]]) == ("over", [4, 2, 2, 0])
    assert code_of(evening.organise("/rounds")) == (409, "tournament_over")
    assert evening.sit(tables[0], "green").attempt("rematch") == "not_allowed"

    made = [evening.organise("/again").json()["tournament"] for _ in range(2)]
    assert made == [evening.view["next"]] * 2
    evening.path = f"/api/tournaments/{made[0]}"
    evening.green_wins(evening.start())
    site.server.deliver()
    assert sum(row["season"] for row in evening.view["standings"]) == 12


def test_rounds_start_by_themselves_and_followers_are_told(site):
    evening = Evening(site, auto=True, interval=30)
    url = f"{site.url.replace('http', 'ws')}/ws/tournaments/{evening.made['tournament']}"
    with connect(url, proxy=None) as socket:
        evening.green_wins(evening.start())
        site.server.deliver()
        site.server.deliver(29)
        assert evening.view["round"] == 1
        site.server.deliver(1)
        while (view := json.loads(socket.recv(PATIENCE))["view"])["round"] < 2:
            pass
    assert view == evening.view


def test_nobody_loses_a_turn_before_arriving_and_whoever_never_comes_forfeits(site):
    evening = Evening(site, clock=30)
    half, empty = evening.start()
    present = evening.sit(half, "yellow" if half["first"] == "green" else "green")
    site.server.deliver(299)
    view = present.sync().view
    assert (view["state"]["ply"], view["clock"], "stalled" in view) == (0, {"seconds": 30}, False)
    assert view["tournament"]["expected"] == [half["first"]]
    site.server.deliver(1)
    assert sorted(evening.points.values()) == [0, 0, 0, 2] and evening.points[present.person] == 2
    assert [row["entrant"] for row in evening.view["standings"] if "withdrawn" not in row] == [
        present.person
    ]
    verify(site.get(f"/api/rooms/{empty['room']}/games/1").json())
    back = half["seats"][half["first"]]
    path = f"{evening.path}/entrants/{back}"
    site.request("PATCH", path, json={"withdrawn": False}, headers=bearer(evening.tokens[back]))
    assert len(evening.start()) == 1


def test_a_late_player_gets_a_whole_turn_or_takes_over_from_the_bot(site):
    evening = Evening(site, players=4, clock=600)
    (table,) = evening.start()
    site.server.deliver(500)
    last = next(seat for seat in table["seats"] if seat != table["first"])
    seated = {seat: evening.sit(table, seat) for seat in table["seats"] if seat != last}
    site.server.deliver()
    assert seated[table["first"]].sync().view["clock"]["deadline"] == site.server.time() + 600_000
    site.server.deliver(100)
    late = evening.sit(table, last)
    assert (late.seat, late.view["tournament"]["absent"]) == (None, [last])
    assert (late.do("resume").seat, "absent" in late.view["tournament"]) == (last, False)


@pytest.mark.parametrize("by_itself", [False, True])
def test_a_round_ends_by_the_current_places(site, by_itself):
    evening = Evening(site, 2, limit=120)
    (table,) = evening.start()
    players = [evening.sit(table, seat) for seat in table["seats"]]
    site.server.deliver()
    leader = next(player for player in players if player.view["legal"])
    leader.act(ROLL).do("act", **sensible(leader.view))
    if by_itself:
        site.server.deliver(120)
    else:
        assert [act["act"] for act in evening.organise("/call").json()["acts"]] == ["call"]
    assert (evening.view["tables"][0]["called"], evening.points[leader.person]) == (True, 2)
    path = f"/api/rooms/{table['room']}/games/1"
    assert verify(site.get(path).json()).winner == leader.seat
    wait_until(lambda: site.get(f"{path}/analysis").status_code == 200, "the analysis")


def test_a_correction_counts_and_shows(site):
    evening = Evening(site, 2)
    (table,) = evening.start()
    path, swapped = f"/tables/{table['room']}", {"green": 2, "yellow": 1}
    assert code_of(evening.organise(path, "PUT", places=swapped)) == (409, "not_over")
    evening.green_wins([table])
    site.server.deliver()
    assert code_of(evening.organise(path, "PUT", places={"green": 1})) == (422, "bad_request")
    view = evening.organise(path, "PUT", places=swapped).json()
    assert (view["tables"][0]["corrected"], view["acts"][0]["act"]) == (True, "correct")
    assert evening.points[table["seats"]["yellow"]] == 2


def test_late_comers_leavers_namesakes_and_short_tables(site):
    evening = Evening(site, 2, players=4)
    (table,) = evening.start()
    added = evening.organise("/entrants", name="P0").json()
    (seat, leaver), (_, stayer) = table["seats"].items()
    evening.organise(f"/entrants/{stayer}", "PATCH", name="Renamed")
    evening.organise(f"/entrants/{leaver}", "PATCH", withdrawn=True)
    seats = site.get(f"/api/rooms/{table['room']}").json()["seats"]
    assert "bot" in seats[seat]
    assert [s["name"] for s in seats.values() if "bot" not in s] == ["Renamed"]
    path, own = f"{evening.path}/entrants/{leaver}", bearer(evening.tokens[leaver])
    assert site.request("PATCH", path, json={"withdrawn": False}, headers=own).status_code == 403
    evening.organise("/call")
    assert {*evening.start()[0]["seats"].values()} == {stayer, added["entrant"]}
    assert (
        next(r for r in evening.view["standings"] if r["entrant"] == added["entrant"])["tag"] == 2
    )


def test_a_profile_finds_its_table_and_a_lost_phone_is_replaced(site):
    evening, phone, new_phone = Evening(site, 1), Browser(site), Browser(site)
    entrant = phone.post(f"{evening.path}/join", name="Li").json()["entrant"]
    (table,) = evening.start()
    lost = phone.open(table["room"])
    assert (lost.person, phone.rooms) == (entrant, [table["room"]])
    token = evening.organise(f"/entrants/{entrant}/link").json()["token"]
    assert (close_code(lost.socket), phone.get(f"{evening.path}/me")["code"]) == (4401, "bad_token")
    new_phone.post(f"{evening.path}/adopt", token=token)
    new_phone.open(table["room"]).do("resign")
    assert new_phone.open(evening.start()[0]["room"]).person == entrant
    assert new_phone.get("/api/me/tournaments")["tournaments"][0]["title"] == "Club"

    assert new_phone.request("DELETE", "/api/me").status_code == 204
    assert "Li" not in json.dumps([evening.view, site.get(f"/api/rooms/{table['room']}").json()])


def test_a_lost_answer_to_a_join_enters_one_person(site):
    evening = Evening(site, 0)
    places = [
        site.post(f"{evening.path}/join", {"Idempotency-Key": "k"}, name="Li") for _ in range(2)
    ]
    (row,) = evening.view["standings"]
    for place in places:
        me = site.get(f"{evening.path}/me", headers=bearer(place.json()["token"])).json()
        assert me == {"entrants": [row["entrant"]]}


def test_a_round_that_was_cut_short_is_seated_once_after_a_restart(site, monkeypatch):
    evening, opening = Evening(site, 6), Rounds._open

    async def dying(self, tournament, number, table):
        await opening(self, tournament, number, table)
        raise UnavailableError

    monkeypatch.setattr(Rounds, "_open", dying)
    assert (evening.organise("/rounds").status_code, evening.view["tables"]) == (503, [])
    site.server.stop()
    monkeypatch.undo()
    site.server.start()
    site.server.deliver()
    tables = evening.view["tables"]
    assert [evening.sit(table, "green").view["status"] for table in tables] == ["playing"] * 3


def test_two_processes_pair_a_round_once_and_count_each_result_once(postgres, tmp_path):
    database = {"database_url": postgres.new_database()}
    with (
        ProcessServer(tmp_path, **database) as first,
        ProcessServer(tmp_path, **database) as second,
        Site(first) as one,
        Site(second) as other,
    ):
        evening = Evening(one, 8)
        organiser = bearer(evening.made["token"])
        with ThreadPoolExecutor(4) as pool:
            taps = list(
                pool.map(lambda s: s.post(f"{evening.path}/rounds", organiser), [one, other] * 2)
            )
        assert sorted(tap.status_code for tap in taps) == [201, 409, 409, 409]
        evening.green_wins(evening.view["tables"])
        first.kill()
        evening.site = other
        wait_until(lambda: "open" not in evening.view, "the results")
        assert (evening.view["round"], sorted(evening.points.values())) == (1, [0] * 4 + [2] * 4)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"title": " "}, "bad_request"),
        ({"rounds": 0}, "bad_request"),
        ({"players": 3}, "bad_request"),
        ({"name": ""}, "bad_name"),
        ({"rules": {"victory": "teams"}}, "bad_rules"),
    ],
)
def test_a_bad_tournament_is_refused(site, body, code):
    sound = {"title": "Club", "name": "Orla", "game": "groove", "rounds": 2}
    assert code_of(site.post("/api/tournaments", **sound | body)) == (422, code)


def test_whatever_the_organiser_does_the_evening_stays_sound(own_site):
    site = own_site()
    index = st.integers(0, 9)

    class Organiser(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.evening, self.seen = Evening(site, 3, rounds=3, clock=60), {}

        def pick(self, index):
            return list(self.evening.tokens)[index % len(self.evening.tokens)]

        @rule(path=st.sampled_from(["/rounds", "/rounds", "/call", "/finish"]))
        def tap(self, path):
            assert self.evening.organise(path).status_code < 500

        @rule()
        def someone_comes(self):
            added = self.evening.organise("/entrants", name="P0").json()
            self.evening.tokens |= {added["entrant"]: added["token"]} if "token" in added else {}

        @rule(
            who=index,
            change=st.sampled_from([{"withdrawn": True}, {"withdrawn": False}, {"name": "X"}]),
        )
        def change(self, who, change):
            assert (
                self.evening.organise(f"/entrants/{self.pick(who)}", "PATCH", **change).status_code
                < 500
            )

        @rule(who=index)
        def give_back(self, who):
            entrant = self.pick(who)
            self.evening.tokens[entrant] = self.evening.organise(
                f"/entrants/{entrant}/link"
            ).json()["token"]

        @rule(who=index)
        def resign(self, who):
            entrant = self.pick(who)
            for table in self.evening.view["tables"]:
                if entrant in table["seats"].values() and "places" not in table:
                    site.connect(table["room"], self.evening.tokens[entrant]).attempt("resign")

        @rule(seconds=st.sampled_from([0, 301]))
        def time_passes(self, seconds):
            site.server.deliver(seconds)

        @invariant()
        def nothing_is_paired_or_counted_twice(self):
            view = self.evening.view
            seated = [who for table in view["tables"] for who in table["seats"].values()]
            rooms = [table["room"] for table in view["tables"]]
            assert len(seated) == len(set(seated))
            assert self.seen.setdefault(view["round"], rooms) == rooms
            assert all(
                row["points"] <= 2 * row["played"] <= 2 * view["round"] for row in view["standings"]
            )

        def teardown(self):
            site.close_sockets()
            site.server.deliver(2 * 3600)
            assert "open" not in self.evening.view

    quick = settings(
        max_examples=8, stateful_step_count=15, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Organiser, settings=quick)


def test_erasing_and_withdrawing_follow_a_season(site):
    evening = Evening(site, 4, rounds=1)
    first, (eraser, troll, *_) = evening.path, evening.tokens
    evening.start()
    evening.organise(f"/entrants/{troll}", "PATCH", withdrawn=True)
    evening.organise("/call")
    evening.path = f"/api/tournaments/{evening.organise('/again').json()['tournament']}"
    site.request(
        "DELETE", f"{evening.path}/entrants/{eraser}", headers=bearer(evening.tokens[eraser])
    )
    assert "P0" not in site.get(first).text
    assert {*evening.start()[0]["seats"].values()} == evening.tokens.keys() - {eraser, troll}


def test_a_correction_gives_no_points_to_someone_who_never_came_and_stays_last(site):
    evening = Evening(site, 2, players=4)
    (table,) = evening.start()
    came, missing = table["seats"]
    evening.sit(table, came).do("erase")
    site.server.deliver()
    evening.organise("/call")
    places = dict.fromkeys(evening.view["order"], 2) | {came: 1}
    evening.organise(f"/tables/{table['room']}", "PUT", places=places)
    assert evening.points[table["seats"][missing]] == 0
    assert evening.view["standings"][0]["name"] == "Anonymous"
