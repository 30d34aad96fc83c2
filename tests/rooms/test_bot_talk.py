"""Bots take typed words, keep the table's promises, and remember."""

import asyncio
import json
import threading

import pytest

from app.rooms.live.bots import Bots, situation
from app.rooms.model.commands.rematch import Rematch
from app.rooms.model.commands.resigning import Resign
from engine import Overture, bots
from tests.support.scenes import CAPTURE, WINNING_MOVE, about_to_capture, about_to_win, groove

BLUE_AHEAD = groove(4, 1, blue1="d6", blue2="d7", blue3="e6", yellow1="f8", red1="d5", red2="d8")


def answer(player, text, to, **more):
    """The bot's answer to a line."""
    seq = player.do("chat", text=text, to=to, **more).chat[-1]["seq"]
    answers = lambda p: [m for m in p.chat if m["seq"] > seq and m.get("bot") and "phrase" in m]  # noqa: E731
    return answers(player.until(answers))[0]


def table(site, position=None, level="medium"):
    body = {"position": position} if position else {"players": 4}
    return site.host(bots=level, seat="green", **body).do("start", first="green")


def test_bots_have_a_name_and_a_temper_and_are_marked(site):
    seats = table(site).view["seats"]
    assert [
        (seats[s]["name"], seats[s]["temper"], seats[s]["bot"]) for s in ("red", "yellow", "blue")
    ] == [
        ("Margot", "opportunist", "medium"),
        ("Gaspard", "grudge", "medium"),
        ("Bruno", "loyal", "medium"),
    ]


def test_typed_words_count_as_the_command_and_the_answer_says_what_was_understood(site):
    player = table(site, level="easy")
    said = answer(player, "on s'allie 4 tours ?", "blue")
    assert (said["phrase"], said["understood"]) == (
        "bot_accept",
        {"intent": "ally", "with": "blue", "rounds": 4},
    )
    assert (player.view["alliances"], player.view["terms"]) == ([["green", "blue"]], {"until": 5})
    assert answer(player, "Ally?", "yellow")["phrase"] == "bot_no_facing"
    said = answer(player, "Bruno, our alliance is over", "table")
    assert (said["to"], said["phrase"], player.view["alliances"]) == ("table", "bot_parted", [])


def test_a_bot_says_that_it_did_not_follow_and_never_in_the_same_words(site):
    player = table(site)
    said = [answer(player, "nice weather", seat) for seat in ("red", "red", "red", "blue")]
    assert {(each["phrase"], "understood" in each) for each in said} == {("bot_no_words", False)}
    assert len({each["text"] for each in said}) == 4
    assert (
        answer(site.host("loufok", bots="easy").do("start", first="south"), "go away", "north")[
            "phrase"
        ]
        == "bot_no_words"
    )


def test_a_bots_yes_is_a_promise_and_its_price_is_paid_by_a_typed_yes(site):
    player = table(site, BLUE_AHEAD)
    said = answer(player, "hit blue for 2 rounds", "red")
    assert (said["phrase"], "promises" in player.view) == ("bot_counter_spare", False)
    assert said["meaning"] == {"intent": "spare", "with": "green", "seat": "red", "rounds": 2}
    site.server.restart()
    player = site.again(player)
    assert answer(player, "ok", "red")["phrase"] == "bot_agreed"
    assert player.view["promises"] == [
        {"from": "green", "to": "red", "spare": "red", "until": 3},
        {"from": "red", "to": "green", "hit": "blue", "until": 3},
    ]
    assert answer(player, "go after blue", "yellow")["phrase"] == "bot_yes_hit"
    assert player.view["promises"][-1] == {
        "from": "yellow",
        "to": "green",
        "hit": "blue",
        "until": 4,
    }


def test_a_bot_asks_once_for_help_against_the_leader_and_pays_for_it(site, monkeypatch):
    monkeypatch.setattr("app.rooms.live.bots._TURNS_AN_ASK", 1)
    player = table(site, groove(4, 1, "red", blue1="b5", blue2="b6", blue3="e6", blue4="f7"))
    (request,) = player.until(lambda p: "requests" in p.view).view["requests"]
    assert (request["from"], request["intent"], request["seat"]) == ("red", "hit", "blue")
    player.do("promise", seat="red", rounds=request["rounds"], hit="blue")
    assert [(each["from"], each.get("spare")) for each in player.view["promises"]] == [
        ("green", None),
        ("red", "green"),
    ]


def test_two_quick_lines_are_both_acted_on(site):
    player = table(site, level="easy")
    player.do("chat", text="ally?", to="blue").do("chat", text="thanks", to="blue")
    player.until(lambda p: p.chat[-1].get("phrase") == "bot_welcome")
    assert player.view["alliances"] == [["green", "blue"]]


@pytest.mark.parametrize(("seat", "remembers"), [("yellow", True), ("blue", False)])
def test_a_bot_thanks_complains_and_may_remember_in_the_next_game(site, seat, remembers):
    player = table(site, about_to_capture(victim=f"{seat}1"))
    player.do("promise", seat=seat, rounds=2, spare=seat)
    player.until(lambda p: p.chat[-1].get("phrase") == "bot_thanks")
    player.act(CAPTURE, betray=True)
    player.until(lambda p: any(m.get("phrase") == "bot_complain" for m in p.chat))
    player.do("resign").do("rematch").do("start", first="green")
    room = site.server.registry.loaded[player.room].room
    assert situation(room, seat).resented == ("green",) * remembers
    if remembers:
        player.until(lambda p: p.chat[-1].get("phrase") == "bot_remembers")
        assert answer(player, "leave me alone", seat)["phrase"] == "bot_grudge"


def test_a_bot_drops_its_thought_when_the_next_game_is_proposed_meanwhile(site, monkeypatch):
    think, thought, done = Bots._think, asyncio.Event(), threading.Event()
    play_on = Bots._play_on

    async def overtaken(self, live, fallback, work, *args, **more):
        if work is not bots.negotiate or thought.is_set():
            return await think(self, live, fallback, work, *args, **more)
        thought.set()
        for command in (Resign(), Rematch()):
            await live.submit(live.room.seats["green"], command)
        return [Overture("offer", "green")]

    async def watched(self, live):
        try:
            await play_on(self, live)
        finally:
            done.set()

    monkeypatch.setattr(Bots, "_think", overtaken)
    monkeypatch.setattr(Bots, "_play_on", watched)
    player = site.host(bots="easy", seat="green", players=4).do("start", first="red")
    assert done.wait(30)
    assert (player.sync().view["status"], player.chat) == ("waiting", [])


def test_a_take_back_undoes_a_grudge(site):
    player = table(site, about_to_capture(victim="yellow1"))
    player.do("promise", seat="yellow", rounds=2, spare="yellow").act(CAPTURE, betray=True)
    player.do("take_back", to=0)
    assert situation(site.server.registry.loaded[player.room].room, "yellow").resented == ()
    assert player.view["seats"]["green"]["word"] == {"kept": 0, "broken": 0}


def test_a_draft_is_read_without_being_stored(site):
    green, red, *_ = site.playing(players=4)
    green.socket.send(
        json.dumps({"type": "read", "id": "r", "text": "spare me and I'll hit Noor", "to": "red"})
    )
    while (ack := green.receive())["type"] != "ack":
        pass
    assert ack["meaning"] == {"intent": "spare", "with": "red", "seat": "green"}
    assert (ack["pledge"], red.sync().chat) == ({"to": "red", "hit": "yellow"}, [])


def test_the_talk_route_shows_a_bots_whispers_once_opened_and_nothing_erased(site):
    player = table(site, about_to_win(4))
    path = f"/api/rooms/{player.room}/games/1/talk"
    answer(player, "nice weather", "red")
    assert site.get(path).json()["code"] == "not_over"
    player.act(WINNING_MOVE)
    assert site.get(path).json() == {"talk": []}
    assert (
        len(site.get(path, headers={"Authorization": f"Bearer {player.token}"}).json()["talk"]) == 2
    )
    player.do("reveal", number=1)
    assert [each["seat"] for each in site.get(path).json()["talk"]] == ["green", "red"]
    player.do("erase")
    assert [each["seat"] for each in site.get(path).json()["talk"]] == ["red"]
