import pytest

from tests.support.clients import synced
from tests.support.scenes import WINNING_MOVE, about_to_win


def test_each_message_reaches_its_audience_alone_and_survives_a_restart(site):
    green, red, yellow, blue = site.playing(players=4)
    spectator, nameless = site.watch(green.room), site.connect(green.room)
    green.do("chat", text="to all").do("chat", text="psst", to="red")
    spectator.do("chat", text="from the stands")
    everyone = synced([green, red, yellow, blue, spectator, nameless])
    expected = [["to all", "psst"]] * 2 + [["to all"]] * 2 + [["to all", "from the stands"]]
    expected.append(["to all"])
    assert [viewer.texts for viewer in everyone] == expected
    assert not any("psst" in frame for viewer in everyone[2:] for frame in viewer.frames)
    site.server.restart()
    assert [site.again(viewer).chat for viewer in everyone] == [v.chat for v in everyone]


def test_players_read_the_spectators_once_the_game_is_over_and_not_in_the_next(site):
    green, yellow = site.playing(position=about_to_win())
    spectator = site.watch(green.room).do("chat", text="d10 to e11!")
    assert spectator.attempt("chat", text="hint", to="table") == "not_allowed"
    assert spectator.attempt("chat", text="hint", to="green") == "not_allowed"
    assert green.attempt("chat", text="help", to="spectators") == "not_allowed"
    assert green.texts == []
    assert green.act(WINNING_MOVE).texts == yellow.sync().texts == ["d10 to e11!"]
    green.do("chat", text="thanks", to="spectators").do("rematch")
    spectator.do("chat", text="next game")
    assert green.sync().texts == site.again(green).texts == ["d10 to e11!", "thanks"]


def test_a_whisper_stays_with_its_people_not_with_their_seats(site):
    green, yellow = site.seated()
    green.do("chat", text="psst", to="yellow")
    yellow.do("stand")
    assert site.join(green.room, "Noor").texts == []
    assert site.again(yellow).texts == ["psst"]


def test_a_snapshot_has_the_latest_200_that_its_viewer_may_read(site):
    green, yellow = site.playing()
    green.do("chat", text="old whisper", to="yellow")
    spectator = site.watch(green.room)
    for n in range(260):
        spectator.do("chat", text=str(n))
    site.server.restart()
    assert site.again(spectator).texts == [str(n) for n in range(60, 260)]
    assert site.again(yellow).texts == ["old whisper"]


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"text": "é" * 1000}, "ack"),
        ({"text": "é" * 1001}, "too_long"),
        ({"text": " \n "}, "bad_command"),
        ({}, "bad_command"),
        ({"text": "a\x00b"}, "bad_command"),
        ({"text": "a\ud800"}, "bad_command"),
        ({"text": 5}, "bad_command"),
        ({"text": "hi", "to": "pink"}, "bad_command"),
        ({"text": "hi", "to": "green"}, "not_allowed"),
        ({"text": "hi", "to": "yellow"}, "not_allowed"),
        ({"phrase": "bot_betray", "about": "green"}, "bad_command"),
        ({"phrase": "stop"}, "bad_command"),
    ],
)
def test_what_a_message_may_be(site, fields, outcome):
    host = site.host()
    assert host.attempt("chat", **fields) == outcome
    assert len(host.chat) == (outcome == "ack")


def test_anyone_can_mute_anyone_and_it_lasts(site):
    green, yellow = site.playing()
    yellow.do("chat", text="before")
    green.do("mute", person=yellow.person)
    yellow.do("chat", text="after").do("chat", text="psst", to="green")
    assert green.sync().texts == []
    site.server.restart()
    back = site.again(green)
    assert (back.texts, [person["name"] for person in back.me["muted"]]) == ([], ["Li"])
    assert back.do("mute", person=yellow.person, muted=False).texts == ["before", "after", "psst"]


def test_muting_hides_an_offer_but_not_what_the_whole_table_is_told(site):
    green, red, yellow, _ = site.playing(players=4)
    green.do("mute", person=red.person)
    red.do("alliance", op="offer", seat="green")
    yellow.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="yellow")
    assert green.sync().texts == site.again(green).texts == ["makes an alliance with yellow"]
