"""Standings, histories and ratings all read a table's verdict."""

import itertools
import shutil

import pytest
from sqlalchemy import select

from app.admin.tools import Tools
from app.platform.db import engines
from app.results.ratings import Rating, after_game
from engine.registry import GAMES
from engine.verify import verify
from tests.support import schema
from tests.support.clients import Browser
from tests.support.club import Club
from tests.support.scenes import play_two_turns_each
from tests.support.servers import ROOT


def ratings(browser):
    return [game["rating"] for game in browser.games]


def test_a_tournament_with_no_rules_plays_the_standard_preset(site):
    assert Club(site).view["rules"] == GAMES["groove"].presets["standard"].options
    assert Club(site, rules={}).view["rules"] == {}


def test_nobody_wins_a_game_that_they_did_not_come_to(site):
    club = Club(site, "Ann", "Bob")
    (room,) = club.start()
    site.server.deliver(300)
    (game,) = site.get(f"/api/rooms/{room}").json()["games"]
    assert (game["winners"], [who["absent"] for who in game["seats"].values()]) == ([], [True] * 2)
    assert verify(site.get(f"/api/rooms/{room}/games/1").json()).winner == "draw"
    assert "no winner" in site.get(f"/r/{room}/games/1").text
    for phone in club.phones:
        assert (club.row(phone)["points"], "won" in phone.games[0]) == (0, False)


def test_a_no_show_is_behind_whoever_came_when_the_round_is_called(site):
    club = Club(site, "Ann", "Bob")
    (room,) = club.start()
    came = club.phones[0].open(room)
    site.server.deliver()
    club.organiser.post(f"{club.path}/call")
    assert (
        came.sync().view["games"][0]["winners"] == club.view["tables"][0]["winners"] == [came.seat]
    )


def test_a_correction_reaches_the_room_histories_ratings_and_the_next_edition(site):
    club, as_it_should_be = Club(site, "Ann", "Bob"), Club(site, "Ann", "Bob")
    ann, bob = club.phones
    room = club.play(ann, bob)
    club.play(ann, bob)
    as_it_should_be.play(*as_it_should_be.phones[::-1])
    as_it_should_be.play(*as_it_should_be.phones)
    site.get(f"/api/rooms/{room}/games/1")
    first, watching = club.id, ann.open(room)
    club.again()
    assert club.row(bob)["season"] == 0

    second, club.id = club.id, first
    seat = bob.open(room).seat
    assert club.correct(room, **{seat: 1, watching.seat: 2}).status_code == 200
    record = site.get(f"/api/rooms/{room}/games/1").json()
    assert watching.sync().view["games"][0]["winners"] == record["winners"] == [seat]
    assert (verify(record).winner, record["corrected"]) == (seat, True)
    assert [("won" in game, "corrected" in game) for game in bob.games] == [(0, 0), (1, 1)]
    assert list(map(ratings, club.phones)) == list(map(ratings, as_it_should_be.phones))
    club.id = second
    assert club.row(bob)["season"] == club.row(ann)["season"] == 2


def test_a_table_whose_room_is_gone_can_still_be_corrected(site):
    club = Club(site, "Ann", "Bob")
    room = club.play(*club.phones)
    seats = [phone.games[0]["seat"] for phone in club.phones]
    site.server.run(site.server.site[Tools].delete(room))
    club.correct(room, **dict(zip(seats, (2, 1), strict=True)))
    assert (club.row(club.phones[1])["points"], club.phones[1].games[0]["won"]) == (2, True)


def test_the_schedule_stays_when_someone_withdraws(site):
    club, met = Club(site, "Ann", "Bob", "Cy", "Di", rounds=3), []
    bob = club.entrants[club.phones[1]]
    for number in range(3):
        club.start()
        met += [frozenset(table["seats"].values()) for table in club.view["tables"]]
        club.organiser.post(f"{club.path}/call")
        if not number:
            club.organiser.request("PATCH", f"{club.path}/entrants/{bob}", json={"withdrawn": True})
    others = set(club.entrants.values()) - {bob}
    assert all(met.count(frozenset(pair)) == 1 for pair in itertools.combinations(others, 2))
    assert sum(len(table) == 1 for table in met) == 2


def test_whoever_never_had_a_table_is_unranked_and_a_bot_is_an_average_opponent(site):
    club = Club(site, "Ann", "Bob", "Cy", "Di", rounds=1)
    gone, losers = club.phones.pop(), {}
    club.organiser.request(
        "PATCH", f"{club.path}/entrants/{club.entrants[gone]}", json={"withdrawn": True}
    )
    club.start()
    for table in club.view["tables"]:
        loser = next(p for p in club.phones if club.entrants[p] in table["seats"].values())
        loser.open(table["room"]).do("resign")
        losers[len(table["seats"])] = loser
    site.server.deliver()
    assert club.row(losers[1])["opposition"] == round(2 / 3, 2)
    assert ("rank" in club.row(gone), club.view["standings"][-1]["name"]) == (False, "Di")
    assert site.get(f"{club.path}/standings.csv").text.splitlines()[-1] == ",Di,0,0,0,0,withdrawn"


def test_a_game_against_oneself_stops_counting_once_the_profiles_are_merged(site):
    phone, laptop = Browser(site), Browser(site)
    players = [phone.host(), None]
    players[1] = laptop.join(players[0].room)
    players[0].do("start")
    play_two_turns_each([player.sync() for player in players])
    players[1].do("resign")
    assert ratings(phone)[0] > 1500
    phone.share_with(laptop)
    assert {game["seats"][game["seat"]]["unrated"] for game in phone.games} == {"same_person"}
    assert phone.get("/api/me/record")["ratings"] == {}


@pytest.mark.parametrize("release", ["1.0-every-command", "2.0"])
def test_the_results_and_ratings_of_earlier_releases_are_worked_out_again(
    own_site, tmp_path, release
):
    file = shutil.copy(ROOT / "tests/fixtures" / release / "tablee.sqlite", tmp_path)
    site, engine = (
        own_site(database_url=f"sqlite:///{file}", keep_days=0),
        engines.connect(f"sqlite:///{file}"),
    )
    with engine.connect() as db:
        rows = db.execute(select(schema.results).order_by("ended", "room", "number")).all()
        members = {(row.room, row.person) for row in db.execute(select(schema.members))}
    engine.dispose()
    latest, rated = {}, 0
    for (room, number), found in itertools.groupby(rows, lambda row: (row.room, row.number)):
        seats, people = (
            {row.seat: row for row in found},
            site.server.run(site.server.registry.open(room)).room,
        )
        verdict = people.results[number - 1].verdict
        assert {seat: row.place for seat, row in seats.items()} == verdict.places
        assert {seat for seat, row in seats.items() if row.won} == set(verdict.winners)
        assert all(
            (room, p.id) in members for p in people.people.values() if not (p.bot or p.erased)
        )
        before = {
            seat: latest.get((seats[seat].profile, seats[seat].game), Rating())
            for seat in verdict.sides()
        }
        for seat, row in seats.items():
            assert (row.mu is None) == bool(row.bot or verdict.unrated(seat))
            if row.mu is not None:
                after = after_game(before, verdict.sides(), verdict.places)[seat]
                latest[row.profile, row.game], rated = after, rated + 1
                assert (row.mu, row.sigma) == pytest.approx(after)
    assert rated >= 4
