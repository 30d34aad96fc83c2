import json

from engine.registry import GAMES
from tests.engine.playing import DATA

BOARD = GAMES["groove"].board()
LISTED = json.loads((DATA / "groove-board.json").read_bytes())


def lines(pairs):
    return sorted(sorted(pair) for pair in pairs)


def listed(text):
    return lines(line.split("-") for line in text.split())


def test_the_board_is_the_listed_one():
    assert lines(BOARD["centre"]["lines"]) == listed(LISTED["centre_lines"])
    assert BOARD["bombs"] == LISTED["bombs"]
    for name, colour in BOARD["colours"].items():
        given = LISTED["colours"][name]
        assert lines(colour["lines"]) == listed(given["lines"])
        assert [sorted(colour["start"]), sorted(colour["finish"]), colour["exit"]] == [
            given["start"],
            given["finish"],
            given["exit"],
        ]


def test_each_colours_areas_and_the_centre_cover_the_board():
    assert len(BOARD["spots"]) == 108
    assert BOARD["spots"]["a9"] == [0, 8]
    for colour in BOARD["colours"].values():
        spots = colour["home"] + colour["far"] + colour["closed"] + BOARD["centre"]["spots"]
        assert sorted(spots) == sorted(BOARD["spots"])


def test_allies_sit_side_by_side():
    game = GAMES["groove"]
    assert set(game.neighbours(game.seatings[-1], "green")) == {"red", "blue"}
    assert game.neighbours(game.seatings[0], "green") == ()
