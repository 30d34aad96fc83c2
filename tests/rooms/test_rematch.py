import pytest

from tests.support.clients import close_code, synced
from tests.support.scenes import ROLL, finished


def test_of_two_who_resigns_loses(site):
    green, yellow = site.playing()
    green.do("resign")
    assert (yellow.sync().view["status"], yellow.state["winner"]) == ("over", "yellow")
    record = site.get(f"/api/rooms/{green.room}/games/1").json()
    assert record["log"][-1] == {"seat": "green", "action": {"type": "resign"}, "draws": []}
    assert green.attempt("resign") == green.attempt("act", ply=1, action=ROLL) == "not_allowed"


def test_of_four_who_resigns_hands_the_seat_to_a_bot(site):
    green, red, *_ = site.playing(players=4)
    assert green.do("resign").seat is None
    red.until(lambda p: p.view["legal"])
    assert (red.view["seats"]["green"]["bot"], red.view["host"]) == ("medium", "red")


def test_the_next_game_keeps_the_room_its_spectators_its_chat_and_the_score(site):
    green, yellow = finished(site)
    spectator = site.watch(green.room)
    green.do("chat", text="again?")
    assert yellow.attempt("rematch") == "not_winner"
    view = green.do("rematch").view
    assert (view["status"], view["number"], view["host"]) == ("waiting", 2, "green")
    assert not {"state", "custom"} & view.keys()
    assert green.attempt("start") == "not_ready"
    yellow.do("ready", nonce="fresh")
    green.do("start").do("resign")
    view = spectator.sync().view
    assert [(game["number"], game["winner"]) for game in view["games"]] == [
        (1, "green"),
        (2, "yellow"),
    ]
    assert [seat["wins"] for seat in view["seats"].values()] == [1, 1]
    assert spectator.texts == ["again?"]
    records = [site.get(f"/api/rooms/{green.room}/games/{n}").json() for n in (1, 2)]
    assert [record["fair"]["nonces"] for record in records] == [{}, {"yellow": "fresh"}]


@pytest.mark.parametrize(
    ("players", "proposal", "seats"),
    [
        (2, {"seat": "yellow"}, ["yellow", "green"]),
        (2, {"seat": "blue"}, ["blue", "red"]),
        (2, {"players": 4}, ["green", "yellow"]),
        (2, {"game": "loufok", "seat": "north"}, ["north", "south"]),
        (4, {"seat": "yellow"}, ["yellow", "red", "green", "blue"]),
        (4, {"game": "loufok"}, ["south", "north", None, None]),
    ],
)
def test_the_proposal_may_change_colour_game_or_size(site, players, proposal, seats):
    table = finished(site, players)
    table[0].do("rematch", **proposal)
    assert [player.seat for player in synced(table)] == seats
    assert table[0].view["seats"][seats[0]]["wins"] == 1
    assert [player.view for player in table] == [site.again(player).view for player in table]


def test_when_seats_are_short_those_who_are_connected_keep_theirs(site):
    green, red, yellow, _ = finished(site, 4)
    red.close()
    green.until(lambda p: not p.view["seats"]["red"]["online"]).do("rematch", game="loufok")
    assert yellow.sync().seat == "north"


def test_anyone_may_propose_if_the_winner_left_or_is_a_bot(site):
    green, yellow = finished(site)
    green.do("leave")
    assert close_code(green.socket) == 4401
    assert yellow.do("rematch").view["seats"]["green"] == {}
    alone = site.host(bots="easy").do("start", first="green").do("resign")
    assert alone.do("rematch").do("start").view["number"] == 2
