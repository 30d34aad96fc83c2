import multiprocessing

import pytest

from app.rooms.live.bots import situation
from app.rooms.model.commands.bot_talk import Answer
from app.rooms.model.commands.resigning import Resign
from app.rooms.model.commands.turns import Start
from engine.chat.deals.meaning import Pledge
from engine.registry import GAMES
from tests.engine.playing import groove
from tests.rooms.test_bot_talk import BLUE_AHEAD, table
from tests.support.clients import bearer
from tests.support.scenes import ROLL, WINNING_MOVE, about_to_win, play_against_bots, sensible
from tests.support.servers import wait_until


@pytest.mark.parametrize(
    ("game", "players", "level"),
    [("groove", 2, "hard"), ("groove", 4, "easy"), ("loufok", 2, "medium")],
)
def test_a_whole_game_against_bots(site, game, players, level):
    player = site.host(game, players=players, bots=level).do("start")
    play_against_bots(player)
    record = site.get(f"/api/rooms/{player.room}/games/1").json()
    assert record["winner"] in player.view["order"]
    by_bots = {entry["seat"] for entry in record["log"] if "by" in entry}
    assert by_bots == set(player.view["order"]) - {player.seat}


def test_a_bot_is_told_its_own_seats_view_and_no_more(site):
    south, north = site.playing("loufok")
    room = site.server.registry.loaded[south.room].room
    seen = situation(room, "north")
    assert (seen.state, seen.legal) == (north.state, [])
    assert seen.state != GAMES["loufok"].view(room.play.state, "south")
    assert room.play.dice.secret not in repr(seen)


def test_a_bot_answers_an_offer_with_a_line_that_is_data(site):
    player = site.host(players=4, bots="medium").do("start", first="green")
    player.do("alliance", op="offer", seat="red").until(lambda p: "phrase" in p.chat[-1])
    assert player.view["offers"] == []
    assert [message.get("line") for message in player.chat[1:]] in (
        ["accept", None],
        ["decline", None],
    )
    assert (player.chat[-1]["seat"], player.chat[-1]["phrase"][:4]) == ("red", "bot_")


def test_bots_rest_while_nobody_is_connected_and_go_on_after_a_restart(site):
    player = site.host(players=4)
    other = site.join(player.room, seat="blue")
    player.do("bot", seat="red", level="easy").do("bot", seat="yellow", level="easy")
    player.do("start", first="green").close()
    other.close()
    live = site.server.registry.loaded[player.room]
    wait_until(lambda: not live.attendance.total, "the sockets to close")
    site.server.run(live.submit(player.person, Resign()))
    site.server.restart()
    ply = site.get(f"/api/rooms/{player.room}").json()["state"]["ply"]
    site.server.advance(10)
    assert len(site.server.registry.bots.tasks) == 0
    assert site.get(f"/api/rooms/{player.room}").json()["state"]["ply"] == ply
    assert site.again(other).until(lambda p: p.view["legal"]).state["ply"] >= ply + 6


def test_a_worker_that_dies_is_replaced(site):
    player = site.host(bots="medium").do("start")
    play_against_bots(player, until=lambda p: p.state["ply"] > 8)
    workers = multiprocessing.active_children()
    assert workers
    for worker in workers:
        worker.kill()
    play_against_bots(player, until=lambda p: p.state["ply"] > 20)


def test_hints_are_for_games_alone_or_where_the_host_allowed_them(site):
    def hint(player):
        return site.get(f"/api/rooms/{player.room}/hint", headers=bearer(player.token)).json()

    assert hint(site.playing()[0])["code"] == "not_allowed"
    green, yellow = site.playing(hints=True, position=about_to_win())
    assert (hint(green)["action"], hint(yellow)["code"]) == (WINNING_MOVE, "not_your_turn")
    assert hint(green)["reason"]["code"]
    assert hint(site.host(bots="easy").do("start", first="green"))["action"] == ROLL


def test_an_analysis_shows_its_progress_and_is_computed_once(site):
    green, _ = site.playing()
    path = f"/api/rooms/{green.room}/games/1/analysis"
    assert site.get(path).json()["code"] == "not_over"
    green.act(ROLL).do("act", **sensible(green.view)).do("resign")
    first = site.get(path)
    assert (first.status_code, first.json()) == (202, {"done": 0, "total": 4})
    wait_until(lambda: site.get(path).status_code == 200, "the analysis")
    analysis = site.get(path).json()
    site.server.restart()
    assert (site.get(path).status_code, site.get(path).json()) == (200, analysis)


def test_a_bot_answers_a_whisper_once_even_across_a_restart(site):
    player = site.host(players=4, bots="hard").do("start", first="green")
    player.do("chat", phrase="stop", about="blue", to="red").until(lambda p: len(p.chat) > 1)
    answer = player.chat[1]
    assert (answer["seat"], answer["to"], answer["phrase"][:4]) == ("red", "green", "bot_")
    player.do("chat", marks=[{"to": "h12"}], to="blue")
    site.server.restart()
    back = site.again(player).until(lambda p: any(m["seat"] == "blue" for m in p.chat))
    wait_until(lambda: not len(site.server.registry.bots.tasks), "the bots")
    assert [m["seat"] for m in back.sync().chat if "line" not in m] == [
        "green",
        "red",
        "green",
        "blue",
    ]


def test_a_bot_promises_nothing_to_a_mark_that_comes_with_words(site):
    player = table(site, BLUE_AHEAD)
    for text, phrase in (("NOT this one", "bot_no_words"), (None, "bot_yes_hit")):
        assert not site.server.registry.loaded[player.room].room.alliances.diplomacy.promises
        player.do("chat", text=text, marks=[{"to": "d6"}], to="yellow")
        assert player.until(lambda p: p.chat[-1]["seat"] == "yellow").chat[-1]["phrase"] == phrase


def test_a_bot_that_breaks_its_yes_tells_the_table(site, monkeypatch):
    home = {"red2": "k5", "red3": "k6", "red4": "k7"}
    position = groove(1, 4, red1="j7", blue1="k8", **home) | {"turn": "red"}
    player = site.host(players=4, bots="hard", position=position, seat="green")
    promise = Pledge("spare", "green", "blue", 2)
    answer = Answer(to="green", person=player.person, phrase="bot_yes_deal", promise=promise)
    live = site.server.registry.loaded[player.room]

    async def start_with_a_yes():
        with monkeypatch.context() as patch:  # A bot says yes before it thinks of its move.
            patch.setattr(site.server.registry.bots, "_next_seat", lambda _: None)
            await live.submit(player.person, Start())
        await live.submit(live.room.seats["red"], answer)

    site.server.run(start_with_a_yes())
    told = player.until(lambda p: p.view["status"] == "over").sync().chat[-1]
    assert (told["seat"], told["to"], told["line"], told["about"]) == (
        "red",
        "table",
        "betray",
        "green",
    )
    assert (player.state["winner"], player.view["seats"]["red"]["word"]["broken"]) == ("red", 1)


def test_a_take_back_whose_answer_was_lost_counts_once_even_after_a_restart(own_site):
    site = own_site()
    player = site.host("loufok", bots="easy").do("start", first="south")
    player.act({"type": "roll", "dice": 1})
    rolled = player.state
    player.act(player.view["legal"][0])
    command = {"id": "once", "to": player.view["take_back"]}
    player.do("take_back", **command)
    site.server.restart()
    player = site.again(player).do("take_back", **command)
    assert player.state | {"ply": 0} == rolled | {"ply": 0}
    assert player.view["take_back"] == 0
