import itertools
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from app.platform.texts import catalogues
from app.tournaments import pairing, views
from app.tournaments.model import Entrant, Round, Table, Tournament
from app.tournaments.standings import standings

SEATS = {2: ("green", "yellow"), 4: ("green", "red", "yellow", "blue")}


def tournament_of(names, size, rounds, seed=0):
    entrants = {f"e{n}": Entrant(f"e{n}", name) for n, name in enumerate(names)}
    head = (1, f"t{seed}", "Club", Entrant("organiser", "O"), "groove", SEATS[size])
    return Tournament(*head, rounds, "live", 60, entrants=entrants)


def played(people, size, rounds, seed=0):
    tournament, chance = (
        tournament_of(map(str, range(people)), size, rounds, seed),
        random.Random(seed),
    )
    for _ in range(rounds):
        tables = []
        for seats, first in pairing.pair(tournament):
            order = chance.sample(SEATS[size], size)
            places = {seat: place for place, seat in enumerate(order, 1)}
            tables.append(Table("room", seats, first, places, (order[0],)))
        assert sorted(who for t in tables for who in t.seats.values()) == sorted(
            tournament.entrants
        )
        tournament = replace(
            tournament, rounds=(*tournament.rounds, Round(tuple(tables), 0, True, ended=1))
        )
    return tournament, [table for each in tournament.rounds for table in each.tables]


def meetings(tables):
    return Counter(p for t in tables for p in itertools.combinations(sorted(t.seats.values()), 2))


@pytest.mark.parametrize("seed", range(5))
def test_sixteen_at_tables_of_four_never_meet_twice_in_three_rounds(seed):
    assert max(meetings(played(16, 4, 3, seed)[1]).values()) == 1


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(16, 4, 5), (13, 4, 5), (6, 2, 5), (7, 2, 7)]
)
def test_all_meet_all_where_the_numbers_allow(people, size, rounds):
    met = meetings(played(people, size, rounds)[1])
    assert (len(met), set(met.values())) == (people * (people - 1) // 2, {1})


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(40, 2, 6), (41, 2, 5), (40, 4, 4), (256, 4, 3)]
)
def test_swiss_avoids_repeats_and_shares_out_starts_colours_and_bots(people, size, rounds):
    tournament, tables = played(people, size, rounds)
    assert max(meetings(tables).values()) == 1
    starts = Counter(table.seats.get(table.first) for table in tables)
    assert all(abs(starts[who] - rounds / size) <= 1 for who in tournament.entrants)
    colours = Counter(pair for table in tables for pair in table.seats.items())
    assert max(colours.values()) <= rounds / size + 1.5
    with_bots = Counter(who for t in tables if len(t.seats) < size for who in t.seats.values())
    assert max(with_bots.values(), default=0) <= 1


def test_swiss_brings_the_leaders_together():
    tournament, _ = played(32, 2, 3)
    points = {row.entrant: row.points for row in standings(tournament)}
    tables = pairing.pair(replace(tournament, planned=4))
    gaps = [
        max(points[e] for e in s.values()) - min(points[e] for e in s.values()) for s, _ in tables
    ]
    assert (gaps[0], max(gaps) <= 2, gaps.count(0) >= 12) == (0, True, True)


def test_bots_are_spread_over_short_tables():
    assert sorted(len(table.seats) for table in played(9, 4, 1)[1]) == [3, 3, 3]


def test_points_tie_breaks_and_the_spreadsheet_in_both_languages():
    tournament = tournament_of(["=1+1", 'Zoé; "Z"', "007", "Li, Jr"], 4, 1)
    seats = dict(zip(SEATS[4], tournament.entrants, strict=True))
    table = Table(
        "room", seats, "green", {"green": 1, "red": 2, "yellow": 2, "blue": 4}, ("green",)
    )
    tournament = replace(tournament, rounds=(Round((table,), 0, True, ended=1),))
    assert [(row.rank, row.points) for row in standings(tournament)] == [
        (1, 4),
        (2, 1.5),
        (2, 1.5),
        (4, 0),
    ]
    english, french = (views.spreadsheet(tournament, catalogues()[tag]) for tag in ("en", "fr"))
    assert english.startswith(b"\xef\xbb\xbfrank,name,points")
    assert english.decode().splitlines()[1:4:2] == ["1,'=1+1,4,3,1,1,", "2,'007,1.5,5.5,0,1,"]
    assert french.decode().splitlines()[2] == '2;"Zoé; ""Z""";1,5;5,5;0;1;'
