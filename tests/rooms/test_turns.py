import hashlib
import hmac
import json

import pytest

from tests.support.clients import synced
from tests.support.scenes import ROLL, finished, play, step


def test_legal_actions_go_to_the_actor_alone(site):
    green, yellow = site.playing()
    assert (green.view["legal"], yellow.view["legal"]) == ([ROLL], [])
    assert site.get(f"/api/rooms/{green.room}").json()["legal"] == []


def test_the_id_is_checked_before_the_ply_and_the_ply_before_the_turn(site):
    green, yellow = site.playing()
    assert yellow.attempt("act", ply=9, action=ROLL) == "stale"
    assert yellow.attempt("act", ply=0, action=ROLL) == "not_your_turn"
    assert green.attempt("act", ply=0, action={"type": "pass"}) == "illegal"
    assert site.watch(green.room).attempt("act", ply=0, action=ROLL) == "not_allowed"
    green.do("act", id="a", ply=0, action=ROLL)
    assert green.attempt("act", id="a", ply=0, action=ROLL) == "ack"
    assert green.state["ply"] == 1


def test_a_double_click_plays_one_move(site):
    green, _ = site.playing()
    for name in ("a", "a", "b"):
        green.post("act", id=name, ply=0, action=ROLL)
    answers = [green.answer() for _ in range(3)]
    assert [answer.get("code", "ack") for answer in answers] == ["ack", "ack", "stale"]
    assert green.state["ply"] == 1


def test_an_id_counts_once_on_any_socket_even_after_a_restart(site):
    green, yellow = site.playing()
    green.do("chat", id="same", text="once")
    yellow.do("chat", id="same", text="ids are per person")
    site.server.restart()
    again = site.again(green).do("chat", id="same", text="twice")
    assert again.texts == ["once", "ids are per person"]


def test_a_refused_id_can_be_used_again(site):
    green, _ = site.playing()
    assert green.attempt("act", id="a", ply=5, action=ROLL) == "stale"
    assert green.do("act", id="a", ply=0, action=ROLL).state["ply"] == 1


def test_simultaneous_commands_are_each_answered(site):
    green, _ = site.playing()
    tabs = [site.again(green) for _ in range(5)]
    for tab in tabs:
        tab.post("act", ply=0, action=ROLL)
    assert sorted(tab.answer().get("code", "ack") for tab in tabs) == ["ack"] + ["stale"] * 4


def test_an_ack_follows_what_its_command_caused(site):
    green, _ = site.playing()
    green.act(ROLL)
    assert [json.loads(frame)["type"] for frame in green.frames[-2:]] == ["update", "ack"]


def test_every_connection_starts_with_the_game_as_it_is_now(site):
    green, yellow = site.playing()
    yellow.close()
    green.act(ROLL)
    back = site.again(yellow)
    assert back.state == green.state
    assert [step["events"][0]["type"] for step in back.log] == ["start", "roll"]


def test_a_second_tab_is_live_and_closing_it_leaves_the_player_online(site):
    green, yellow = site.playing()
    tab = site.again(green).act(ROLL)
    assert green.sync().view == tab.view
    tab.close()
    assert yellow.do("chat", text="still there?").view["seats"]["green"]["online"] is True
    green.close()
    yellow.until(lambda p: p.view["seats"]["green"]["online"] is False)


def test_a_seat_waits_for_a_phone_that_slept(site):
    green, _ = site.playing()
    green.close()
    site.server.advance(30 * 24 * 3600)
    assert site.again(green).act(ROLL).state["phase"] == "move"


@pytest.mark.parametrize(("game", "players"), [("groove", 4), ("loufok", 2)])
def test_patches_add_up_to_a_fresh_snapshot_through_a_whole_game(site, game, players):
    table = site.playing(game, players=players)
    guided = site.connect(table[0].room, table[0].token, guide=True)
    spectator = site.watch(guided.room)
    synced(table)
    while table[0].view["status"] == "playing":
        step(table)
        if table[0].state["ply"] % 17 == 0 or table[0].view["status"] == "over":
            for viewer in (*table, spectator, guided):
                fresh = site.connect(viewer.room, viewer.token, guide=viewer is guided)
                assert viewer.sync().view == fresh.view
                assert "null" not in fresh.frames[0]
                fresh.close()
    views = [viewer.view for viewer in table]
    site.server.restart()
    back = synced([site.again(viewer) for viewer in (*table, spectator)])
    assert [viewer.view for viewer in back[:-1]] == views


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_players_can_check_every_draw_of_the_record(site, game):
    host = site.host(game)
    promised = host.view["fair"]["commitment"]
    guest = site.join(host.room, nonce="abc1")
    host.do("start", nonce="Zz9")
    path = f"/api/rooms/{host.room}/games/1"
    assert (site.get(path).status_code, site.get(path).json()["code"]) == (409, "not_over")
    play(synced([host, guest]))

    record = site.get(path).json()
    secret = bytes.fromhex(record["fair"]["secret"])
    assert hashlib.sha256(secret).hexdigest() == promised
    assert record["fair"]["nonces"] == {host.seat: "Zz9", guest.seat: "abc1"}
    nonces = ",".join(nonce for _, nonce in sorted(record["fair"]["nonces"].items()))
    draws = [draw for entry in record["log"] for draw in entry["draws"]]
    assert len(draws) > 20
    for n, (k, outcome) in enumerate(draws):
        assert (
            int.from_bytes(hmac.digest(secret, f"{nonces}:{n}".encode(), "sha256")) % k == outcome
        )
    assert record["winner"] == host.state["winner"]
    assert not any(secret.hex() in frame for frame in host.frames + guest.frames)
    frames = site.get(f"{path}/frames").json()["frames"]
    assert frames[-1]["state"] == site.get(f"/api/rooms/{host.room}").json()["state"]


@pytest.mark.parametrize("number", [0, 2, -1, 10**30])
def test_a_game_that_never_was_has_no_record(site, number):
    response = site.get(f"/api/rooms/{site.create()['room']}/games/{number}")
    assert (response.status_code, response.json()["code"]) == (404, "no_such_game")


def test_each_game_has_its_own_secret(site):
    green, _ = finished(site)
    commitments = {green.view["fair"]["commitment"], site.host().view["fair"]["commitment"]}
    commitments.add(green.do("rematch").view["fair"]["commitment"])
    assert len(commitments) == 3
