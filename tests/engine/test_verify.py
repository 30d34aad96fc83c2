import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.records.fair import FairDraws, commitment
from engine.records.reading import MOST_BYTES, NotARecordError, read_record
from engine.registry import GAMES
from engine.replay import begin
from engine.verify import FlawError, verify
from tests.engine.junk import fuzz, spoil
from tests.engine.playing import TABLES, loufok, record


def short_record():
    """From a position, with nonces, to a resignation."""
    secret, nonces, position = bytes(32), {"south": "a1", "north": "B2"}, loufok({"straight": 8})
    draws, game = FairDraws(secret, nonces), GAMES["loufok"]
    roll = {"type": "roll", "dice": 2}
    game.apply(begin(game, game.seatings[0], None, position, draws).state, roll, draws)
    return {
        "format": 1,
        "game": "loufok",
        "seats": {"north": {"name": "Li"}, "south": {"name": "Zoé"}},
        "winner": "north",
        "position": position,
        "fair": {"commitment": commitment(secret), "secret": secret.hex(), "nonces": nonces},
        "log": [
            {"action": {"type": "start"}, "draws": draws.made[:7]},
            {"seat": "south", "action": roll, "draws": draws.made[7:]},
            {"seat": "south", "action": {"type": "resign"}, "draws": []},
        ],
    }


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_true_record_is_sound(name, seats):
    played = record(name, seats)
    result = verify(played)
    assert (result.winner, result.actions) == (played["winner"], len(played["log"]) - 1)
    assert result.draws == sum(len(entry["draws"]) for entry in played["log"])


def test_a_position_nonces_and_a_resignation_are_understood():
    assert verify(short_record())[:4] == ("loufok", "north", 2, 9)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 9, "`format`"),
        (["format"], True, "`format`"),
        (["game"], "chess", "`game`"),
        (["seats"], {"green": {}, "red": {}}, "`seats`"),
        (["log"], [], "`log`"),
        (["winner"], "draw", "`winner`"),
        (["position"], {"phase": "roll"}, "position is impossible"),
        (["fair", "secret"], "00", "not 64 hexadecimal"),
        (["fair", "secret"], "00" * 32, "doesn't match the commitment"),
        (["fair", "nonces"], {"green": "a,b"}, "nonces are not"),
        (["fair", "nonces"], {"green": "late"}, "but the secret and the nonces give"),
        (["log", 0, "action", "first"], "red", "Entry 0 .* no seat"),
        (["log", 0, "action", "type"], "roll", "Entry 0 .* open with the start"),
        (["log", 1, "draws", 0, 1], 7, r"Entry 1 .* draw 0 is logged as \[6, 7\]"),
        (["log", 1, "draws"], [[1, 0]], "Entry 1 .* among 6 outcomes"),
        (["log", 1, "draws"], [], "Entry 1 .* missing"),
        (["log", 1, "draws"], [[0, 0]], "Entry 1 .* not a list of"),
        (["log", 2, "draws"], [[1, 0]], "Entry 2 .* didn't make"),
        (["log", 2, "seat"], "yellow", "Entry 2 .* not green, who had to act"),
        (["log", 2, "action", "to"], "e11", "Entry 2 .* not legal"),
        (["log", 2], "move", "Entry 2 .* no action"),
        (["log", slice(9, None)], [], "stops at entry 8"),
        (["log", slice(10**6, None)], [{"action": {"type": "roll"}}], "already over"),
    ],
)
def test_an_alteration_is_named(path, value, message):
    node = played = record("groove")
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    with pytest.raises(FlawError, match=message):
        verify(played)


def test_the_first_of_two_flaws_is_named():
    played = record("groove")
    played["log"][2]["action"]["to"] = "e11"
    played["log"][3]["draws"] = [[6, 9]]
    with pytest.raises(FlawError, match="Entry 2 "):
        verify(played)


def test_a_resignation_gives_a_game_of_four_to_the_seat_that_stands_best():
    played = record("groove", GAMES["groove"].seatings[-1])
    played["log"][3:] = [{"seat": "red", "action": {"type": "resign"}, "draws": []}]
    assert verify(played | {"winner": "green", "winners": ["green"]}).winner == "green"
    with pytest.raises(FlawError, match="`winner`"):
        verify(played | {"winner": "blue"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_saved_by_an_editor_reads_the_same(encoding):
    played = short_record()
    text = json.dumps(played, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == played


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b" \n", "empty", id="blank"),
        pytest.param(b"<!doctype html>", "not JSON", id="page"),
        pytest.param(b"\x89PNG\r\n\x1a\n\xff", "not JSON", id="picture"),
        pytest.param(b'{"format": 1, "log": [', "line 1, column 23", id="cut short"),
        pytest.param(b"[]", "no `format` and `log`", id="list"),
        pytest.param(b"[" * 100_000, "too deeply", id="deep"),
        pytest.param(b"1" * 5000, "too long a number", id="number"),
        pytest.param(b" " * (MOST_BYTES + 1), "over 10 MB", id="huge"),
    ],
)
def test_other_files_are_no_records(data, message):
    with pytest.raises(NotARecordError, match=message):
        read_record(data)


@fuzz
@given(st.data())
def test_a_spoiled_record_is_refused_or_tells_the_same_game(data):
    spoiled = json.dumps(spoil(data, short_record())).encode()
    try:
        result = verify(read_record(spoiled))
    except (NotARecordError, FlawError):
        return
    assert result == verify(short_record())


@fuzz
@given(st.binary(max_size=40))
def test_stray_bytes_are_no_record(data):
    with pytest.raises(NotARecordError):
        read_record(data)
