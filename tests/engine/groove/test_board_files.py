import json
import pickle
from random import Random

import pytest

from engine import BUILT_IN, BadRulesError, Table, load_game
from engine.bots.arena import Player
from engine.games.groove.rules import board_file, walks
from engine.games.groove.rules.board import board_of
from engine.games.groove.rules.spots import RESCUE, mask, members
from engine.verify import verify
from tests.engine.groove.boards import generated
from tests.engine.playing import Board, groove, size, wander

LONG = board_of("long").file.wire()


def refusal(**changes):
    with pytest.raises(BadRulesError) as refused:
        load_game("groove", {"board": {k: v for k, v in (LONG | changes).items() if v is not None}})
    return str(refused.value)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"size": 7}, "`size`"),
        ({"size": 15}, "`size`"),
        ({"size": "12"}, "`size`"),
        ({"size": 11}, '"i12"'),
        ({"name": "x" * 41}, "`name`"),
        ({"name": " "}, "`name`"),
        ({"name": "a\0"}, "`name`"),
        ({"exit": None}, "`exit`"),
        ({"center": ""}, '"center"'),
        ({"start": "e1 f1 g1"}, "`start`"),
        ({"start": ["e1", "f1", "g1", "h1"]}, "`start`"),
        ({"start": "e1 f1 g1 g1"}, "g1 is twice"),
        ({"start": "a1 f1 g1 h1"}, "a1"),
        ({"start": "e1 f1 g1 b2"}, "b2"),
        ({"finish": "e12 f11 g11 h11"}, "e12"),
        ({"finish": "e11 f11 g11 k11"}, "k11"),
        ({"exit": "rescue"}, '"rescue"'),
        ({"exit": "a1"}, "a1"),
        ({"exit": "e8"}, "e5"),
        ({"bombs": {}}, "`bombs`"),
        ({"bombs": {"e5": "e4"}}, "e5"),
        ({"bombs": {"a1": "a1"}}, "a1"),
        ({"bombs": {"e5": "e5 e2"}}, "e2"),
        ({"bombs": {"e5": "e5 a5"}}, "a5"),
        ({"bombs": {"e5": "e5", "f5": "f5", "f6": "f6"}}, "`bombs`"),
        ({"centre": "d4-d6"}, "d4-d6"),
        ({"centre": "d4-d4"}, "d4-d4"),
        ({"centre": "d4"}, '"d4"'),
        ({"centre": ""}, "e11"),
        ({"lines": "d1-e1 " * 2000}, "`lines`"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_by_its_spot_or_field(changes, named):
    assert named in refusal(**changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_file_is_read_as_people_write_and_save_it(encoding):
    typed = LONG | {
        "name": " Chez  Mémé ",
        "start": "E1, F1,G1\tH1",
        "centre": LONG["centre"].replace("-", " \N{EN DASH} "),
    }
    data = json.dumps(typed, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert board_of(board_file.parse(data)).option == LONG | {"name": "Chez Mémé"}


def test_a_state_carries_its_board_through_json_and_between_processes():
    file = LONG | {"name": "long", "finish": "e10 f10 g10 h10"}
    table = Board(groove(1, green1="f9"), rules={"board": file})
    assert table.game.options == {"board": file}
    assert table.game.load(json.loads(json.dumps(table.game.dump(table.state)))) == table.state
    assert pickle.loads(pickle.dumps(table.state)) == table.state
    assert table.play("move green1 e10").events[0]["finish"]


def test_each_of_two_overlapping_zones_blows_up_a_pawn_in_both():
    file = LONG | {"bombs": {"e5": "e5 f6 g6", "f5": "f5 f6"}}
    position = groove(2, green1="f4", yellow1="f6", yellow2="g6")
    for bomb, victims in (("e5", {"yellow1", "yellow2"}), ("f5", {"yellow1"})):
        table = Board(position, rules={"board": file})
        assert table.play(f"bomb green1 {bomb}").events[0]["victims"].keys() == victims


def every_walk(side, way, occupied, steps):
    yield way
    if steps and (way[-1] == way[0] or way[-1] not in occupied):
        for spot in side.links[way[-1]]:
            if len(way) < 2 or spot != way[-2]:
                yield from every_walk(side, (*way, spot), occupied, steps - 1)


@pytest.mark.parametrize("seed", range(size(8, 200)))
def test_walks_on_any_board_are_those_of_stepping_spot_by_spot(seed):
    lots = Random(seed)
    side = lots.choice(board_of(generated(lots, density=lots.choice([0.35, 0.5]))).sides)
    spots = members(side.open)
    for origin in (RESCUE, *lots.sample(spots, 4)):
        occupied = {origin, *lots.sample(spots, len(spots) // 4)}
        ways = {way for way in every_walk(side, (origin,), occupied, 6) if way[-1] != origin}
        for steps in walks.FACES:
            ends = walks.ends(side, origin, steps, mask(occupied), 0)
            assert ends == sorted({way[-1] for way in ways if len(way) == steps + 1})
            for end in ends:
                path = walks.path(side, origin, end, steps, mask(occupied))
                assert (path in ways, len(path), path[-1]) == (True, steps + 1, end)


def test_no_path_takes_a_long_search_even_where_every_two_neighbours_are_joined(monkeypatch):
    lots, popped = Random(1), []
    side, pop = board_of(generated(lots, 14, 1)).sides[0], walks.heappop
    monkeypatch.setattr(walks, "heappop", lambda queue: popped.append(1) or pop(queue))
    for origin in lots.sample(members(side.open), 3):
        occupied = mask(lots.sample(members(side.open), 15))
        for end in walks.ends(side, origin, 6, occupied, 0):
            popped.clear()
            walks.path(side, origin, end, 6, occupied)
            assert len(popped) < 1000  # Of up to 134,456 walks.


@pytest.mark.parametrize("seed", range(size(2, 40)))
def test_every_bot_plays_any_board_to_a_record_that_verifies(seed):
    lots = Random(seed)
    rules = {"board": generated(lots), "rounds": 10, "rescue": ("free", "first")[seed % 3 == 1]}
    players = [BUILT_IN["expert"], Player("Zoé", wander), BUILT_IN["medium"], BUILT_IN["hard"]]
    seats = load_game("groove").seatings[2 * (seed % 2)]
    record = Table(
        "groove", dict(zip(seats, players, strict=False)), "green", str(seed), rules
    ).play()
    assert record["rules"]["board"] == rules["board"]
    assert verify(json.loads(json.dumps(record))).winner == record["winner"]
