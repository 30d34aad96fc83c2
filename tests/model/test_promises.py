"""Promises, typed deals and a finished game's talk, in a room."""

import pytest

from app.replays import talk
from app.rooms.model import deals
from app.rooms.model.commands.identity import GiveBack
from engine.verify import verify
from tests.support.model import plain
from tests.support.scenes import CAPTURE, WINNING_MOVE, about_to_capture, about_to_win

QUIET_MOVE = {"type": "move", "pawn": "green2", "to": "g5"}


def word(player):
    return tuple(player.view["seats"][player.seat]["word"].values())


def play_until(model, players, round_):
    while model.view()["round"] < round_:
        next(player for player in players if player.view["legal"]).play_turn()


def told(model, reader=None):
    result = model.room.results[0]
    bodies = model.log[result.first - 1 : result.last]
    return plain(talk.talk(model.room, result, bodies, reader and reader.person))


def texts(model, reader=None):
    return [message["text"] for message in told(model, reader)]


def test_a_promise_to_the_facing_seat_is_shown_to_those_two_alone(model):
    green, red, yellow, blue = model.playing(players=4)
    green.do("promise", seat="yellow", rounds=2, hit="blue")
    promise = {"from": "green", "to": "yellow", "hit": "blue", "until": 3}
    assert green.view["promises"] == yellow.view["promises"] == [promise]
    assert yellow.chat[0]["terms"] == {"rounds": 2, "hit": "blue"}
    assert not any("promises" in view for view in (red.view, blue.view, model.view()))
    assert (red.chat, blue.chat, model.events[1:]) == ([], [], [])
    assert "promises" not in yellow.do("mute", person=green.person).view


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"hit": "blue", "spare": "red"},
        {"hit": "green"},
        {"hit": "yellow"},
        {"spare": ["red"]},
        {"spare": "red", "rounds": 21},
        {"spare": "red", "rounds": True},
        {"spare": "red", "rounds": None},
        {"spare": "red", "seat": "green"},
        {"spare": "red", "seat": "pink"},
    ],
)
def test_a_promise_has_one_rival_and_some_rounds(model, fields):
    green, *_ = model.playing(players=4)
    assert green.attempt("promise", **{"seat": "yellow", "rounds": 2} | fields) == "bad_command"


def test_nobody_can_give_two_words_that_contradict(model):
    green, red, *_ = model.playing(players=4)
    green.do("alliance", op="offer", seat="red").do("promise", seat="blue", rounds=2, hit="red")
    assert green.view["offers"] == []
    assert green.attempt("promise", seat="yellow", rounds=1, spare="red") == "not_allowed"
    red.do("alliance", op="offer", seat="green")
    assert green.attempt("alliance", op="accept", seat="red") == "not_allowed"
    green.do("promise", seat="blue", rounds=1, hit="red")
    assert [each["until"] for each in green.view["promises"]] == [3]


@pytest.mark.parametrize(
    ("terms", "breaks"), [({"spare": "red"}, CAPTURE), ({"hit": "red"}, QUIET_MOVE)]
)
def test_breaking_a_promise_is_asked_told_counted_and_recorded(model, terms, breaks):
    green, red, yellow, blue = model.playing(position=about_to_capture())
    green.do("promise", seat="yellow", rounds=2, **terms).do(
        "promise", seat="blue", rounds=1, **terms
    )
    index = green.view["legal"].index(breaks)
    assert green.view["betrays"][str(index)] == "promise"
    assert [index in each["broken_by"] for each in green.view["at_stake"]] == [True, True]
    assert green.attempt("act", ply=0, action=breaks) == "would_betray"
    line = green.act(breaks, betray=True) and red.chat[-1]
    assert (line["line"], line["promise"], line["about"], line["others"]) == (
        "betray",
        True,
        "yellow",
        ["blue"],
    )
    assert ("promises" in green.view, word(green)) == (False, (0, 2))
    for player in (green, red, yellow, blue):
        player.do("resign")
    record = model.record()
    assert (record["format"], [step["op"] for step in record["diplomacy"]]) == (
        4,
        ["promise"] * 2 + ["renege"] * 2,
    )
    verify(record)
    assert green.view["games"][0]["word"] == {"green": {"kept": 0, "broken": 2}}


def test_a_promise_that_runs_out_was_kept_and_outlives_a_restart_until_then(model):
    players = model.playing(players=4)
    players[0].do("promise", seat="yellow", rounds=1, spare="yellow")
    play_until(model, players, 2)
    model.reload()
    assert players[0].view["promises"]
    play_until(model, players, 3)
    assert ("promises" in players[0].view, word(players[0])) == (False, (1, 0))


def test_between_people_words_change_nothing_and_go_to_their_readers_alone(model):
    green, red, yellow, _ = model.playing(players=4)
    assert "meaning" not in red.do("chat", text="deal!", to="green").chat[-1]
    green.do("chat", text="on s'allie 3 tours contre Émile ?", to="red")
    assert red.chat[-1]["meaning"] == {"intent": "ally", "with": "red", "seat": "blue", "rounds": 3}
    assert (yellow.chat, "requests" in yellow.view) == ([], False)
    assert red.do("chat", text="deal!", to="green").chat[-1]["meaning"] == {
        "intent": "accept",
        "with": "green",
    }
    assert (green.view["offers"], green.view["alliances"]) == ([], [])
    assert [each["seq"] for each in red.view["requests"]] == [red.chat[-2]["seq"]]
    assert red.do("chat", text="non merci", to="green").chat[-1]["meaning"]["intent"] == "decline"
    assert "meaning" not in red.do("chat", text="yes", to="green").chat[-1]
    assert "meaning" not in green.do("chat", text="Ally?", to="red", plain=True).chat[-1]


@pytest.mark.parametrize("typed", [True, False])
def test_a_counter_offer_keeps_the_term_that_it_does_not_name(model, typed):
    green, red, *_ = model.playing(players=4)
    if typed:
        green.do("chat", text="ally 3 rounds against blue?", to="red")
    else:
        green.do("alliance", op="offer", seat="red", rounds=3, strikes={"red": "blue"})
    said = red.do("chat", text="make it 5 rounds", to="green").chat[-1]
    assert said["meaning"] == {"intent": "ally", "with": "green", "rounds": 5}
    assert said["in_full"] == said["meaning"] | {"seat": "blue"}
    assert green.view["requests"][0]["seat"] == "blue"


def test_only_a_players_line_in_a_game_of_four_is_read(model):
    green, *_ = model.seated(players=4)
    assert "meaning" not in green.do("chat", text="Ally?", to="red").chat[-1]
    watcher = model.watch()
    green.do("start")
    assert "meaning" not in watcher.do("chat", text="Li, ally?").chat[-1]
    assert green.do("chat", text="Li, ally?").chat[-1]["meaning"]["with"] == "red"


@pytest.mark.parametrize("ending", ["promised", "erased", "muted", "resigned", "lapsed"])
def test_a_request_ends(model, ending):
    green, red, *others = model.playing(players=4)
    green.do("chat", text="leave me alone", to="red")
    assert red.view["requests"][0]["seat"] == "green"
    if ending == "lapsed":
        play_until(model, (green, red, *others), 4)
        assert "requests" in red.view
        play_until(model, (green, red, *others), 5)
    else:
        {
            "promised": lambda: red.do("promise", seat="green", rounds=3, spare="green"),
            "erased": lambda: green.do("erase"),
            "muted": lambda: red.do("mute", person=green.person),
            "resigned": lambda: green.do("resign"),
        }[ending]()
    assert "requests" not in red.view
    assert deals.reading(model.room, red.person, "green", "yes").meaning is None


def test_the_talk_has_each_line_at_its_ply_and_whispers_once_both_agree(model):
    green, red, yellow, _ = model.seated(position=about_to_capture())
    green.do("chat", text="before").do("start").do("chat", text="psst", to="red").act(QUIET_MOVE)
    yellow.do("chat", text="hello").do("chat", text="mine", to="red")
    assert green.attempt("reveal", number=1) == "not_allowed"
    for player in (green, red, yellow, _):
        player.do("resign")
    assert [(each["text"], each["ply"]) for each in told(model, green)] == [
        ("psst", 0),
        ("hello", 1),
    ]
    assert model.watch().attempt("reveal", number=1) == "not_allowed"
    green.do("reveal", number=1)
    assert texts(model) == ["hello"]
    red.do("reveal", number=1)
    assert (texts(model), green.view["games"][0]["revealed"]) == (
        ["psst", "hello"],
        ["green", "red"],
    )
    assert texts(model, yellow.do("mute", person=green.person)) == ["hello", "mine"]


def test_whoever_is_given_a_seat_back_cannot_open_its_earlier_whispers(model):
    green, red, *_ = model.playing(position=about_to_win(4))
    green.do("chat", text="psst", to="red")
    model.submit(red.person, GiveBack(keys=("new",)))
    green.act(WINNING_MOVE).do("reveal", number=1)
    assert "psst" not in texts(model, red.do("reveal", number=1))
