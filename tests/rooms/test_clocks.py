from tests.support.scenes import CAPTURE, ROLL, about_to_capture
from tests.support.servers import wait_until


def seconds_left(site, player):
    return (player.sync().view["clock"]["deadline"] - site.server.time()) / 1000


def timeouts(player):
    return [event["seat"] for event in player.sync().events if event["type"] == "timeout"]


def test_when_the_clock_runs_out_a_stand_in_plays_that_turn(site):
    green, yellow = site.playing(clock=30)
    site.server.advance(20)
    green.act(ROLL)
    site.server.advance(9)
    assert (seconds_left(site, green), timeouts(green)) == (1, [])
    site.server.advance(1)
    yellow.until(lambda p: p.view["legal"])
    assert (seconds_left(site, yellow), timeouts(yellow)) == (30, ["green"])
    assert "standin" not in yellow.view["seats"]["green"]
    green.do("resign")


def test_placing_a_captured_pawn_has_its_own_allowance(site):
    position = about_to_capture(2, "yellow1")
    position["pawns"]["yellow2"] = "d9"
    green, yellow = site.playing(position=position, clock=30)
    site.server.advance(29)
    green.act(CAPTURE)
    assert seconds_left(site, yellow) == 30
    site.server.advance(29)
    assert seconds_left(site, yellow.act(yellow.view["legal"][0])) == 30
    green.do("resign")


def test_an_outage_costs_nobody_time(site):
    green, _ = site.playing(clock=30)
    site.server.advance(10)
    site.server.restart(outage=3600)
    site.server.advance(0)
    back = site.again(green)
    assert (seconds_left(site, back), back.state["ply"]) == (20, 0)
    site.server.advance(20)
    assert timeouts(back) == ["green"]
    back.do("resign")


def test_a_clock_runs_out_in_a_room_that_is_not_in_memory(site):
    green, _ = site.playing(clock=604_800)
    site.server.restart()
    site.server.advance(604_800)
    table = site.server.registry.loaded[green.room]
    wait_until(lambda: table.room.actor == "yellow", "the stand-in")
    site.again(green).do("resign")


def test_two_people_who_never_return_leave_no_bots_playing(site):
    green, _ = site.playing(clock=600)
    site.server.restart()
    for _ in range(8):
        site.server.advance(600)
        wait_until(lambda: not len(site.server.registry.bots.tasks), "the stand-in")
    view = site.get(f"/api/rooms/{green.room}").json()
    assert (view["clock"], view["status"]) == ({"seconds": 600, "paused": True}, "playing")
    back = site.again(green)
    assert sum(e["type"] == "timeout" for step in back.log for e in step["events"]) == 4
    site.server.advance(0)
    assert seconds_left(site, back) == 600
